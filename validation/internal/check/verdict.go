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
	// Named is the waiver or the baseline that the message names, in force or ended.
	Named *Item
	// Quiet is set if that waiver keeps the warning out of the CLI's output.
	Quiet bool
	// Own is what the stack alone makes of the rule.
	Own Standing
	// failsSoon has the rule shown even if it is ignored.
	failsSoon bool
	notes     []string
}

// Judge returns a verdict for each rule, in order. They are not settled while a condition is
// unknown, or while a true rule has an unknown text or code, or rests on an unknown setting.
func (p *Policy) Judge(c Config, when Moment) (verdicts []Verdict, settled bool) {
	verdicts, settled = make([]Verdict, len(c.Rules)), true
	for i, rule := range c.Rules {
		switch {
		case rule.Condition.V:
			var final bool
			verdicts[i], final = p.judgeTrue(rule, when)
			settled = settled && final
		case rule.Condition.Is == Unknown:
			verdicts[i], settled = Verdict{Rule: rule, Outcome: Pending, Own: Standing{Outcome: Pending}}, false
		default:
			verdicts[i] = Verdict{Rule: rule, Outcome: Passed, Own: Standing{Outcome: Passed}}
		}
	}
	return verdicts, settled
}

func (p *Policy) judgeTrue(rule Rule, when Moment) (v Verdict, settled bool) {
	t := targetOf(rule)
	r := p.match(t, when)
	ruled := r.ruleOn(p.Now)
	v = Verdict{Rule: rule, Outcome: ruled.outcome, By: ruled.by, Named: r.toName(ruled.outcome, p.Now), Own: r.standing(p.Now)}
	if v.Outcome == Warned && v.By.Setting == "" && r.enforce.sure.InForce(p.Now) {
		// The enforce that has been lifted is no step, so no step overrules it.
		if lifter := firstInForce(p.Now, r.waiver.sure, r.baseline.sure); lifter != nil {
			v.By = lifter.cause()
		}
	}
	failsOn := never
	if v.Outcome != Failed {
		failsOn = r.firstTime(p.Now, r.fails)
	}
	v.failsSoon = v.Outcome != Failed && p.isSoon(failsOn)
	if w := v.Named; w.InForce(p.Now) && (w.Kind == BlockWaiver || !r.onlyBlockWaives) {
		v.Quiet = w.quiet && !p.isSoon(w.end) && !v.failsSoon
	}
	v.notes = explanation{p, v, t, r, ruled, failsOn}.paragraphs()
	return v, rule.Summary.Is != Unknown && rule.Details.Is != Unknown && rule.Code.Is != Unknown && !ruled.mayChange()
}

func (p *Policy) isSoon(instant time.Time) bool { return instant.Sub(p.Now) <= noticePeriod }

// toName picks the waiver or the baseline that the reader needs to know of. For a rule that
// fails, that is one whose renewal would let it pass. A rule that passes names the one that
// it rests on or, if it is a warning of itself, a waiver that has ended.
func (r record) toName(outcome Outcome, now time.Time) (named *Item) {
	waivers := []*Item{r.waiver.sure, r.block.sure}
	if r.onlyBlockWaives {
		slices.Reverse(waivers)
	}
	if inForce := cmp.Or(firstInForce(now, waivers...), firstInForce(now, r.baseline.sure)); inForce != nil && outcome == Warned {
		return inForce
	}
	for _, item := range append(waivers, r.baseline.sure) {
		switch {
		case item == nil || !item.outlasts(named):
		case outcome == Failed && !r.renewing(*item).fails(now):
			named = item
		case outcome == Warned && r.severity == Warning && item.Kind != FileBaseline:
			named = item
		}
	}
	return named
}

func firstInForce(now time.Time, items ...*Item) *Item {
	if i := slices.IndexFunc(items, func(item *Item) bool { return item.InForce(now) }); i >= 0 {
		return items[i]
	}
	return nil
}
