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
	added.Kind, added.Stacks = kind, ParseStacks(stack)
	p.File = File{append(slices.Clone(p.File.Items), &added)}
}

// enforces replaces the file's enforce.
func enforces(patterns ...string) func(*Policy) {
	return func(p *Policy) {
		items := slices.DeleteFunc(slices.Clone(p.File.Items), func(i *Item) bool { return i.Kind == FileEnforce })
		for _, pattern := range list("", patterns...).Patterns {
			items = append(items, new(Enforcing(pattern)))
		}
		p.File = File{items}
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

func TestAMessageSaysWhatThePolicyFileDid(t *testing.T) {
	const (
		enforce  = `because it matches enforce in VALIDATION_POLICY. The pattern that matched is "svc.*".`
		promoted = "This warning is reported as an error " + enforce
		waiver   = `the waiver for "svc.spot" in VALIDATION_POLICY, which `
		inForce  = waiver + "ends on 2028-01-01 at 00:00:00 UTC. Reason: Why"
		ended    = "This rule fails because its waiver has ended. It matches " + waiver + "ended on 2020-01-01 at 00:00:00 UTC. Reason: Why"
		spared   = "This warning is not reported as an error because it matches " + inForce
	)
	current, old := waive("svc.spot", "2028-01-01"), waive("svc.spot", "2020-01-01")
	late, _ := ParseWaiver(WaiverBlock{Rule: lateText, Reason: lateText})
	checkNotes(t, map[string]noteCase{
		"it enforces a warning":            {central(), Warning, []string{promoted}},
		"it overrules a block's waiver":    {central().with(blockWaives(current)), Error, []string{"This error is not reported as a warning " + enforce}},
		"whose end is then no matter":      {central().with(blockWaives(old)), Error, nil},
		"nor is an unknown one":            {central().with(blockWaives(&late)), Error, nil},
		"it waives an error":               {central(current), Error, []string{"This error is reported as a warning because it matches " + inForce}},
		"it spares a warning":              {central(current), Warning, []string{spared}},
		"its waiver goes before a block's": {central(current).with(blockWaives(waive("*", ""))), Warning, []string{spared}},
		"its waiver ends":                  {central(old), Warning, []string{promoted, ended}},
		"whatever the block waives":        {central(old).with(blockWaives(current)), Warning, []string{promoted, ended}},
		"it keeps a warning from being ignored": {
			central(current).with(enforces()).with(sets(IgnoreWarnings, "*")), Warning, []string{"This rule matches " + inForce},
		},
		"it waives the rule in other stacks": {central().with(elsewhere(current)), Error, []string{`VALIDATION_POLICY waives this rule in other stacks, but not in this one, "shop/dev".`}},
		"and this one has no name": {
			central().with(elsewhere(current)).with(func(p *Policy) { p.Stack = "" }), Error, []string{"VALIDATION_POLICY waives this rule in some stacks, but VALIDATION_STACK is not set."},
		},
		"their ended waivers are no matter":    {central().with(elsewhere(old)), Error, nil},
		"nor any, once this stack's has ended": {central(old).with(elsewhere(current)), Error, []string{ended}},
		"shut out, it still spares a warning":  {central(current).with(shutOut), Warning, []string{spared}},
		"but an error says why it stays one": {central(current).with(shutOut), Error, []string{
			"VALIDATION_POLICY waives this rule, but the provider block sets errors_as_warnings to false, which shuts the environment out. There the file's waiver only lifts the file's enforce.",
		}},
		"VALIDATION_ENFORCE comes first": {
			central(current).with(func(p *Policy) { p.Settings[Enforce] = list("E", "*") }), Error,
			[]string{`This error is not reported as a warning because it matches E. The pattern that matched is "*".`},
		},
	})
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
		notes := strings.Join(got.notes, "\n")
		if got.Outcome != c.outcome || got.By.Setting != c.by || !strings.HasPrefix(notes, c.note) || len(got.notes) != min(len(c.note), 1) {
			t.Errorf("%s: got %s by %q, with %q", name, got.Outcome, got.By.Setting, notes)
		}
	}
}
