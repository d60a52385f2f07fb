package check

import (
	"strings"
	"testing"
	"time"
)

var today = time.Date(2027, 3, 5, 0, 0, 0, 0, time.UTC)

// waive is a waiver that is well formed. With "" it has no end.
func waive(rule, expires string) *Item {
	block := WaiverBlock{Rule: Of(rule), Reason: Of("Why")}
	if expires != "" {
		block.Expires = Of(expires)
	}
	w, err := ParseWaiver(block)
	if err != nil {
		panic(err)
	}
	return &w
}

func TestADateIsReadAsPeopleTypeItAndEndsTheWaiverAtThatInstant(t *testing.T) {
	for _, text := range []string{
		"2027-03-05", "2027-3-5", "2027/03/05", "2027/3/5", " 2027-03-05\r\n", "\u00a02027-03-05",
		"2027-03-05T00:00:00Z", "2027-03-05t00:00:00.000z", "2027-03-05T01:00:00+01:00",
	} {
		w := waive("a", text)
		if end := w.End(); end == nil || *end != today {
			t.Errorf("%q ends at %s", text, end)
		}
		for now, want := range map[time.Time]Outcome{today.Add(-time.Nanosecond): Warned, today: Failed} {
			if got := verdictOn(Policy{Waivers: []*Item{w}, Now: now}, Error, firing("", "", "a")).Outcome; got != want {
				t.Errorf("%q gave %s at %s", text, got, now)
			}
		}
	}
}

func TestAnEndStaysWithinTheYearsOfRFC3339(t *testing.T) {
	for text, want := range map[string]string{
		"9999-12-31T23:59:59-05:00": "9999-12-31T23:59:59Z", "0000-01-01T00:00:00+05:00": "0000-01-01T00:00:00Z", "never": "", "  Never\n": "",
	} {
		w := waive("a", text)
		if end := w.End(); (end == nil) != (want == "") || end != nil && end.Format(time.RFC3339) != want {
			t.Errorf("%q ends at %s", text, end)
		}
	}
}

