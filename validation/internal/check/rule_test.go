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
	rules = slices.Clone(rules)
	for i := range rules {
		rules[i].Severity, rules[i].Index = severity, i
	}
	return Config{IsList: true, Rules: rules}
}

// verdictOn judges one rule in the plan of a resource.
func verdictOn(p Policy, severity Severity, rule Rule) Verdict {
	verdicts, _ := p.Judge(listOf(severity, rule), ResourcePlan)
	return verdicts[0]
}

func on(name string) Switch { return Switch{Name: name, On: Of(true)} }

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
		"unknown text does not":              {listOf(Error, Rule{Condition: Of(false), Summary: lateText}), Of(false)},
	} {
		if got := c.config.Triggered(); got != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTriggeredCodesComeInOrderWithABlankForARuleThatHasNone(t *testing.T) {
	yes := firing("a", "", "c")
	if got := listOf(Error, firing("a", "", "z"), passing("a"), firing("a", "", ""), yes, yes).TriggeredCodes(); !slices.Equal(got, []string{"z", "", "c", "c"}) {
		t.Errorf("got %q", got)
	}
}
