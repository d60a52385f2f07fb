package check

import (
	"slices"
	"strings"
	"testing"
)

// central is a policy whose file enforces svc.* and has these waivers for this stack.
func central(waivers ...*Item) Policy {
	p := Policy{Now: today, Stack: "shop/dev"}.with(enforces("svc.*"))
	for _, w := range waivers {
		p.add(FileWaiver, w, "shop/dev")
	}
	return p
}

// add puts a copy of an item in the policy file.
func (p *Policy) add(kind Kind, item *Item, stack string) {
	added := *item
	added.Kind, added.Stacks = kind, []StackPattern{ParseStack(stack, false)}
	p.File = NewFile(append(slices.Clone(p.File.Items), &added))
}

// enforces replaces the file's enforce.
func enforces(patterns ...string) func(*Policy) {
	return func(p *Policy) {
		items := slices.DeleteFunc(slices.Clone(p.File.Items), func(i *Item) bool { return i.Kind == FileEnforce })
		for _, pattern := range list("", patterns...).Patterns {
			items = append(items, &Item{Kind: FileEnforce, Pattern: pattern, end: never})
		}
		p.File = NewFile(items)
	}
}

func (p Policy) with(change func(*Policy)) Policy {
	change(&p)
	return p
}

func blockWaives(w *Item) func(*Policy) { return func(p *Policy) { p.Waivers = []*Item{w} } }

func elsewhere(w *Item) func(*Policy) { return func(p *Policy) { p.add(FileWaiver, w, "shop/prod") } }

func sets(role Role, pattern string) func(*Policy) {
	return func(p *Policy) { p.Settings[role] = list("S", pattern) }
}

func shutOut(p *Policy) { p.BlockLenient = Of(false) }

func baselines(rule, expires, stack string) func(*Policy) {
	return func(p *Policy) { p.add(FileBaseline, waive(rule, expires), stack) }
}

// staged replaces the file's enforce with one item for svc.* that has a date and a stack.
func staged(from, stack string) func(*Policy) {
	return func(p *Policy) {
		start, _ := ParseDate(from)
		item := Enforcing(start)
		item.Pattern = list("", "svc.*").Patterns[0]
		enforces()(p)
		p.add(FileEnforce, &item, stack)
	}
}