func TestAnEndedWaiverIsNamedOnlyIfItIsSureToMatchAndTheRuleIsNotSureToBeEnforced(t *testing.T) {
	lateCode := Rule{Condition: Of(true), Summary: Of("Spot"), Code: lateText}
	for name, c := range map[string]struct {
		waiver, enforce string
		named           bool
	}{
		"one that only may match is not":        {"svc.spot", "summary:Other", false},
		"one that is sure to match is":          {"summary:Spot", "summary:Other", true},
		"though the rule may turn out enforced": {"summary:Spot", "svc.*", true},
		"but not if it is sure to be":           {"summary:Spot", "*", false},
	} {
		p := Policy{Settings: Settings{Enforce: list("E", c.enforce)}, Waivers: []*Item{waive(c.waiver, "2020-01-01")}, Now: today}
		if got := verdictOn(p, Error, lateCode); (got.Named != nil) != c.named || (got.notes != nil) != c.named {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestADateThatCannotBeReadIsRefusedWithTheCause(t *testing.T) {
	for cause, texts := range map[string][]string{
		"which is blank":                   {"", " \n"},
		"a date without quotes":            {"1993", "-1999", "135.1333333333", "20270305"},
		"starts with the day or the month": {"05/03/2027", "31-03-2027", "3.5.2027", "27-03-05", "5 March 2027", "March 5, 2027"},
		"does not exist":                   {"2027-02-29", "2027/31/3", "2027-00-01", "2027-03-05T25:00:00Z"},
		"cannot be read":                   {"infinity", "NaN", "0x10", "2027-03", "2027-03/05", "2027-03-05 noon"},
		"lacks its zone":                   {"2027-03-05T00:00:00", "2027-03-05 12:00", "2027-03-05t12:00:00.5"},
	} {
		for _, text := range texts {
			if _, err := ParseWaiver(WaiverBlock{Rule: lateText, Reason: lateText, Expires: Of(text)}); err == nil || err.Field != "expires" || !strings.Contains(err.Problem, cause) {
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}

func TestAWaiverNeedsOnePatternAndAReason(t *testing.T) {
	null := Value[string]{}
	for name, c := range map[string]struct {
		block WaiverBlock
		want  string
	}{
		"an exclusion waives nothing": {WaiverBlock{Rule: Of(" !a"), Reason: Of("Why")}, `rule is " !a", an exclusion`},
		"a comma does not divide it":  {WaiverBlock{Rule: Of("a,b"), Reason: Of("Why")}, `rule is "a,b", and must be one pattern`},
		"an empty subject is no item": {WaiverBlock{Rule: Of("a@"), Reason: Of("Why")}, `rule is "a@"`},
		"a null rule is refused":      {WaiverBlock{Rule: null, Reason: Of("Why")}, `rule is ""`},
		"so is a blank reason":        {WaiverBlock{Rule: lateText, Reason: Of(" \n")}, "reason is blank"},
		"so is a null one":            {WaiverBlock{Rule: Of("a"), Reason: null, Expires: lateText}, "reason is blank"},
		"quiet needs an end":          {WaiverBlock{Rule: Of("a"), Reason: Of("Why"), Quiet: Of(true)}, "quiet is true, but the waiver has no end"},
		"and never is none":           {WaiverBlock{Rule: Of("a"), Reason: Of("Why"), Expires: Of("never"), Quiet: Of(true)}, "quiet is true"},
		"an unknown end may be one":   {WaiverBlock{Rule: Of("a"), Reason: Of("Why"), Expires: lateText, Quiet: Of(true)}, ""},
		"what is unknown is no error": {WaiverBlock{Rule: lateText, Reason: lateText, Expires: lateText}, ""},
	} {
		if _, err := ParseWaiver(c.block); (err == nil) != (c.want == "") || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAMessageGivesTheWaiversReasonAndDate(t *testing.T) {
	const (
		waived = `This error is reported as a warning because it matches the waiver for "svc.spot", which `
		ended  = `This rule fails because its waiver has ended. It matches the waiver for "svc.spot", which ended on 2027-03-05 at 00:00:00 UTC. Reason: Why`
		late   = "A waiver that may cover this rule has an unknown value, so it waives nothing in this plan."
		ends   = "ends on 2027-04-01 at 00:00:00 UTC. Reason: Why"
	)
	older, old, renewed, endless := waive("*", "2020-01-01"), waive("svc.spot", "2027-03-05"), waive("svc.spot", "2027-04-01"), waive("svc.spot", "")
	policy := func(settings Settings, waivers ...*Item) Policy {
		return Policy{Settings: settings, Waivers: waivers, Now: today}
	}
	strict, enforce := Settings{WarningsAsErrors: on("S")}, Settings{Enforce: list("E", "*")}
	wordy, _ := ParseWaiver(WaiverBlock{Rule: Of("svc.spot"), Reason: Of("\n  100%s [red]\r\n  \x1b\n")})
	unknown := func(block WaiverBlock) Policy {
		w, _ := ParseWaiver(block)
		return policy(Settings{}, &w)
	}
	checkNotes(t, map[string]noteCase{
		"a renewed waiver may stand beside the old": {policy(Settings{}, old, renewed, older), Error, []string{waived + ends}},
		"the one that lasts longest is named":       {policy(Settings{}, renewed, endless, waive("*", "")), Error, []string{waived + "has no end. Reason: Why"}},
		"it is named before waive_errors":           {policy(Settings{WaiveErrors: list("W", "*")}, renewed), Error, []string{waived + ends}},
		"whose exclusions do not reach it":          {policy(Settings{WaiveErrors: list("W", "*", "!svc.*")}, renewed), Error, []string{waived + ends}},
		"a reason is shown as other text is":        {policy(Settings{}, &wordy), Error, []string{waived + "has no end. Reason: 100%s [\u2060red]\n\\x1b"}},
		"an error names the last one to end":        {policy(Settings{}, older, old, waive("other", "")), Error, []string{ended}},
		"so does a promoted warning":                {policy(strict, old), Warning, []string{"This warning is reported as an error because S is true.", ended}},
		"a waiver holds off a promotion, and says so": {policy(strict, renewed), Warning,
			[]string{`This warning is not reported as an error because it matches the waiver for "svc.spot", which ` + ends}},
		"a plain warning gives the reason too":    {policy(Settings{}, renewed), Warning, []string{`This rule matches the waiver for "svc.spot", which ` + ends}},
		"and afterwards the end":                  {policy(Settings{}, old), Warning, []string{strings.Replace(ended, "This rule fails because its", "This warning's", 1)}},
		"an error that passes otherwise does not": {policy(Settings{ErrorsAsWarnings: on("L")}, old), Error, []string{"This error is reported as a warning because L is true."}},
		"an enforced rule would fail still":       {policy(enforce, old), Error, nil},
		"and fails under one in force": {policy(enforce, renewed), Error,
			[]string{`This error is not reported as a warning because it matches E. The pattern that matched is "*".`}},
		"another code's waiver is no help":      {policy(Settings{}, waive("svc.size@web", "")), Error, nil},
		"nor is one with an unknown date":       {unknown(WaiverBlock{Rule: Of("*"), Reason: Of("Why"), Expires: lateText}), Error, []string{late}},
		"or an unknown quiet":                   {unknown(WaiverBlock{Rule: Of("*"), Reason: Of("Why"), Quiet: lateBool}), Error, []string{late}},
		"or an unknown reason":                  {unknown(WaiverBlock{Rule: Of("*"), Reason: lateText}), Error, []string{late}},
		"or an unknown rule":                    {unknown(WaiverBlock{Rule: lateText, Reason: Of("Why")}), Error, []string{late}},
		"one for another rule is not mentioned": {unknown(WaiverBlock{Rule: Of("other"), Reason: lateText}), Error, nil},
		"nor is one that has ended":             {unknown(WaiverBlock{Rule: lateText, Reason: lateText, Expires: Of("2020-01-01")}), Error, nil},
	})
}

func quietly(w *Item) *Item {
	quiet := *w
	quiet.quiet = true
	return &quiet
}

func TestAWaiverIsQuietUntilItsLast14Days(t *testing.T) {
	end := today.Add(100 * day)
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
		for _, own := range []Severity{Error, Warning} {
			p := Policy{Waivers: []*Item{quietly(waive("a", end.Format(time.DateOnly)))}, Now: end.Add(-left)}
			v := verdictOn(p, own, firing("", "", "a"))
			if shown := Messages([]Verdict{v}); v.Quiet != c.quiet || (len(shown) == 0) != c.quiet || !strings.Contains(v.notes[0], c.note) {
				t.Errorf("with %s left, the %s gave %+v", left, own, v)
			}
		}
	}
}
