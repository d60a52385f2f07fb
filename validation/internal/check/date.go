package check

import (
	"regexp"
	"strings"
	"time"
)

const day = 24 * time.Hour

// noticePeriod is how long before its end a waiver stops being quiet, and counts its days.
const noticePeriod = 14 * day

const dateSyntax = `Write a date such as "2027-04-01", an RFC 3339 time such as "2027-04-01T12:00:00Z", or "never".`

var (
	// RFC 3339 has four digits for the year, which an offset can overstep on the way to UTC.
	earliest = time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)
	latest   = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)
	never    = latest.Add(time.Second)
)

// parseEnd reads the end of a waiver, and returns it in UTC.
func parseEnd(text string) (end time.Time, ok bool) {
	text = strings.ToUpper(strings.TrimSpace(text))
	for _, layout := range []string{"2006-1-2", "2006/1/2", time.RFC3339} {
		switch end, err := time.Parse(layout, text); {
		case err != nil:
		case end.After(latest):
			return latest, true
		case end.Before(earliest):
			return earliest, true
		default:
			return end.UTC(), true
		}
	}
	return never, text == "NEVER"
}

// dateProblem names the cause for a text that parseEnd has refused.
func dateProblem(text string) string {
	for _, shape := range [][2]string{
		{`^$`, "which is blank."},
		{`^-?\d+(\.\d+)?$`, "a number. In a provider block, a date without quotes is read as a subtraction or a division."},
		{`^\d{4}(-\d\d?-\d\d?|/\d\d?/\d\d?|-\d\d-\d\dT\d\d:\d\d:[\d.]+(Z|[+-]\d\d:\d\d))$`, "which does not exist, read as year, month and day."},
		{`^\d{4}[-/]\d\d?[-/]\d\d?[T ]\d\d?:[\d:.]+$`, "a time that lacks its zone, such as Z for UTC."},
		{`^(\d\d?\W|[A-Z]+\W+\d).*\d\d$`, "which starts with the day or the month, and those are easily mixed up."},
	} {
		if regexp.MustCompile(shape[0]).MatchString(strings.ToUpper(strings.TrimSpace(text))) {
			return shape[1]
		}
	}
	return "which cannot be read as a date."
}