func TestAMessageSaysWhatThePolicyFileDid(t *testing.T) {
	const (
		matches  = `matches enforce in VALIDATION_POLICY. The pattern that matched is "svc.*".`
		enforce  = "because it " + matches + ` This stack is "shop/dev", and its own settings cannot let the rule pass.`
		promoted = "This warning is reported as an error " + enforce
		enforced = "This rule is enforced " + enforce
		coming   = "This rule will be enforced from 2028-01-01 at 00:00:00 UTC. It " + matches
		waiver   = `the waiver for "svc.spot" in VALIDATION_POLICY, which `
		inForce  = waiver + "ends on 2028-01-01 at 00:00:00 UTC. Reason: Why"
		ended    = "This rule fails because its waiver has ended. It matches " + waiver + "ended on 2020-01-01 at 00:00:00 UTC. Reason: Why"
		spared   = "This warning is not reported as an error because it matches " + inForce
		others   = `VALIDATION_POLICY waives this rule in other stacks, but not in this one, "shop/dev". It is waived in `
		onlyOwn  = ". So the policy's waiver only stops the policy from enforcing the rule, and it takes a waiver block to let the rule pass."
		setsIt   = "VALIDATION_POLICY waives this rule, but the provider block sets errors_as_warnings to "
	)
	ofBaseline := strings.NewReplacer("waiver", "baseline").Replace
	current, old := waive("svc.spot", "2028-01-01"), waive("svc.spot", "2020-01-01")
	late, _ := ParseWaiver(WaiverBlock{Rule: lateText, Reason: lateText})
	baseline, oldBaseline := baselines("svc.spot", "2028-01-01", "shop/dev"), baselines("svc.spot", "2020-01-01", "shop/dev")
	checkNotes(t, map[string]noteCase{
		"it enforces a warning":            {central(), Warning, []string{promoted}},
		"it says so of an error too":       {central(), Error, []string{enforced}},
		"it overrules a block's waiver":    {central().with(blockWaives(current)), Error, []string{"This error is not reported as a warning " + enforce}},
		"whose end is then no matter":      {central().with(blockWaives(old)), Error, []string{enforced}},
		"nor is an unknown one":            {central().with(blockWaives(&late)), Error, []string{enforced}},
		"it waives an error":               {central(current), Error, []string{"This error is reported as a warning because it matches " + inForce, coming}},
		"it spares a warning":              {central(current), Warning, []string{spared, coming}},
		"its waiver goes before a block's": {central(current).with(blockWaives(waive("*", ""))), Warning, []string{spared, coming}},
		"its waiver ends":                  {central(old), Warning, []string{promoted, ended}},
		"whatever the block waives":        {central(old).with(blockWaives(current)), Warning, []string{promoted, ended}},
		"it keeps a warning from being ignored": {
			central(current).with(enforces()).with(sets(IgnoreWarnings, "*")), Warning, []string{"This rule matches " + inForce},
		},
		"VALIDATION_ENFORCE comes first": {
			central(current).with(sets(Enforce, "*")), Error,
			[]string{`This error is not reported as a warning because it matches S. The pattern that matched is "*".`},
		},

		"it waives the rule in other stacks":   {central().with(elsewhere(current)), Error, []string{enforced, others + `"shop/prod".`}},
		"their ended waivers are no matter":    {central().with(elsewhere(old)), Error, []string{enforced}},
		"nor any, once this stack's has ended": {central(old).with(elsewhere(current)), Error, []string{enforced, ended}},
		"their baselines would help a warning": {central().with(baselines("*", "2028-01-01", "a")).with(elsewhere(current)), Warning, []string{
			promoted, others + `"shop/prod".`,
			`VALIDATION_POLICY has a baseline for this rule in other stacks, but not in this one, "shop/dev". The baseline is for "a".`,
		}},
		"but not an error": {central().with(baselines("*", "2028-01-01", "a")), Error, []string{enforced}},
		"three of them are named": {
			central().with(func(p *Policy) {
				for _, stack := range []string{"a", "b/*", "a", "c", "d"} {
					p.add(FileWaiver, current, stack)
				}
			}), Error, []string{enforced, others + `"a", "b/*", "c" and more.`},
		},
		"one that excludes this stack is named in part": {
			central().with(elsewhere(current)).with(func(p *Policy) {
				p.File.Items[1].Stacks = []StackPattern{ParseStack("shop/*", true), ParseStack("!*/dev", true)}
			}), Error, []string{enforced, others + `part of "shop/*".`},
		},
		"this stack has no name": {
			central().with(staged("2020-01-01", "a")).with(elsewhere(current)).with(func(p *Policy) { p.Stack = "" }), Error, []string{
				"This rule is enforced because it " + matches + " VALIDATION_STACK is not set, so enforce applies here whichever stacks it names. " +
					"The stack's own settings cannot let the rule pass.",
				`VALIDATION_POLICY waives this rule in some stacks, but VALIDATION_STACK is not set. It is waived in "shop/prod".`,
			},
		},

		"where only the block waives, it still spares a warning": {central(current).with(shutOut), Warning, []string{spared, coming}},
		"but an error says why it stays one":                     {central(current).with(shutOut), Error, []string{setsIt + "false" + onlyOwn}},
		"without calling an unknown value false": {
			central(current).with(func(p *Policy) { p.BlockLenient = lateBool }), Error, []string{setsIt + "a value that is unknown at plan" + onlyOwn},
		},
		"and without blaming an end that is not the cause": {central(old).with(shutOut), Error, []string{enforced}},

		"it enforces from a date":        {central().with(staged("2028-01-01", "*")), Warning, []string{coming}},
		"until which an error stays one": {central().with(staged("2028-01-01", "*")), Error, nil},
		"it enforces in another stack":   {central().with(staged("2020-01-01", "a")), Warning, nil},
		"a baseline spares a warning":    {central().with(baseline), Warning, []string{ofBaseline(spared), coming}},
		"until it ends":                  {central().with(oldBaseline), Warning, []string{promoted, ofBaseline(ended)}},
		"which is no matter to an error": {central().with(oldBaseline), Error, []string{enforced}},
		"for it lets no error pass": {central().with(baseline), Error, []string{
			"This rule is in a baseline of VALIDATION_POLICY, but it would fail with no policy too, and a baseline only delays enforce.",
		}},
		"a waiver in force is named before a baseline": {
			central(current).with(baselines("*", "2027-12-01", "*")), Warning, []string{spared, coming},
		},
		"a baseline in force before a waiver that has ended": {central(old).with(baseline), Warning, []string{ofBaseline(spared), coming}},
		"of two that have ended, the later": {
			central(waive("*", "2019-01-01")).with(oldBaseline), Warning, []string{promoted, ofBaseline(ended)},
		},
	})
}

