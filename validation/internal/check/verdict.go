package check

import (
	"cmp"
	"slices"
	"time"
)

// Moment tells whether a check can count on being judged again.
type Moment int

// Only the plan of a resource can bring the CLI back at apply.
const (
	ResourcePlan Moment = iota
	LastChance
)

// Verdict is what policy made of a rule.
type Verdict struct {
	Rule
	Outcome Outcome
	// By is what changed the severity, or kept another setting from changing it.
	By Cause
	// Waiver is the one that the message names, in force or ended.
	Waiver *Item
	// Quiet is set if that waiver keeps the warning out of the CLI's output.
	Quiet bool
	notes []string
}

// Judge returns a verdict for each rule, in order. They are not settled while a
// condition is unknown, or the text, code or policy of a true rule is.
func (p *Policy) Judge(c Config, when Moment) (verdicts []Verdict, settled bool) {
	verdicts, settled = make([]Verdict, len(c.Rules)), true
	for i, rule := range c.Rules {
		switch {
		case rule.Condition.V:
			var final bool
			verdicts[i], final = p.judgeTrue(rule, when)
			settled = settled && final
		case rule.Condition.Is == Unknown:
			verdicts[i], settled = Verdict{Rule: rule, Outcome: Pending}, false
		default:
			verdicts[i] = Verdict{Rule: rule, Outcome: Passed}
		}
	}
	return verdicts, settled
}

func (p *Policy) judgeTrue(rule Rule, when Moment) (v Verdict, settled bool) {
	t := targetOf(rule)
	r := p.record(t, when)
	ruled := r.ruleOn(p.Now)
	v = Verdict{Rule: rule, Outcome: ruled.outcome, By: ruled.by, Waiver: r.waiverToName(ruled.outcome, p.Now)}
	if w := v.Waiver; w.inForce(p.Now) {
		v.Quiet = w.quiet && w.end.Sub(p.Now) > noticePeriod && (w.Kind == BlockWaiver || !r.onlyBlockWaives)
	}
	if v.Outcome == Warned && v.By.Setting == "" && r.enforce.sure != nil && r.waiver.sure.inForce(p.Now) {
		v.By = r.waiver.sure.cause() // It has lifted the file's enforce.
	}
	v.notes = append(p.notes(v, t, r, ruled), p.hiddenNotes(t, r, ruled.outcome)...)
	return v, rule.Summary.Is != Unknown && rule.Details.Is != Unknown && rule.Code.Is != Unknown && !ruled.mayChange()
}

// waiverToName finds the waiver in force of a rule that passes. Failing that, it finds
// one that has ended, unless something else lets an error pass.
func (r record) waiverToName(outcome Outcome, now time.Time) *Item {
	if outcome == Ignored || r.settings[Enforce].applies == yes {
		return nil
	}
	waivers := []*Item{r.waiver.sure, r.block.sure}
	if outcome == Failed && r.fileEnforces(now) {
		waivers = waivers[:1] // The block's waiver is of no use, ended or not.
	} else if r.onlyBlockWaives {
		slices.Reverse(waivers)
	}
	var ended *Item
	for _, w := range waivers {
		switch {
		case w == nil:
		case w.inForce(now) && outcome == Warned:
			return w
		case !w.inForce(now) && (outcome == Failed || r.severity == Warning):
			ended = cmp.Or(ended, w)
		}
	}
	return ended
}

func (r record) fileEnforces(now time.Time) bool {
	_, enforce := r.fileSteps(now)
	return enforce.applies == yes
}
