package check

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// WaiverBlock is a waiver as it was written.
type WaiverBlock struct{ Rule, Reason, Expires Value[string] }

// Waiver lets the rules that match a pattern pass as warnings, for a reason and a time.
type Waiver struct {
	// Pattern has no Text while it is unknown.
	Pattern Pattern
	Reason  Value[string]
	end     time.Time
	// known is false if any value is unknown. Such a waiver waives nothing.
	known bool
}

// never is later than any date that can be written.
var never = time.Date(20_000, 1, 1, 0, 0, 0, 0, time.UTC)

// ParseWaiver refuses what is wrong with the known values. It returns the field at
// fault, and the problem as words that follow the field's name.
func ParseWaiver(b WaiverBlock) (w Waiver, field, problem string) {
	pattern, ok := ParsePattern(b.Rule.V)
	w = Waiver{Pattern: pattern, Reason: b.Reason, end: never, known: b.Rule.Is == Known && b.Reason.Is == Known && b.Expires.Is != Unknown}
	switch {
	case b.Rule.Is != Unknown && !ok:
		return w, "rule", fmt.Sprintf("is %.80q, and must be one pattern.\n\n%s", b.Rule.V, PatternSyntax)
	case pattern.Excludes:
		return w, "rule", fmt.Sprintf("is %.80q, an exclusion. A waiver must name what it waives.", b.Rule.V)
	case b.Reason.Is != Unknown && plain(b.Reason.V) == "":
		return w, "reason", "is blank. Say why the rule is waived."
	case b.Expires.Is != Known:
		return w, "", ""
	}
	date := strings.ToUpper(strings.TrimSpace(b.Expires.V))
	for _, layout := range []string{"2006-1-2", "2006/1/2", time.RFC3339} {
		if end, err := time.Parse(layout, date); err == nil {
			w.end = end
			return w, "", ""
		}
	}
	return w, "expires", fmt.Sprintf(`is %.80q, %s Write a date such as "2027-03-31", or an RFC 3339 time such as "2027-03-31T12:00:00Z".`,
		b.Expires.V, dateProblem(date))
}

var (
	yearFirst       = regexp.MustCompile(`^\d{4}(-\d\d?-\d\d?|/\d\d?/\d\d?|-\d\d-\d\dT\d\d:\d\d:[\d.]+(Z|[+-]\d\d:\d\d))$`)
	dayOrMonthFirst = regexp.MustCompile(`^(\d\d?\D|[A-Z]+\W+\d).*\d\d$`)
)

func dateProblem(date string) string {
	switch _, notANumber := strconv.ParseFloat(date, 64); {
	case date == "":
		return "which is blank. For a waiver with no end, leave it out or set it to null."
	case notANumber == nil:
		return "a number. The language reads a date without quotes as a subtraction or a division."
	case yearFirst.MatchString(date):
		return "which does not exist, read as year, month and day."
	case dayOrMonthFirst.MatchString(date):
		return "which starts with the day or the month, and those are easily mixed up."
	default:
		return "which cannot be read as a date."
	}
}

// End is the instant from which the waiver no longer counts, in UTC, if it has one.
func (w *Waiver) End() (end time.Time, ends bool) { return w.end.UTC(), w.end != never }

func (w *Waiver) cause() Cause { return Cause{Setting: "waiver", Pattern: w.Pattern.Text, Waiver: w} }

// askWaivers says whether a waiver in force applies to a rule. Of those that match it,
// ended or not, it returns the one that ends last, since that is when the rule fails.
func (p *Policy) askWaivers(t *target) (got answer, last *Waiver) {
	for i := range p.Waivers {
		if w := &p.Waivers[i]; w.known {
			matches := w.Pattern.matches(t, WaiveErrors)
			if p.Now.Before(w.end) {
				got = max(got, matches)
			}
			if matches == yes && (last == nil || w.end.After(last.end)) {
				last = w
			}
		}
	}
	return got, last
}
