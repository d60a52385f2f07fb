package check

import "testing"

// central is a policy whose file enforces svc.* and has these waivers for this stack.
func central(waivers ...Waiver) Policy {
	p := Policy{Now: today, Stack: "shop/dev", File: File{Enforce: list(PolicyEnforce, "svc.*")}}
	for _, w := range waivers {
		p.File.Add(w, true)
	}
	return p
}

func (p Policy) with(change func(*Policy)) Policy {
	change(&p)
	return p
}

func blockWaives(w Waiver) func(*Policy) { return func(p *Policy) { p.Waivers = []Waiver{w} } }

func shutOut(p *Policy) { p.ShutsOutEnvironment = true }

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
	elsewhere := func(w Waiver) func(*Policy) { return func(p *Policy) { p.File.Add(w, false) } }
	late, _ := ParseWaiver(WaiverBlock{Rule: lateText, Reason: lateText})
	checkNotes(t, map[string]noteCase{
		"it enforces a warning":            {central(), Warning, []string{promoted}},
		"it overrules a block's waiver":    {central().with(blockWaives(current)), Error, []string{"This error is not reported as a warning " + enforce}},
		"whose end is then no matter":      {central().with(blockWaives(old)), Error, nil},
		"nor is an unknown one":            {central().with(blockWaives(late)), Error, nil},
		"it waives an error":               {central(current), Error, []string{"This error is reported as a warning because it matches " + inForce}},
		"it spares a warning":              {central(current), Warning, []string{spared}},
		"its waiver goes before a block's": {central(current).with(blockWaives(waive("*", ""))), Warning, []string{spared}},
		"its waiver ends":                  {central(old), Warning, []string{promoted, ended}},
		"whatever the block waives":        {central(old).with(blockWaives(current)), Warning, []string{promoted, ended}},
		"it keeps a warning from being ignored": {
			central(current).with(func(p *Policy) { p.File.Enforce, p.Settings[IgnoreWarnings] = List{}, list("I", "*") }), Warning, []string{"This rule matches " + inForce},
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
