package message

import (
	"slices"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
	"terraform-provider-validation/validation/internal/text"
)

func hidden(role policy.Role, variable policy.Setting, arguments ...string) []policy.HiddenVariable {
	return []policy.HiddenVariable{{Setting: variable, Role: role, Arguments: arguments}}
}

type noteCase struct {
	policy   testkit.Stack
	severity rule.Severity
	want     []string
}

// checkNotes judges the rule "Spot (svc.spot@web)".
func checkNotes(t *testing.T, cases map[string]noteCase) {
	for name, c := range cases {
		if got := verdictOn(c.policy, c.severity, testkit.Firing("Spot", "", "svc.spot@web")).notes; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		for _, note := range c.want {
			testkit.RequireInManual(t, note)
		}
	}
}

func TestANoteQuotesThePatternThatMatched(t *testing.T) {
	t.Parallel()
	const promoted = "This warning is reported as an error because it matches P. The pattern that matched is "
	promote := func(patterns ...string) testkit.Stack {
		return testkit.Stack{Settings: policy.Settings{policy.PromoteWarnings: testkit.List("P", patterns...)}}
	}
	checkNotes(t, map[string]noteCase{
		"it is the first that does":    {promote("a", "!b", "svc.*", "*"), rule.Warning, []string{promoted + `"svc.*".`}},
		"it is shown as other text is": {promote(" summary:\nSpot "), rule.Warning, []string{promoted + `"summary:\nSpot".`}},
	})
}

func TestAHiddenVariableIsNamedOnlyIfItWouldHaveChangedTheOutcome(t *testing.T) {
	t.Parallel()
	const hides = ", but the provider block sets arg, which hides that variable."
	const quote = ` The pattern that matched is "svc.*".`
	matching, off := testkit.List("VAR", "other", "svc.*"), policy.Switch{Name: "VAR", On: rule.Of(false)}
	strict, waiveAll := policy.Settings{policy.WarningsAsErrors: testkit.On("arg")}, policy.Settings{policy.WaiveErrors: testkit.List("arg", "*")}
	const waived = `This error is reported as a warning because it matches arg. The pattern that matched is "*".`
	checkNotes(t, map[string]noteCase{
		"it would have waived":   {testkit.Stack{Hidden: hidden(policy.WaiveErrors, matching, "arg")}, rule.Error, []string{"VAR would have made this a warning" + hides + quote}},
		"it would have promoted": {testkit.Stack{Hidden: hidden(policy.PromoteWarnings, matching, "arg")}, rule.Warning, []string{"VAR would have made this an error" + hides + quote}},
		"it would have ignored":  {testkit.Stack{Hidden: hidden(policy.IgnoreWarnings, matching, "arg")}, rule.Warning, []string{"VAR would have dropped this warning" + hides + quote}},
		"a switch that is on":    {testkit.Stack{Hidden: hidden(policy.ErrorsAsWarnings, testkit.On("VAR"), "arg")}, rule.Error, []string{"VAR would have made this a warning" + hides}},
		"a switch that is off": {testkit.Stack{Settings: strict, Hidden: hidden(policy.WarningsAsErrors, off, "arg")}, rule.Warning,
			[]string{"This warning is reported as an error because arg is true.", "VAR would have made this a warning" + hides}},
		"its exclusion would have taken the rule out": {testkit.Stack{Settings: waiveAll, Hidden: hidden(policy.WaiveErrors, testkit.List("VAR", "*", "!svc.*"), "arg")}, rule.Error,
			[]string{waived, "VAR would have made this an error" + hides + ` The pattern that matched is "!svc.*".`}},
		"two arguments hide it": {testkit.Stack{Hidden: hidden(policy.WaiveErrors, matching, "one", "two")}, rule.Error,
			[]string{"VAR would have made this a warning, but the provider block sets one and two, which hides that variable." + quote}},
		"it is about another rule":            {testkit.Stack{Hidden: hidden(policy.WaiveErrors, testkit.List("VAR", "other"), "arg")}, rule.Error, nil},
		"even if the argument is about this":  {testkit.Stack{Settings: waiveAll, Hidden: hidden(policy.WaiveErrors, testkit.List("VAR", "other"), "arg")}, rule.Error, []string{waived}},
		"the argument does the same":          {testkit.Stack{Settings: waiveAll, Hidden: hidden(policy.WaiveErrors, matching, "arg")}, rule.Error, []string{waived}},
		"nothing ignores an error":            {testkit.Stack{Hidden: hidden(policy.IgnoreWarnings, matching, "arg")}, rule.Error, nil},
		"an enforced rule would fail as well": {testkit.Stack{Settings: policy.Settings{policy.Enforce: testkit.List("E", "*")}, Hidden: hidden(policy.WaiveErrors, matching, "arg")}, rule.Error, nil},
	})
}

