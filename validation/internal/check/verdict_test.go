package check

import (
	"strings"
	"testing"
)

// partly is a list that also has an unknown item.
func partly(name string, texts ...string) List {
	l := list(name, texts...)
	l.HasUnknown = true
	return l
}

func TestACheckIsSettledOnceItsTrueRulesAreKnown(t *testing.T) {
	yes := firing("a", "", "c")
	for name, c := range map[string]struct {
		rules []Rule
		want  bool
	}{
		"no rules are":                   {nil, true},
		"a false rule's text can wait":   {[]Rule{{Condition: Of(false), Summary: lateText, Details: lateText, Code: lateText}, yes}, true},
		"an unknown condition cannot":    {[]Rule{late, yes}, false},
		"nor the summary of a true rule": {[]Rule{{Condition: Of(true), Summary: lateText}, yes}, false},
		"nor its details":                {[]Rule{{Condition: Of(true), Details: lateText}}, false},
		"nor its code":                   {[]Rule{{Condition: Of(true), Code: lateText}}, false},
	} {
		if _, got := new(Policy).Judge(listOf(Warning, c.rules...), ResourcePlan); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestNoRulePassesForGoodOnASettingThatIsUnknown(t *testing.T) {
	for name, c := range map[string]struct {
		settings           Settings
		own                Severity
		atPlan, lastChance Outcome
		settled            bool
	}{
		"an unknown item may exclude what a known one waives": {Settings{WaiveErrors: partly("W", "a")}, Error, Warned, Failed, false},
		"so it may for a promoted warning":                    {Settings{WaiveErrors: partly("W", "a"), WarningsAsErrors: on("S")}, Warning, Warned, Failed, false},
		"or what a known one ignores":                         {Settings{IgnoreWarnings: partly("W", "a"), WarningsAsErrors: on("S")}, Warning, Ignored, Failed, false},
		"with no error at stake the known item counts":        {Settings{IgnoreWarnings: partly("W", "a")}, Warning, Ignored, Ignored, false},
		"an unknown item may promote":                         {Settings{PromoteWarnings: partly("P")}, Warning, Warned, Warned, false},
		"so may an unknown switch":                            {Settings{WarningsAsErrors: Switch{"S", lateBool}}, Warning, Warned, Warned, false},
		"a known item that promotes counts at once":           {Settings{PromoteWarnings: partly("P", "a")}, Warning, Failed, Failed, false},
		"a known exclusion settles its list":                  {Settings{PromoteWarnings: partly("P", "!a")}, Warning, Warned, Warned, true},
		"so does a known setting that comes first":            {Settings{ErrorsAsWarnings: on("L"), WaiveErrors: partly("W", "a")}, Error, Warned, Warned, true},
		"a list that could change nothing is no matter":       {Settings{WaiveErrors: partly("W", "a")}, Warning, Warned, Warned, true},
	} {
		p, config := Policy{Settings: c.settings}, listOf(c.own, firing("", "", "a"))
		atPlan, settled := p.Judge(config, ResourcePlan)
		last, _ := p.Judge(config, LastChance)
		saysWhy := strings.Contains(strings.Join(last[0].notes, ""), "This rule matches W, but that list has an unknown item")
		if atPlan[0].Outcome != c.atPlan || last[0].Outcome != c.lastChance || settled != c.settled || saysWhy != (c.atPlan != c.lastChance) {
			t.Errorf("%s: got %s, then %s with %q, and settled=%t", name, atPlan[0].Outcome, last[0].Outcome, last[0].notes, settled)
		}
	}
}