func TestAMessageSaysWhereAnItemStandsAndWhomToAsk(t *testing.T) {
	p := central(waive("svc.spot", "2020-01-01"))
	p.File.Items[0].Source, p.File.Items[0].Contact = Source{"/policy/a.yaml", 3}, "#platform\x1b"
	p.File.Items[1].Source, p.File.Items[1].Contact = Source{"/policy/b.yaml", 7}, "Shop\nteam"
	notes := verdictOn(p, Warning, firing("", "", "svc.spot")).notes
	for i, want := range []string{
		"pass.\nSource: /policy/a.yaml, line 3\nContact: #platform\\x1b", "Why\nSource: /policy/b.yaml, line 7\nContact: Shop\\nteam",
	} {
		if !strings.HasSuffix(notes[i], want) {
			t.Errorf("got %q", notes[i])
		}
	}
}

func TestARuleThatWillSoonFailIsShownThoughItIsQuietOrIgnored(t *testing.T) {
	const soon = "2027-03-08 at 00:00:00 UTC and has 3 days left"
	quietBlock := blockWaives(quietly(waive("*", "2040-01-01")))
	for name, c := range map[string]struct {
		policy  Policy
		outcome Outcome
		want    string
	}{
		"a quiet block hides no waiver of the file": {central(waive("*", "2027-03-08")).with(shutOut).with(quietBlock), Warned, "enforced from " + soon},
		"nor a date of enforce":                     {central().with(staged("2027-03-08", "*")).with(quietBlock), Warned, "enforced from " + soon},
		"ignore_warnings hides no baseline's end": {
			central().with(baselines("*", "2027-03-08", "*")).with(sets(IgnoreWarnings, "*")), Ignored, "shown because it will soon fail",
		},
		"of two waivers the last one counts": {
			central(waive("*", "2027-03-06")).with(enforces()).with(blockWaives(waive("*", "2027-03-08"))).with(sets(PromoteWarnings, "*")),
			Warned, "This rule will fail when its last waiver ends. It passes until " + soon,
		},
	} {
		v := verdictOn(c.policy, Warning, firing("", "", "svc.spot"))
		shown := Messages([]Verdict{v})
		if v.Outcome != c.outcome || len(shown) != 1 || shown[0].Severity != Warning || !strings.Contains(shown[0].Detail, c.want) {
			t.Errorf("%s: got %s, shown as %+v", name, v.Outcome, shown)
		}
		for _, note := range v.notes {
			requireInManual(t, note)
		}
	}
}

func TestAnExclusionActsOnlyInItsOwnFile(t *testing.T) {
	for file, want := range map[string]Outcome{"": Warned, "other.yaml": Failed} {
		p := central().with(enforces("svc.*", "!svc.spot"))
		p.File.Items[1].Source.File = file
		if got := verdictOn(p, Warning, firing("", "", "svc.spot")).Outcome; got != want {
			t.Errorf("an exclusion in %q gave %s", file, got)
		}
	}
}

