package check

import (
	"fmt"
	"time"
)

// WaiverBlock is a waiver as it was written.
type WaiverBlock struct {
	Rule, Reason, Expires Value[string]
	Quiet                 Value[bool]
}

// noticePeriod is how long before its end a waiver stops being quiet, and counts its days.
const noticePeriod = 14 * day

// Waiver lets the rules that match a pattern pass as warnings, for a reason and a time.
type Waiver struct {
	// Pattern has no Text while it is unknown.
	Pattern       Pattern
	Reason        string
	end           time.Time
	quiet, inFile bool
	// known is false if any value is unknown. Such a waiver waives nothing.
	known bool
}

// FieldError is what is wrong with one field of a waiver.
type FieldError struct{ Field, Problem string }

func (e *FieldError) Error() string { return e.Field + " " + e.Problem }

// ParseWaiver refuses what is wrong with the known values.
func ParseWaiver(b WaiverBlock) (Waiver, *FieldError) {
	pattern, isPattern := ParsePattern(b.Rule.V)
	end, isDate := never, true
	if b.Expires.Is == Known {
		end, isDate = parseEnd(b.Expires.V)
	}
	switch {
	case b.Rule.Is != Unknown && !isPattern:
		return Waiver{}, &FieldError{"rule", fmt.Sprintf("is %.80q, and must be one pattern.\n\n%s", b.Rule.V, PatternSyntax)}
	case pattern.Excludes:
		return Waiver{}, &FieldError{"rule", fmt.Sprintf("is %.80q, an exclusion. A waiver must name what it waives.", b.Rule.V)}
	case b.Reason.Is != Unknown && plain(b.Reason.V) == "":
		return Waiver{}, &FieldError{"reason", "is blank. Say why the rule is waived."}
	case !isDate:
		return Waiver{}, &FieldError{"expires", fmt.Sprintf("is %.80q, %s %s", b.Expires.V, dateProblem(b.Expires.V), dateSyntax)}
	case b.Quiet.V && b.Expires.Is != Unknown && end.Equal(never):
		return Waiver{}, &FieldError{"quiet", "is true, but the waiver has no end, so the rule would never be seen again. Give expires a date."}
	}
	known := b.Rule.Is == Known && b.Reason.Is == Known && b.Expires.Is != Unknown && b.Quiet.Is != Unknown
	return Waiver{Pattern: pattern, Reason: b.Reason.V, end: end, quiet: b.Quiet.V, known: known}, nil
}

// End is the instant from which the waiver no longer counts, in UTC, if it has one.
func (w *Waiver) End() (end time.Time, ends bool) { return w.end, !w.end.Equal(never) }

func (w *Waiver) cause() Cause {
	if w.inFile {
		return Cause{Setting: policyWaiver, Pattern: w.Pattern.Text, Waiver: w}
	}
	return Cause{Setting: "waiver", Pattern: w.Pattern.Text, Waiver: w}
}

func (p *Policy) inForce(w *Waiver) bool { return p.Now.Before(w.end) }

func (p *Policy) endsSoon(w *Waiver) bool { return w.end.Sub(p.Now) <= noticePeriod }

// askWaivers says whether a waiver in force applies to a rule. Of those that match it,
// ended or not, the cause is the one that ends last, since that is when the rule fails.
func (p *Policy) askWaivers(waivers []Waiver, t *target) step {
	said := step{outcome: Warned}
	for i := range waivers {
		if w := &waivers[i]; w.known {
			matches := w.Pattern.matches(t, Warned)
			if matches != no && p.inForce(w) {
				said.applies = max(said.applies, matches)
			}
			if matches == yes && (said.by.Waiver == nil || w.end.After(said.by.Waiver.end)) {
				said.by = w.cause()
			}
		}
	}
	return said
}

func (p *Policy) mayCoverOnceKnown(w *Waiver, t *target) bool {
	return !w.known && p.inForce(w) && (w.Pattern.Text == "" || w.Pattern.matches(t, Warned) != no)
}
