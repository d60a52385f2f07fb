package policy_test

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/message"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

// partly is a list that also has an unknown item.
func partly(name string, texts ...string) policy.List {
	l := testkit.List(name, texts...)
	l.HasUnknown = true
	return l
}

func TestAValidatorIsSettledOnceItsTrueRulesAreKnown(t *testing.T) {
	t.Parallel()
	yes := testkit.Firing("a", "", "c")
	for name, c := range map[string]struct {
		rules []rule.Rule
		want  bool
	}{
		"no rules are":                   {nil, true},
		"a false rule's text can wait":   {[]rule.Rule{{Condition: rule.Of(false), Summary: testkit.LateText, Details: testkit.LateText, Code: testkit.LateText}, yes}, true},
		"an unknown condition cannot":    {[]rule.Rule{testkit.LateRule, yes}, false},
		"nor the summary of a true rule": {[]rule.Rule{{Condition: rule.Of(true), Summary: testkit.LateText}, yes}, false},
		"nor its details":                {[]rule.Rule{{Condition: rule.Of(true), Details: testkit.LateText}}, false},
		"nor its code":                   {[]rule.Rule{{Condition: rule.Of(true), Code: testkit.LateText}}, false},
	} {
		if _, got := new(testkit.Stack).Plain().Judge(testkit.ListOf(rule.Warning, c.rules...), policy.ResourcePlan); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestNoRulePassesForGoodOnASettingThatIsUnknown(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		settings           policy.Settings
		own                rule.Severity
		atPlan, lastChance policy.Outcome
		settled            bool
	}{
		"an unknown item may exclude what a known one waives": {policy.Settings{policy.WaiveErrors: partly("W", "a")}, rule.Error, policy.Warned, policy.Failed, false},
		"so it may for a promoted warning":                    {policy.Settings{policy.WaiveErrors: partly("W", "a"), policy.WarningsAsErrors: testkit.On("S")}, rule.Warning, policy.Warned, policy.Failed, false},
		"or what a known one ignores":                         {policy.Settings{policy.IgnoreWarnings: partly("W", "a"), policy.WarningsAsErrors: testkit.On("S")}, rule.Warning, policy.Ignored, policy.Failed, false},
		"with no error at stake the known item counts":        {policy.Settings{policy.IgnoreWarnings: partly("W", "a")}, rule.Warning, policy.Ignored, policy.Ignored, false},
		"an unknown item may promote":                         {policy.Settings{policy.PromoteWarnings: partly("P")}, rule.Warning, policy.Warned, policy.Warned, false},
		"so may an unknown switch":                            {policy.Settings{policy.WarningsAsErrors: policy.Switch{Name: "S", On: testkit.LateBool}}, rule.Warning, policy.Warned, policy.Warned, false},
		"a known item that promotes counts at once":           {policy.Settings{policy.PromoteWarnings: partly("P", "a")}, rule.Warning, policy.Failed, policy.Failed, false},
		"a known exclusion settles its list":                  {policy.Settings{policy.PromoteWarnings: partly("P", "!a")}, rule.Warning, policy.Warned, policy.Warned, true},
		"so does a known setting that comes first":            {policy.Settings{policy.ErrorsAsWarnings: testkit.On("L"), policy.WaiveErrors: partly("W", "a")}, rule.Error, policy.Warned, policy.Warned, true},
		"a list that could change nothing is no matter":       {policy.Settings{policy.WaiveErrors: partly("W", "a")}, rule.Warning, policy.Warned, policy.Warned, true},
	} {
		p, config := testkit.Stack{Settings: c.settings}, testkit.ListOf(c.own, testkit.Firing("", "", "a"))
		atPlan, settled := p.Plain().Judge(config, policy.ResourcePlan)
		last, _ := p.Plain().Judge(config, policy.LastChance)
		saysWhy := strings.Contains(fmt.Sprint(message.For(p.Plain(), last)), "This rule matches W, but that list has an unknown item")
		if atPlan[0].Outcome != c.atPlan || last[0].Outcome != c.lastChance || settled != c.settled || saysWhy != (c.atPlan != c.lastChance) {
			t.Errorf("%s: got %s, then %s with %q, and settled=%t", name, atPlan[0].Outcome, last[0].Outcome, last[0].Distrusted, settled)
		}
	}
}
