package policy

import (
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/rule"
)

type Outcome string

// A true rule has one of the first three. The values are those of the report.
const (
	Failed  Outcome = "error"
	Warned  Outcome = "warning"
	Ignored Outcome = "ignored"
	Passed  Outcome = "passed"
	Pending Outcome = "unknown"
)

func (o Outcome) HasFired() bool { return o == Failed || o == Warned || o == Ignored }

// Cause is a setting and, unless that is a switch, one of its patterns.
type Cause struct {
	Setting, Pattern string
	// Item is set if the pattern is that of a waiver block or of the policy.
	Item *Item
}

// Verdict is a rule's outcome on one day, and the reasons for it.
type Verdict struct {
	rule.Rule
	Outcome Outcome
	// Case is nil for a rule that a plan has not matched, because it is false or unknown.
	Case *Case
	// By is what changed the severity, or kept another setting from changing it.
	By Cause
	// Named is the waiver or the baseline that the message names, in force or ended.
	Named *Item
	// Enforce is the item of the policy that fails the rule or, if the rule does not fail, that may once it is known.
	Enforce *Item
	// FailsFrom is the first instant at which the rule fails, which may be this day or Never.
	FailsFrom time.Time
	// Distrusted names a list that would have let the rule pass, but for its unknown item.
	Distrusted string
	// Spared is set if the rule passes, though some setting or item would fail it.
	Spared bool
	// Quiet is set if the named waiver keeps the warning out of the CLI's output.
	Quiet bool
	// settled is set unless a text of the rule, or a setting that its outcome rests on, is unknown.
	settled bool
}

// On judges a rule that is true or unknown, as a plan on that day would.
func (c *Case) On(day time.Time) Verdict {
	v := Verdict{Rule: c.rule, Outcome: Pending, Case: c, FailsFrom: never}
	heldOffBy := firstInForce(day, c.waiver.sure, c.baseline.sure)
	if c.rule.Condition.V {
		v.judge(day, heldOffBy)
	}
	if heldOffBy == nil && (v.Outcome != Failed || c.isEnforced(day)) {
		v.Enforce = c.enforce.stepOn(day).by.Item
	}
	return v
}

func (v *Verdict) judge(day time.Time, heldOffBy *Item) {
	c, d := v.Case, v.Case.decide(day)
	v.Outcome, v.By, v.Distrusted = d.outcome, d.by, d.distrusted
	v.Named = c.toName(d.outcome, day)
	hasUnknownText := slices.Contains([]rule.Presence{v.Summary.Is, v.Details.Is, v.Code.Is}, rule.Unknown)
	v.settled = !hasUnknownText && !d.mayChange()
	if v.Outcome == Failed {
		v.FailsFrom = day
		return
	}
	v.FailsFrom = c.firstChange(day, c.Fails)
	hasEnforce := c.enforce.sure.InForce(day)
	wouldFail := func(s step) bool { return s.applies == yes && s.outcome == Failed }
	v.Spared = hasEnforce || slices.ContainsFunc(d.steps[:], wouldFail)
	// An enforce that is held off is not among the steps, so the decision cannot name the item that holds it off.
	if v.Outcome == Warned && v.By.Setting == "" && hasEnforce && heldOffBy != nil {
		v.By = heldOffBy.cause()
	}
	if w := v.Named; w.InForce(day) && (w.Kind == BlockWaiver || !c.onlyBlockWaives) {
		v.Quiet = w.Quiet && !IsSoon(w.End, day) && !IsSoon(v.FailsFrom, day)
	}
}

// toName picks the waiver or the baseline that the reader needs to know of. For a rule that
// fails, that is one whose renewal would let it pass. A rule that passes names the one that
// it rests on or, if its author wrote it as a warning, a waiver that has ended.
func (c *Case) toName(outcome Outcome, day time.Time) (named *Item) {
	waivers := []*Item{c.waiver.sure, c.block.sure}
	if c.onlyBlockWaives {
		slices.Reverse(waivers)
	}
	inForce := firstInForce(day, waivers[0], waivers[1], c.baseline.sure)
	if inForce != nil && outcome == Warned {
		return inForce
	}
	for _, item := range append(waivers, c.baseline.sure) {
		switch {
		case item == nil || !item.outlasts(named):
		case outcome == Failed && !c.Granting(item.Kind).Fails(day):
			named = item
		case outcome == Warned && c.rule.Severity == rule.Warning && item.Kind != PolicyBaseline:
			named = item
		}
	}
	return named
}

func firstInForce(day time.Time, items ...*Item) *Item {
	if i := slices.IndexFunc(items, func(item *Item) bool { return item.InForce(day) }); i >= 0 {
		return items[i]
	}
	return nil
}

// Fails reports whether the rule would fail on a day, if it were true.
func (c *Case) Fails(day time.Time) bool { return c.decide(day).outcome == Failed }

// FirstFailure returns the first instant, from one on, at which the rule would fail if it were true, or Never.
// From then on it always fails, because an item of enforce does not end, and a waiver or a baseline does not start.
func (c *Case) FirstFailure(from time.Time) time.Time {
	if c.Fails(from) {
		return from
	}
	return c.firstChange(from, c.Fails)
}

// isEnforced reports whether the policy makes the rule fail, whatever the stack's own settings say.
func (c *Case) isEnforced(day time.Time) bool {
	waiver, enforce := c.policySteps(day)
	return enforce.applies == yes && waiver.applies != yes && c.Fails(day)
}

// EnforcedFrom returns the first later instant at which the policy makes the rule fail, or Never.
func (c *Case) EnforcedFrom(day time.Time) time.Time { return c.firstChange(day, c.isEnforced) }

// firstChange returns the first later instant at which an item starts or ends and the test holds, or never.
func (c *Case) firstChange(day time.Time, holds func(time.Time) bool) time.Time {
	first := never
	for _, m := range []matched{c.block, c.waiver, c.baseline, c.enforce} {
		for _, item := range []*Item{m.sure, m.possible} {
			if item == nil {
				continue
			}
			for _, instant := range []time.Time{item.From, item.End} {
				if instant.After(day) && instant.Before(first) && holds(instant) {
					first = instant
				}
			}
		}
	}
	return first
}
