package policy_test

import (
	"strings"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

func TestADateIsReadAsPeopleTypeItAndEndsTheWaiverAtThatInstant(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"2027-03-05", "2027-3-5", "2027/03/05", "2027/3/5", " 2027-03-05\r\n", "\u00a02027-03-05",
		"2027-03-05T00:00:00Z", "2027-03-05t00:00:00.000z", "2027-03-05T01:00:00+01:00",
	} {
		w := testkit.Waive("a", text)
		if end := w.End; end != testkit.Today {
			t.Errorf("%q ends at %s", text, end)
		}
		for now, want := range map[time.Time]policy.Outcome{testkit.Today.Add(-time.Nanosecond): policy.Warned, testkit.Today: policy.Failed} {
			if got := testkit.VerdictOn(testkit.Stack{Waivers: []*policy.Item{w}, Now: now}, rule.Error, testkit.Firing("", "", "a")).Outcome; got != want {
				t.Errorf("%q gave %s at %s", text, got, now)
			}
		}
	}
}

func TestAnEndStaysWithinTheYearsOfRFC3339(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"9999-12-31T23:59:59-05:00": "9999-12-31T23:59:59Z", "0000-01-01T00:00:00+05:00": "0000-01-01T00:00:00Z", "never": "", "  Never\n": "",
	} {
		w := testkit.Waive("a", text)
		if end := w.End; end.Equal(policy.Never()) != (want == "") || want != "" && end.Format(time.RFC3339) != want {
			t.Errorf("%q ends at %s", text, end)
		}
	}
}

func TestADateThatCannotBeReadIsRefusedWithTheCause(t *testing.T) {
	t.Parallel()
	for cause, texts := range map[string][]string{
		"which is blank":                   {"", " \n"},
		"a date without quotes":            {"1993", "-1999", "135.1333333333", "20270305"},
		"starts with the day or the month": {"05/03/2027", "31-03-2027", "3.5.2027", "27-03-05", "5 March 2027", "March 5, 2027"},
		"does not exist":                   {"2027-02-29", "2027/31/3", "2027-00-01", "2027-03-05T25:00:00Z"},
		"cannot be read":                   {"infinity", "NaN", "0x10", "2027-03", "2027-03/05", "2027-03-05 noon"},
		"lacks its zone":                   {"2027-03-05T00:00:00", "2027-03-05 12:00", "2027-03-05t12:00:00.5"},
	} {
		for _, text := range texts {
			if _, field, problem := policy.ParseWaiver(policy.WaiverBlock{Rule: testkit.LateText, Reason: testkit.LateText, Expires: rule.Of(text)}); field != "expires" || !strings.Contains(problem, cause) {
				t.Errorf("%q: %v", text, problem)
			}
		}
	}
}

func TestAWaiverNeedsOnePatternAndAReason(t *testing.T) {
	t.Parallel()
	null := rule.Value[string]{}
	for name, c := range map[string]struct {
		block policy.WaiverBlock
		want  string
	}{
		"an exclusion waives nothing": {policy.WaiverBlock{Rule: rule.Of(" !a"), Reason: rule.Of("Why")}, `rule is " !a", an exclusion`},
		"a comma does not divide it":  {policy.WaiverBlock{Rule: rule.Of("a,b"), Reason: rule.Of("Why")}, `rule is "a,b", and must be one pattern`},
		"an empty subject is no item": {policy.WaiverBlock{Rule: rule.Of("a@"), Reason: rule.Of("Why")}, `rule is "a@"`},
		"a null rule is refused":      {policy.WaiverBlock{Rule: null, Reason: rule.Of("Why")}, `rule is ""`},
		"so is a blank reason":        {policy.WaiverBlock{Rule: testkit.LateText, Reason: rule.Of(" \n")}, "reason is blank"},
		"so is a null one":            {policy.WaiverBlock{Rule: rule.Of("a"), Reason: null, Expires: testkit.LateText}, "reason is blank"},
		"quiet needs an end":          {policy.WaiverBlock{Rule: rule.Of("a"), Reason: rule.Of("Why"), Quiet: rule.Of(true)}, "quiet is true, but the waiver has no end"},
		"and never is none":           {policy.WaiverBlock{Rule: rule.Of("a"), Reason: rule.Of("Why"), Expires: rule.Of("never"), Quiet: rule.Of(true)}, "quiet is true"},
		"an unknown end may be one":   {policy.WaiverBlock{Rule: rule.Of("a"), Reason: rule.Of("Why"), Expires: testkit.LateText, Quiet: rule.Of(true)}, ""},
		"what is unknown is no error": {policy.WaiverBlock{Rule: testkit.LateText, Reason: testkit.LateText, Expires: testkit.LateText}, ""},
	} {
		if _, field, problem := policy.ParseWaiver(c.block); (problem == "") != (c.want == "") || !strings.HasPrefix(field+" "+problem, c.want) {
			t.Errorf("%s: got %v", name, problem)
		}
	}
}
