package rule_test

import (
	"slices"
	"testing"

	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

func TestTriggered(t *testing.T) {
	t.Parallel()
	yes, no := testkit.Firing("a", "", "c"), testkit.Passing("a")
	for name, c := range map[string]struct {
		config rule.Validator
		want   rule.Value[bool]
	}{
		"no rules are false":                 {testkit.ListOf(rule.Error), rule.Of(false)},
		"false rules are false":              {testkit.ListOf(rule.Error, no, no), rule.Of(false)},
		"one true rule is enough":            {testkit.ListOf(rule.Error, no, yes), rule.Of(true)},
		"one true rule outweighs an unknown": {testkit.ListOf(rule.Error, testkit.LateRule, yes), rule.Of(true)},
		"an unknown rule leaves it open":     {testkit.ListOf(rule.Error, testkit.LateRule, no), testkit.LateBool},
		"unknown text does not":              {testkit.ListOf(rule.Error, rule.Rule{Condition: rule.Of(false), Summary: testkit.LateText}), rule.Of(false)},
	} {
		if got := c.config.Triggered(); got != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTriggeredCodesComeInOrderWithABlankForARuleThatHasNone(t *testing.T) {
	t.Parallel()
	yes := testkit.Firing("a", "", "c")
	if got := testkit.ListOf(rule.Error, testkit.Firing("a", "", "z"), testkit.Passing("a"), testkit.Firing("a", "", ""), yes, yes).TriggeredCodes(); !slices.Equal(got, []string{"z", "", "c", "c"}) {
		t.Errorf("got %q", got)
	}
}
