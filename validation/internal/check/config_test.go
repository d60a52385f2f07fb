package check

import (
	"slices"
	"testing"
)

var (
	lateBool = Value[bool]{Is: Unknown}
	lateText = Value[string]{Is: Unknown}
	late     = Rule{Condition: lateBool, Summary: Of("Late")}
)

func firing(summary, details, code string) Rule {
	return Rule{Condition: Of(true), Summary: Of(summary), Details: Of(details), Code: Of(code)}
}

func passing(summary string) Rule { return Rule{Condition: Of(false), Summary: Of(summary)} }

func listOf(severity Severity, rules ...Rule) Config {
	return Config{Severity: severity, Block: string(severity), Rules: rules}
}

func TestTriggered(t *testing.T) {
	yes, no := firing("a", "", "c"), passing("a")
	for name, c := range map[string]struct {
		config Config
		want   Value[bool]
	}{
		"no rules are false":                 {listOf(Error), Of(false)},
		"false rules are false":              {listOf(Error, no, no), Of(false)},
		"one true rule is enough":            {listOf(Error, no, yes), Of(true)},
		"one true rule outweighs an unknown": {listOf(Error, late, yes), Of(true)},
		"an unknown rule leaves it open":     {listOf(Error, late, no), lateBool},
		"an unknown list leaves it open":     {Config{RulesUnknown: true}, lateBool},
		"unknown text does not":              {listOf(Error, Rule{Condition: Of(false), Summary: lateText}), Of(false)},
	} {
		if got := c.config.Triggered(); got != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTriggeredCodes(t *testing.T) {
	yes, no := firing("a", "", "c"), passing("a")
	for name, c := range map[string]struct {
		config Config
		want   []string
		known  bool
	}{
		"no true rule gives none":         {listOf(Error, no), nil, true},
		"codes come in order, blanks too": {listOf(Error, firing("a", "", "z"), no, firing("a", "", ""), yes, yes), []string{"z", "", "c", "c"}, true},
		"a false rule's text can wait":    {listOf(Error, Rule{Of(false), lateText, lateText, lateText}, yes), []string{"c"}, true},
		"an unknown condition cannot":     {listOf(Error, yes, late), nil, false},
		"nor an unknown list":             {Config{RulesUnknown: true}, nil, false},
		"nor the summary of a true rule":  {listOf(Error, Rule{Condition: Of(true), Summary: lateText}), nil, false},
		"nor its details":                 {listOf(Error, Rule{Condition: Of(true), Details: lateText}), nil, false},
		"nor its code":                    {listOf(Error, Rule{Condition: Of(true), Code: lateText}), nil, false},
	} {
		if got, known := c.config.TriggeredCodes(); !slices.Equal(got, c.want) || known != c.known {
			t.Errorf("%s: got %q and %t", name, got, known)
		}
	}
}
