package policy

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

// Notice is the time before a rule starts to fail in which its message counts the days, and cannot be silenced.
const Notice = 14 * 24 * time.Hour

func IsSoon(instant, now time.Time) bool { return instant.Sub(now) <= Notice }

var (
	// RFC 3339 has four digits for the year, which an offset can overstep on the way to UTC.
	earliest = time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)
	latest   = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)
	never    = latest.Add(time.Second)
)

// Never comes after every date that can be written.
func Never() time.Time { return never }

// ParseDate returns an instant in UTC, in whole seconds as a report has it.
// A problem completes a sentence that starts with the field's name.
func ParseDate(text string) (instant time.Time, problem string) {
	for _, layout := range []string{"2006-1-2", "2006/1/2", time.RFC3339} {
		switch instant, err := time.Parse(layout, strings.ToUpper(strings.TrimSpace(text))); {
		case err != nil:
		case instant.After(latest):
			return latest, ""
		case instant.Before(earliest):
			return earliest, ""
		default:
			return instant.UTC().Truncate(time.Second), ""
		}
	}
	const syntax = `Write a date such as "2027-04-01", or an RFC 3339 time such as "2027-04-01T12:00:00Z".`
	return instant, fmt.Sprintf("is %.80q, %s %s", text, dateProblem(text), syntax)
}

// ParseEnd is ParseDate for the end of a waiver, which may be never.
func ParseEnd(text string) (end time.Time, problem string) {
	if strings.EqualFold(strings.TrimSpace(text), "never") {
		return never, ""
	}
	end, problem = ParseDate(text)
	if problem != "" {
		problem += ` For no end, write "never".`
	}
	return end, problem
}

func dateProblem(text string) string {
	for _, shape := range [][2]string{
		{`^$`, "which is blank."},
		{`^NEVER$`, "which only a waiver may have."},
		{`^-?\d+(\.\d+)?$`, "a number. In a provider block, a date without quotes is read as a subtraction or a division."},
		{`^\d{4}(-\d\d?-\d\d?|/\d\d?/\d\d?|-\d\d-\d\dT\d\d:\d\d:[\d.]+(Z|[+-]\d\d:\d\d))$`,
			"which does not exist, read as year, month and day."},
		{`^\d{4}[-/]\d\d?[-/]\d\d?[T ]\d\d?:[\d:.]+$`, "a time that lacks its zone, such as Z for UTC."},
		{`^(\d\d?\W|[A-Z]+\W+\d).*\d\d$`, "which starts with the day or the month, and those are easily mixed up."},
	} {
		if regexp.MustCompile(shape[0]).MatchString(strings.ToUpper(strings.TrimSpace(text))) {
			return shape[1]
		}
	}
	return "which cannot be read as a date."
}