func TestAMessageQuotesAtMost8KiBOfAReasonOrAPattern(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("é", 1<<20)
	waiver, _, _ := policy.ParseWaiver(policy.WaiverBlock{Rule: rule.Of("*@" + long), Reason: rule.Of(long)})
	for name, c := range map[string]struct {
		policy testkit.Stack
		cuts   int
	}{
		"a list's pattern":              {testkit.Stack{Settings: policy.Settings{policy.WaiveErrors: testkit.List("W", "*@"+long)}}, 1},
		"a hidden variable's pattern":   {testkit.Stack{Hidden: hidden(policy.WaiveErrors, testkit.List("VAR", "*@"+long), "arg")}, 1},
		"a waiver's pattern and reason": {testkit.Stack{Waivers: []*policy.Item{&waiver}}, 2},
	} {
		note := verdictOn(c.policy, rule.Error, testkit.Firing("", "", "a@"+long)).notes[0]
		if len(note) > c.cuts*8<<10+200 || strings.Count(note, "é... (cut at 8 KiB)") != c.cuts {
			t.Errorf("%s: got %d bytes that end in %q", name, len(note), note[len(note)-40:])
		}
	}
	if whole := long[:8<<10]; text.Excerpt(whole) != whole {
		t.Error("a text of 8 KiB was cut")
	}
}

func TestAnErrorNamesTheWaiversThatDifferOnlyInTheirSubject(t *testing.T) {
	t.Parallel()
	const other = "No waiver covers this rule, but its code is waived with another subject: "
	blocks := func(patterns ...string) (p testkit.Stack) {
		for _, pattern := range patterns {
			p.Waivers = append(p.Waivers, testkit.Waive(pattern, ""))
		}
		p.Now = testkit.Today
		return p
	}
	inFile := central(testkit.Waive("svc.spot@wbe", "")).With(testkit.Enforces())
	inFile.Policy.Items[0].Source = policy.Source{File: "a.yaml", Line: 3}
	checkNotes(t, map[string]noteCase{
		"a block's":                    {blocks("svc.spot@wbe"), rule.Error, []string{other + `"svc.spot@wbe".`}},
		"the policy's, with its place": {inFile, rule.Error, []string{other + "\"svc.spot@wbe\".\nSource: a.yaml, line 3"}},
		"not if the rule only warns":   {blocks("svc.spot@wbe"), rule.Warning, nil},
		"nor one for another code":     {blocks("svc.size@wbe", "*@wbe"), rule.Error, nil},
		"nor one that has ended":       {blocks().With(blockWaives(testkit.Waive("svc.spot@wbe", "2020-01-01"))), rule.Error, nil},
		"nor another stack's":          {central().With(testkit.Enforces()).With(elsewhere(testkit.Waive("svc.spot@wbe", ""))), rule.Error, nil},
		"nor one that could not help":  {inFile.With(testkit.ShutOut), rule.Error, nil},
		"of many, the closest come first": {
			blocks("svc.spot@batch", "svc.spot@database", "svc.*@we", "svc.spot@queues", "svc.spot@Web"), rule.Error,
			[]string{other + `"svc.*@we", "svc.spot@Web", "svc.spot@batch" and more.`},
		},
	})
}
