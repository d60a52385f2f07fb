package check

import "testing"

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
