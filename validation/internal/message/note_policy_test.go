package message

import (
	"slices"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

// central is a policy whose file enforces svc.* and has these waivers for this stack.
func central(waivers ...*policy.Item) testkit.Stack {
	p := testkit.Stack{Now: testkit.Today, Name: "shop/dev"}.With(testkit.Enforces("svc.*"))
	for _, w := range waivers {
		p.Add(policy.PolicyWaiver, w, "shop/dev")
	}
	return p
}

func blockWaives(w *policy.Item) func(*testkit.Stack) {
	return func(p *testkit.Stack) { p.Waivers = []*policy.Item{w} }
}

func elsewhere(w *policy.Item) func(*testkit.Stack) {
	return func(p *testkit.Stack) { p.Add(policy.PolicyWaiver, w, "shop/prod") }
}

func sets(role policy.Role, pattern string) func(*testkit.Stack) {
	return func(p *testkit.Stack) { p.Settings[role] = testkit.List("S", pattern) }
}

func baselines(rule, expires, stack string) func(*testkit.Stack) {
	return func(p *testkit.Stack) { p.Add(policy.PolicyBaseline, testkit.Waive(rule, expires), stack) }
}

// staged replaces the file's enforce with one item for svc.* that has a date and a stack.
func staged(from, stack string) func(*testkit.Stack) {
	return func(p *testkit.Stack) {
		start, _ := policy.ParseDate(from)
		item := policy.Item{From: start, End: policy.Never()}
		item.Pattern = testkit.List("", "svc.*").Patterns[0]
		testkit.Enforces()(p)
		p.Add(policy.PolicyEnforce, &item, stack)
	}
}

func TestAMessageSaysWhatThePolicyFileDid(t *testing.T) {
	t.Parallel()
	const (
		matches  = `matches enforce in VALIDATION_POLICY. The pattern that matched is "svc.*".`
		enforce  = "because it " + matches + ` This stack is "shop/dev", and its own settings cannot let the rule pass.`
		promoted = "This warning is reported as an error " + enforce
		enforced = "This rule is enforced " + enforce
		coming   = "This rule will be enforced from 2028-01-01 at 00:00:00 UTC. It " + matches
		then     = "This rule will fail when that waiver ends, because it " + matches
		waiver   = `the waiver for "svc.spot" in VALIDATION_POLICY, which `
		inForce  = waiver + "ends on 2028-01-01 at 00:00:00 UTC. Reason: Why"
		ended    = "This rule fails because its waiver has ended. It matches " + waiver + "ended on 2020-01-01 at 00:00:00 UTC. Reason: Why"
		spared   = "This warning is not reported as an error because it matches " + inForce
		others   = `VALIDATION_POLICY waives this rule in other stacks, but not in this one, "shop/dev". It is waived in `
		onlyOwn  = ". So the policy's waiver only stops the policy from enforcing the rule, and it takes a waiver block to let the rule pass."
		setsIt   = "VALIDATION_POLICY waives this rule, but the provider block sets errors_as_warnings to "
	)
	ofBaseline := strings.NewReplacer("waiver", "baseline").Replace
	current, old := testkit.Waive("svc.spot", "2028-01-01"), testkit.Waive("svc.spot", "2020-01-01")
	late, _, _ := policy.ParseWaiver(policy.WaiverBlock{Rule: testkit.LateText, Reason: testkit.LateText})
	baseline, oldBaseline := baselines("svc.spot", "2028-01-01", "shop/dev"), baselines("svc.spot", "2020-01-01", "shop/dev")
	checkNotes(t, map[string]noteCase{
		"it enforces a warning":            {central(), rule.Warning, []string{promoted}},
		"it says so of an error too":       {central(), rule.Error, []string{enforced}},
		"it overrules a block's waiver":    {central().With(blockWaives(current)), rule.Error, []string{"This error is not reported as a warning " + enforce}},
		"whose end is then no matter":      {central().With(blockWaives(old)), rule.Error, []string{enforced}},
		"nor is an unknown one":            {central().With(blockWaives(&late)), rule.Error, []string{enforced}},
		"it waives an error":               {central(current), rule.Error, []string{"This error is reported as a warning because it matches " + inForce, then}},
		"it spares a warning":              {central(current), rule.Warning, []string{spared, then}},
		"its waiver goes before a block's": {central(current).With(blockWaives(testkit.Waive("*", ""))), rule.Warning, []string{spared, then}},
		"its waiver ends":                  {central(old), rule.Warning, []string{promoted, ended}},
		"whatever the block waives":        {central(old).With(blockWaives(current)), rule.Warning, []string{promoted, ended}},
		"it keeps a warning from being ignored": {
			central(current).With(testkit.Enforces()).With(sets(policy.IgnoreWarnings, "*")), rule.Warning, []string{"This rule matches " + inForce},
		},
		"VALIDATION_ENFORCE comes first": {
			central(current).With(sets(policy.Enforce, "*")), rule.Error,
			[]string{`This error is not reported as a warning because it matches S. The pattern that matched is "*".`},
		},

		"it waives the rule in other stacks":   {central().With(elsewhere(current)), rule.Error, []string{enforced, others + `"shop/prod".`}},
		"their ended waivers are no matter":    {central().With(elsewhere(old)), rule.Error, []string{enforced}},
		"nor any, once this stack's has ended": {central(old).With(elsewhere(current)), rule.Error, []string{enforced, ended}},
		"their baselines would help a warning": {central().With(baselines("*", "2028-01-01", "a")).With(elsewhere(current)), rule.Warning, []string{
			promoted, others + `"shop/prod".`,
			`VALIDATION_POLICY has a baseline for this rule in other stacks, but not in this one, "shop/dev". The baseline is for "a".`,
		}},
		"but not an error": {central().With(baselines("*", "2028-01-01", "a")), rule.Error, []string{enforced}},
		"three of them are named": {
			central().With(func(p *testkit.Stack) {
				for _, stack := range []string{"a", "b/*", "a", "c", "d"} {
					p.Add(policy.PolicyWaiver, current, stack)
				}
			}), rule.Error, []string{enforced, others + `"a", "b/*", "c" and more.`},
		},
		"one that excludes this stack is named in part": {
			central().With(elsewhere(current)).With(func(p *testkit.Stack) {
				p.Policy.Items[1].Stacks = []policy.StackPattern{policy.ParseStack("shop/*", true), policy.ParseStack("!*/dev", true)}
				p.Policy = policy.New(p.Policy.Items)
			}), rule.Error, []string{enforced, others + `part of "shop/*".`},
		},
		"this stack has no name": {
			central().With(staged("2020-01-01", "a")).With(elsewhere(current)).With(func(p *testkit.Stack) { p.Name = "" }), rule.Error, []string{
				"This rule is enforced because it " + matches + " VALIDATION_STACK is not set, so enforce applies here whichever stacks it names. " +
					"The stack's own settings cannot let the rule pass.",
				`VALIDATION_POLICY waives this rule in some stacks, but VALIDATION_STACK is not set. It is waived in "shop/prod".`,
			},
		},

		"where only the block waives, it still spares a warning": {central(current).With(testkit.ShutOut), rule.Warning, []string{spared, then}},
		"but an error says why it stays one":                     {central(current).With(testkit.ShutOut), rule.Error, []string{setsIt + "false" + onlyOwn}},
		"without calling an unknown value false": {
			central(current).With(func(p *testkit.Stack) { p.BlockLenient = testkit.LateBool }), rule.Error, []string{setsIt + "a value that is unknown at plan" + onlyOwn},
		},
		"and without blaming an end that is not the cause": {central(old).With(testkit.ShutOut), rule.Error, []string{enforced}},

		"it enforces from a date":        {central().With(staged("2028-01-01", "*")), rule.Warning, []string{coming}},
		"until which an error stays one": {central().With(staged("2028-01-01", "*")), rule.Error, nil},
		"it enforces in another stack":   {central().With(staged("2020-01-01", "a")), rule.Warning, nil},
		"a baseline spares a warning":    {central().With(baseline), rule.Warning, []string{ofBaseline(spared), ofBaseline(then)}},
		"until it ends":                  {central().With(oldBaseline), rule.Warning, []string{promoted, ofBaseline(ended)}},
		"which is no matter to an error": {central().With(oldBaseline), rule.Error, []string{enforced}},
		"for it lets no error pass": {central().With(baseline), rule.Error, []string{
			"This rule is in a baseline of VALIDATION_POLICY, but it would fail with no policy too, and a baseline only delays enforce.",
		}},
		"a waiver in force is named before a baseline": {
			central(current).With(baselines("*", "2027-12-01", "*")), rule.Warning, []string{spared, then},
		},
		"a baseline in force before a waiver that has ended": {central(old).With(baseline), rule.Warning, []string{ofBaseline(spared), ofBaseline(then)}},
		"of two that have ended, the later": {
			central(testkit.Waive("*", "2019-01-01")).With(oldBaseline), rule.Warning, []string{promoted, ofBaseline(ended)},
		},
	})
}

func TestAMessageSaysWhereAnItemStandsAndWhomToAsk(t *testing.T) {
	t.Parallel()
	p := central(testkit.Waive("svc.spot", "2020-01-01"))
	p.Policy.Items[0].Source, p.Policy.Items[0].Contact = policy.Source{File: "/policy/a.yaml", Line: 3}, "#platform\x1b"
	p.Policy.Items[1].Source, p.Policy.Items[1].Contact = policy.Source{File: "/policy/b.yaml", Line: 7}, "Shop\nteam"
	notes := verdictOn(p, rule.Warning, testkit.Firing("", "", "svc.spot")).notes
	for i, want := range []string{
		"pass.\nSource: /policy/a.yaml, line 3\nContact: #platform\\x1b", "Why\nSource: /policy/b.yaml, line 7\nContact: Shop\\nteam",
	} {
		if !strings.HasSuffix(notes[i], want) {
			t.Errorf("got %q", notes[i])
		}
	}
}

func TestARuleThatWillSoonFailIsShownThoughItIsQuietOrIgnored(t *testing.T) {
	t.Parallel()
	const soon = "2027-03-08 at 00:00:00 UTC and has 3 days left"
	quietBlock := blockWaives(quietly(testkit.Waive("*", "2040-01-01")))
	for name, c := range map[string]struct {
		policy  testkit.Stack
		outcome policy.Outcome
		want    string
	}{
		"a quiet block hides no waiver of the file": {central(testkit.Waive("*", "2027-03-08")).With(testkit.ShutOut).With(quietBlock), policy.Warned, "enforced from " + soon},
		"nor a date of enforce":                     {central().With(staged("2027-03-08", "*")).With(quietBlock), policy.Warned, "enforced from " + soon},
		"ignore_warnings hides no baseline's end": {
			central().With(baselines("*", "2027-03-08", "*")).With(sets(policy.IgnoreWarnings, "*")), policy.Ignored, "shown because it will soon fail",
		},
		"of two waivers the last one counts": {
			central(testkit.Waive("*", "2027-03-06")).With(testkit.Enforces()).With(blockWaives(testkit.Waive("*", "2027-03-08"))).With(sets(policy.PromoteWarnings, "*")),
			policy.Warned, "This rule will fail when its last waiver ends. It passes until " + soon,
		},
	} {
		v := verdictOn(c.policy, rule.Warning, testkit.Firing("", "", "svc.spot"))
		shown := v.shown
		if v.Outcome != c.outcome || len(shown) != 1 || shown[0].Severity != rule.Warning || !strings.Contains(shown[0].Detail, c.want) {
			t.Errorf("%s: got %s, shown as %+v", name, v.Outcome, shown)
		}
		for _, note := range v.notes {
			testkit.RequireInManual(t, note)
		}
	}
}

func TestAnExclusionActsOnlyInItsOwnFile(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]policy.Outcome{"": policy.Warned, "other.yaml": policy.Failed} {
		p := central().With(testkit.Enforces("svc.*", "!svc.spot"))
		p.Policy.Items[1].Source.File = file
		if got := verdictOn(p, rule.Warning, testkit.Firing("", "", "svc.spot")).Outcome; got != want {
			t.Errorf("an exclusion in %q gave %s", file, got)
		}
	}
}

