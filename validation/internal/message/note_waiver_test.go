package message

import (
	"strings"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

func TestAnEndedWaiverIsNamedOnlyIfItIsSureToMatchAndTheRuleIsNotSureToBeEnforced(t *testing.T) {
	t.Parallel()
	lateCode := rule.Rule{Condition: rule.Of(true), Summary: rule.Of("Spot"), Code: testkit.LateText}
	for name, c := range map[string]struct {
		waiver, enforce string
		named           bool
	}{
		"one that only may match is not":        {"svc.spot", "summary:Other", false},
		"one that is sure to match is":          {"summary:Spot", "summary:Other", true},
		"though the rule may turn out enforced": {"summary:Spot", "svc.*", true},
		"but not if it is sure to be":           {"summary:Spot", "*", false},
	} {
		p := testkit.Stack{Settings: policy.Settings{policy.Enforce: testkit.List("E", c.enforce)}, Waivers: []*policy.Item{testkit.Waive(c.waiver, "2020-01-01")}, Now: testkit.Today}
		if got := verdictOn(p, rule.Error, lateCode); (got.Named != nil) != c.named || (got.notes != nil) != c.named {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAMessageGivesTheWaiversReasonAndDate(t *testing.T) {
	t.Parallel()
	const (
		waived = `This error is reported as a warning because it matches the waiver for "svc.spot", which `
		ended  = `This rule fails because its waiver has ended. It matches the waiver for "svc.spot", which ended on 2027-03-05 at 00:00:00 UTC. Reason: Why`
		late   = "A waiver that may cover this rule has an unknown value, so it waives nothing in this plan."
		ends   = "ends on 2027-04-01 at 00:00:00 UTC. Reason: Why"
	)
	older, old, renewed, endless := testkit.Waive("*", "2020-01-01"), testkit.Waive("svc.spot", "2027-03-05"), testkit.Waive("svc.spot", "2027-04-01"), testkit.Waive("svc.spot", "")
	stackWith := func(settings policy.Settings, waivers ...*policy.Item) testkit.Stack {
		return testkit.Stack{Settings: settings, Waivers: waivers, Now: testkit.Today}
	}
	strict, enforce := policy.Settings{policy.WarningsAsErrors: testkit.On("S")}, policy.Settings{policy.Enforce: testkit.List("E", "*")}
	wordy, _, _ := policy.ParseWaiver(policy.WaiverBlock{Rule: rule.Of("svc.spot"), Reason: rule.Of("\n  100%s [red]\r\n  \x1b\n")})
	unknown := func(block policy.WaiverBlock) testkit.Stack {
		w, _, _ := policy.ParseWaiver(block)
		return stackWith(policy.Settings{}, &w)
	}
	checkNotes(t, map[string]noteCase{
		"a renewed waiver may stand beside the old": {stackWith(policy.Settings{}, old, renewed, older), rule.Error, []string{waived + ends}},
		"the one that lasts longest is named":       {stackWith(policy.Settings{}, renewed, endless, testkit.Waive("*", "")), rule.Error, []string{waived + "has no end. Reason: Why"}},
		"it is named before waive_errors":           {stackWith(policy.Settings{policy.WaiveErrors: testkit.List("W", "*")}, renewed), rule.Error, []string{waived + ends}},
		"whose exclusions do not reach it":          {stackWith(policy.Settings{policy.WaiveErrors: testkit.List("W", "*", "!svc.*")}, renewed), rule.Error, []string{waived + ends}},
		"a reason is shown as other text is":        {stackWith(policy.Settings{}, &wordy), rule.Error, []string{waived + "has no end. Reason: 100%s [\u2060red]\n\\x1b"}},
		"an error names the last one to end":        {stackWith(policy.Settings{}, older, old, testkit.Waive("other", "")), rule.Error, []string{ended}},
		"so does a promoted warning":                {stackWith(strict, old), rule.Warning, []string{"This warning is reported as an error because S is true.", ended}},
		"a waiver holds off a promotion, and says so": {stackWith(strict, renewed), rule.Warning,
			[]string{`This warning is not reported as an error because it matches the waiver for "svc.spot", which ` + ends}},
		"a plain warning gives the reason too":    {stackWith(policy.Settings{}, renewed), rule.Warning, []string{`This rule matches the waiver for "svc.spot", which ` + ends}},
		"and afterwards the end":                  {stackWith(policy.Settings{}, old), rule.Warning, []string{strings.Replace(ended, "This rule fails because its", "This warning's", 1)}},
		"an error that passes otherwise does not": {stackWith(policy.Settings{policy.ErrorsAsWarnings: testkit.On("L")}, old), rule.Error, []string{"This error is reported as a warning because L is true."}},
		"an enforced rule would fail still":       {stackWith(enforce, old), rule.Error, nil},
		"and fails under one in force": {stackWith(enforce, renewed), rule.Error,
			[]string{`This error is not reported as a warning because it matches E. The pattern that matched is "*".`}},
		"another code's waiver is no help":      {stackWith(policy.Settings{}, testkit.Waive("svc.size@web", "")), rule.Error, nil},
		"nor is one with an unknown date":       {unknown(policy.WaiverBlock{Rule: rule.Of("*"), Reason: rule.Of("Why"), Expires: testkit.LateText}), rule.Error, []string{late}},
		"or an unknown quiet":                   {unknown(policy.WaiverBlock{Rule: rule.Of("*"), Reason: rule.Of("Why"), Quiet: testkit.LateBool}), rule.Error, []string{late}},
		"or an unknown reason":                  {unknown(policy.WaiverBlock{Rule: rule.Of("*"), Reason: testkit.LateText}), rule.Error, []string{late}},
		"or an unknown rule":                    {unknown(policy.WaiverBlock{Rule: testkit.LateText, Reason: rule.Of("Why")}), rule.Error, []string{late}},
		"one for another rule is not mentioned": {unknown(policy.WaiverBlock{Rule: rule.Of("other"), Reason: testkit.LateText}), rule.Error, nil},
		"nor is one that has ended":             {unknown(policy.WaiverBlock{Rule: testkit.LateText, Reason: testkit.LateText, Expires: rule.Of("2020-01-01")}), rule.Error, nil},
	})
}

func quietly(w *policy.Item) *policy.Item {
	quiet := *w
	quiet.Quiet = true
	return &quiet
}

func TestAWaiverIsQuietUntilItsLast14Days(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	end := testkit.Today.Add(100 * day)
	for left, c := range map[time.Duration]struct {
		quiet bool
		note  string
	}{
		14*day + time.Second: {true, "UTC. Reason"},
		14 * day:             {false, "UTC and has 14 days left. Reason"},
		day + time.Second:    {false, "and has 2 days left"},
		day:                  {false, "and has at most 1 day left"},
		0:                    {false, "waiver has ended"},
	} {
		for _, own := range []rule.Severity{rule.Error, rule.Warning} {
			p := testkit.Stack{Waivers: []*policy.Item{quietly(testkit.Waive("a", end.Format(time.DateOnly)))}, Now: end.Add(-left)}
			v := verdictOn(p, own, testkit.Firing("", "", "a"))
			if shown := v.shown; v.Quiet != c.quiet || (len(shown) == 0) != c.quiet || !strings.Contains(v.notes[0], c.note) {
				t.Errorf("with %s left, the %s gave %+v", left, own, v)
			}
		}
	}
}
