package check

import (
	"slices"
	"testing"
)

func hidden(role Role, variable Setting, arguments ...string) []HiddenVariable {
	return []HiddenVariable{{variable, role, arguments}}
}

type noteCase struct {
	policy   Policy
	severity Severity
	want     []string
}

// checkNotes judges the rule "Spot (svc.spot@web)".
func checkNotes(t *testing.T, cases map[string]noteCase) {
	for name, c := range cases {
		if got := c.policy.Judge(listOf(c.severity, firing("Spot", "", "svc.spot@web")))[0].notes(); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestANoteQuotesThePatternThatMatched(t *testing.T) {
	const promoted = "This warning is reported as an error because it matches P. The pattern that matched is "
	promote := func(patterns ...string) Policy {
		return Policy{Settings: Settings{PromoteWarnings: list("P", patterns...)}}
	}
	checkNotes(t, map[string]noteCase{
		"it is the first that does":    {promote("a", "!b", "svc.*", "*"), Warning, []string{promoted + `"svc.*".`}},
		"it is shown as other text is": {promote(" summary:\nSpot "), Warning, []string{promoted + `"summary:\nSpot".`}},
	})
}

func TestAHiddenVariableIsNamedOnlyIfItWouldHaveChangedTheOutcome(t *testing.T) {
	const hides = ", but the provider block sets arg, which hides that variable."
	const quote = ` The pattern that matched is "svc.*".`
	matching, on, off := list("VAR", "other", "svc.*"), Setting{Name: "VAR", On: true}, Setting{Name: "VAR"}
	strict, waiveAll := Settings{WarningsAsErrors: {Name: "arg", On: true}}, Settings{WaiveErrors: list("arg", "*")}
	const waived = `This error is reported as a warning because it matches arg. The pattern that matched is "*".`
	checkNotes(t, map[string]noteCase{
		"it would have waived":   {Policy{Hidden: hidden(WaiveErrors, matching, "arg")}, Error, []string{"VAR would have made this a warning" + hides + quote}},
		"it would have promoted": {Policy{Hidden: hidden(PromoteWarnings, matching, "arg")}, Warning, []string{"VAR would have made this an error" + hides + quote}},
		"it would have ignored":  {Policy{Hidden: hidden(IgnoreWarnings, matching, "arg")}, Warning, []string{"VAR would have dropped this warning" + hides + quote}},
		"a switch that is on":    {Policy{Hidden: hidden(ErrorsAsWarnings, on, "arg")}, Error, []string{"VAR would have made this a warning" + hides}},
		"a switch that is off": {Policy{Settings: strict, Hidden: hidden(WarningsAsErrors, off, "arg")}, Warning,
			[]string{"This warning is reported as an error because arg is true.", "VAR would have made this a warning" + hides}},
		"its exclusion would have taken the rule out": {Policy{Settings: waiveAll, Hidden: hidden(WaiveErrors, list("VAR", "*", "!svc.*"), "arg")}, Error,
			[]string{waived, "VAR would have made this an error" + hides + ` The pattern that matched is "!svc.*".`}},
		"two arguments hide it": {Policy{Hidden: hidden(WaiveErrors, matching, "one", "two")}, Error,
			[]string{"VAR would have made this a warning, but the provider block sets one and two, which hides that variable." + quote}},
		"it is about another rule":            {Policy{Hidden: hidden(WaiveErrors, list("VAR", "other"), "arg")}, Error, nil},
		"even if the argument is about this":  {Policy{Settings: waiveAll, Hidden: hidden(WaiveErrors, list("VAR", "other"), "arg")}, Error, []string{waived}},
		"the argument does the same":          {Policy{Settings: waiveAll, Hidden: hidden(WaiveErrors, matching, "arg")}, Error, []string{waived}},
		"nothing ignores an error":            {Policy{Hidden: hidden(IgnoreWarnings, matching, "arg")}, Error, nil},
		"an enforced rule would fail as well": {Policy{Settings: Settings{Enforce: list("E", "*")}, Hidden: hidden(WaiveErrors, matching, "arg")}, Error, nil},
	})
}