func TestWhileACodeIsUnknownABaselinePutsOffOnlyAWarning(t *testing.T) {
	t.Parallel()
	p := central().With(testkit.Enforces("*")).With(baselines("svc.spot", "2028-01-01", "*"))
	p.Settings[policy.ErrorsAsWarnings] = testkit.On("L")
	for own, want := range map[rule.Severity]policy.Outcome{rule.Warning: policy.Warned, rule.Error: policy.Failed} {
		if got := verdictOn(p, own, rule.Rule{Condition: rule.Of(true), Summary: rule.Of("Spot"), Code: testkit.LateText}).Outcome; got != want {
			t.Errorf("the %s gave %s", own, got)
		}
	}
}

func TestTheWaiverThatDecidesSaysWhetherARuleIsQuiet(t *testing.T) {
	t.Parallel()
	loud, later := testkit.Waive("*", "2028-01-01"), testkit.Waive("*", "2029-01-01")
	for name, c := range map[string]struct {
		policy testkit.Stack
		want   bool
	}{
		"the file's goes before the block's":    {central(quietly(loud)).With(blockWaives(later)), true},
		"though only the block's is quiet":      {central(loud).With(blockWaives(quietly(later))), false},
		"then the one that ends last":           {central(quietly(loud), later), false},
		"in whatever order":                     {central(quietly(later), loud), true},
		"one that is shut out silences nothing": {central(quietly(loud)).With(testkit.ShutOut), false},
		"but there the block's does":            {central(loud).With(testkit.ShutOut).With(blockWaives(quietly(loud))), true},
		"an enforced rule is never quiet":       {central().With(blockWaives(quietly(loud))), false},
	} {
		if got := verdictOn(c.policy, rule.Warning, testkit.Firing("", "", "svc.spot")); got.Quiet != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAPatternThatOnlyMayMatchIsNotTakenForOneThatDoes(t *testing.T) {
	t.Parallel()
	// The code is unknown, so svc.* and svc.spot only may match, and the summary's pattern is sure to.
	const sure = "summary:Spot"
	r := rule.Rule{Condition: rule.Of(true), Summary: rule.Of("Spot"), Code: testkit.LateText}
	mayWaive, waives, waived := testkit.Waive("svc.spot", "2028-01-01"), testkit.Waive(sure, "2028-01-01"), testkit.Waive(sure, "2020-01-01")
	for name, c := range map[string]struct {
		policy   testkit.Stack
		own      rule.Severity
		outcome  policy.Outcome
		by, note string
	}{
		"the file's waiver lifts no enforce from an error": {
			central(mayWaive).With(testkit.Enforces(sure)).With(testkit.ShutOut).With(sets(policy.WaiveErrors, sure)), rule.Error, policy.Failed, "policy_enforce", "This error is not reported as a warning",
		},
		"nor is it said to be shut out":             {central(mayWaive).With(testkit.ShutOut), rule.Error, policy.Failed, "", ""},
		"nor is an ended one credited in its place": {central(mayWaive, waived).With(testkit.Enforces(sure)), rule.Warning, policy.Warned, "", "This warning's waiver has ended"},
		"another stack's waiver is not mentioned":   {central().With(elsewhere(mayWaive)), rule.Error, policy.Failed, "", ""},
		"VALIDATION_ENFORCE holds back no note":     {central().With(elsewhere(waives)).With(sets(policy.Enforce, "svc.*")), rule.Error, policy.Failed, "", "VALIDATION_POLICY waives this rule in other stacks"},
		"nor does the file's enforce":               {central().With(blockWaives(waived)), rule.Error, policy.Failed, "", "This rule fails because its waiver has ended"},
		"which is not said to be lifted":            {central(waives).With(testkit.ShutOut), rule.Warning, policy.Warned, "", "This rule matches the waiver"},
		"nor to be kept from failing a warning":     {central(waives).With(sets(policy.IgnoreWarnings, sure)), rule.Warning, policy.Warned, "policy_waiver", "This rule matches the waiver"},
	} {
		got := verdictOn(c.policy, c.own, r)
		got.notes = slices.DeleteFunc(got.notes, func(note string) bool {
			return strings.Contains(note, "matches enforce") && strings.HasPrefix(note, "This rule will")
		})
		notes := strings.Join(got.notes, "\n")
		if got.Outcome != c.outcome || got.By.Setting != c.by || !strings.HasPrefix(notes, c.note) || len(got.notes) != min(len(c.note), 1) {
			t.Errorf("%s: got %s by %q, with %q", name, got.Outcome, got.By.Setting, notes)
		}
	}
}
