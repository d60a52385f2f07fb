package check

import (
	"slices"
	"strings"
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
		if got := verdictOn(c.policy, c.severity, firing("Spot", "", "svc.spot@web")).notes; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		for _, note := range c.want {
			requireInManual(t, note)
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
	matching, off := list("VAR", "other", "svc.*"), Switch{Name: "VAR", On: Of(false)}
	strict, waiveAll := Settings{WarningsAsErrors: on("arg")}, Settings{WaiveErrors: list("arg", "*")}
	const waived = `This error is reported as a warning because it matches arg. The pattern that matched is "*".`
	checkNotes(t, map[string]noteCase{
		"it would have waived":   {Policy{Hidden: hidden(WaiveErrors, matching, "arg")}, Error, []string{"VAR would have made this a warning" + hides + quote}},
		"it would have promoted": {Policy{Hidden: hidden(PromoteWarnings, matching, "arg")}, Warning, []string{"VAR would have made this an error" + hides + quote}},
		"it would have ignored":  {Policy{Hidden: hidden(IgnoreWarnings, matching, "arg")}, Warning, []string{"VAR would have dropped this warning" + hides + quote}},
		"a switch that is on":    {Policy{Hidden: hidden(ErrorsAsWarnings, on("VAR"), "arg")}, Error, []string{"VAR would have made this a warning" + hides}},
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

func TestAMessageQuotesAtMost8KiBOfAReasonOrAPattern(t *testing.T) {
	long := strings.Repeat("é", 1<<20)
	waiver, _ := ParseWaiver(WaiverBlock{Rule: Of("*@" + long), Reason: Of(long)})
	for name, c := range map[string]struct {
		policy Policy
		cuts   int
	}{
		"a list's pattern":              {Policy{Settings: Settings{WaiveErrors: list("W", "*@"+long)}}, 1},
		"a hidden variable's pattern":   {Policy{Hidden: hidden(WaiveErrors, list("VAR", "*@"+long), "arg")}, 1},
		"a waiver's pattern and reason": {Policy{Waivers: []*Item{&waiver}}, 2},
	} {
		note := verdictOn(c.policy, Error, firing("", "", "a@"+long)).notes[0]
		if len(note) > c.cuts*8<<10+200 || strings.Count(note, "é... (cut at 8 KiB)") != c.cuts {
			t.Errorf("%s: got %d bytes that end in %q", name, len(note), note[len(note)-40:])
		}
	}
	if whole := long[:8<<10]; Excerpt(whole) != whole {
		t.Error("a text of 8 KiB was cut")
	}
}

func TestAnErrorNamesTheWaiversThatDifferOnlyInTheirSubject(t *testing.T) {
	const other = "No waiver covers this rule, but its code is waived with another subject: "
	blocks := func(patterns ...string) (p Policy) {
		for _, pattern := range patterns {
			p.Waivers = append(p.Waivers, waive(pattern, ""))
		}
		p.Now = today
		return p
	}
	inFile := central(waive("svc.spot@wbe", "")).with(enforces())
	inFile.File.Items[0].Source = Source{"a.yaml", 3}
	checkNotes(t, map[string]noteCase{
		"a block's":                    {blocks("svc.spot@wbe"), Error, []string{other + `"svc.spot@wbe".`}},
		"the policy's, with its place": {inFile, Error, []string{other + "\"svc.spot@wbe\".\nSource: a.yaml, line 3"}},
		"not if the rule only warns":   {blocks("svc.spot@wbe"), Warning, nil},
		"nor one for another code":     {blocks("svc.size@wbe", "*@wbe"), Error, nil},
		"nor one that has ended":       {blocks().with(blockWaives(waive("svc.spot@wbe", "2020-01-01"))), Error, nil},
		"nor another stack's":          {central().with(enforces()).with(elsewhere(waive("svc.spot@wbe", ""))), Error, nil},
		"nor one that could not help":  {inFile.with(shutOut), Error, nil},
		"of many, the closest come first": {
			blocks("svc.spot@batch", "svc.spot@database", "svc.*@we", "svc.spot@queues", "svc.spot@Web"), Error,
			[]string{other + `"svc.*@we", "svc.spot@Web", "svc.spot@batch" and more.`},
		},
	})
}