func TestWhileACodeIsUnknownABaselinePutsOffOnlyAWarning(t *testing.T) {
	p := central().with(enforces("*")).with(baselines("svc.spot", "2028-01-01", "*"))
	p.Settings[ErrorsAsWarnings] = on("L")
	for own, want := range map[Severity]Outcome{Warning: Warned, Error: Failed} {
		if got := verdictOn(p, own, Rule{Condition: Of(true), Summary: Of("Spot"), Code: lateText}).Outcome; got != want {
			t.Errorf("the %s gave %s", own, got)
		}
	}
}

func TestTheWaiverThatDecidesSaysWhetherARuleIsQuiet(t *testing.T) {
	loud, later := waive("*", "2028-01-01"), waive("*", "2029-01-01")
	for name, c := range map[string]struct {
		policy Policy
		want   bool
	}{
		"the file's goes before the block's":    {central(quietly(loud)).with(blockWaives(later)), true},
		"though only the block's is quiet":      {central(loud).with(blockWaives(quietly(later))), false},
		"then the one that ends last":           {central(quietly(loud), later), false},
		"in whatever order":                     {central(quietly(later), loud), true},
		"one that is shut out silences nothing": {central(quietly(loud)).with(shutOut), false},
		"but there the block's does":            {central(loud).with(shutOut).with(blockWaives(quietly(loud))), true},
		"an enforced rule is never quiet":       {central().with(blockWaives(quietly(loud))), false},
	} {
		if got := verdictOn(c.policy, Warning, firing("", "", "svc.spot")); got.Quiet != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAPatternThatOnlyMayMatchIsNotTakenForOneThatDoes(t *testing.T) {
	// The code is unknown, so svc.* and svc.spot only may match, and the summary's pattern is sure to.
	const sure = "summary:Spot"
	rule := Rule{Condition: Of(true), Summary: Of("Spot"), Code: lateText}
	mayWaive, waives, waived := waive("svc.spot", "2028-01-01"), waive(sure, "2028-01-01"), waive(sure, "2020-01-01")
	for name, c := range map[string]struct {
		policy   Policy
		own      Severity
		outcome  Outcome
		by, note string
	}{
		"the file's waiver lifts no enforce from an error": {
			central(mayWaive).with(enforces(sure)).with(shutOut).with(sets(WaiveErrors, sure)), Error, Failed, "policy_enforce", "This error is not reported as a warning",
		},
		"nor is it said to be shut out":             {central(mayWaive).with(shutOut), Error, Failed, "", ""},
		"nor is an ended one credited in its place": {central(mayWaive, waived).with(enforces(sure)), Warning, Warned, "", "This warning's waiver has ended"},
		"another stack's waiver is not mentioned":   {central().with(elsewhere(mayWaive)), Error, Failed, "", ""},
		"VALIDATION_ENFORCE holds back no note":     {central().with(elsewhere(waives)).with(sets(Enforce, "svc.*")), Error, Failed, "", "VALIDATION_POLICY waives this rule in other stacks"},
		"nor does the file's enforce":               {central().with(blockWaives(waived)), Error, Failed, "", "This rule fails because its waiver has ended"},
		"which is not said to be lifted":            {central(waives).with(shutOut), Warning, Warned, "", "This rule matches the waiver"},
		"nor to be kept from failing a warning":     {central(waives).with(sets(IgnoreWarnings, sure)), Warning, Warned, "policy_waiver", "This rule matches the waiver"},
	} {
		got := verdictOn(c.policy, c.own, rule)
		got.notes = slices.DeleteFunc(got.notes, func(note string) bool { return strings.HasPrefix(note, "This rule will be enforced") })
		notes := strings.Join(got.notes, "\n")
		if got.Outcome != c.outcome || got.By.Setting != c.by || !strings.HasPrefix(notes, c.note) || len(got.notes) != min(len(c.note), 1) {
			t.Errorf("%s: got %s by %q, with %q", name, got.Outcome, got.By.Setting, notes)
		}
	}
}
