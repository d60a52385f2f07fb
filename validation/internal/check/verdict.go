package check

import (
	"cmp"
	"slices"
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
	Waiver *Waiver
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
	r := p.ruleOn(t, when)
	v = Verdict{Rule: rule, Outcome: r.outcome, By: r.by, Waiver: p.waiverToName(t, r.outcome)}
	if w := v.Waiver; w != nil && p.inForce(w) {
		v.Quiet = w.quiet && !p.endsSoon(w) && (!w.inFile || !p.ShutsOutEnvironment)
	}
	if v.Outcome == Warned && v.By.Setting == "" && p.File.Enforce.ask(t, Failed).applies == yes {
		if waiver := p.askWaivers(p.File.Waivers, t); waiver.applies == yes {
			v.By = waiver.by // It has lifted the file's enforce.
		}
	}
	v.notes = append(p.notes(v, t, r), p.hiddenNotes(t, r.outcome, when)...)
	return v, rule.Summary.Is != Unknown && rule.Details.Is != Unknown && rule.Code.Is != Unknown && !r.mayChange()
}

// waiverToName finds the waiver in force of a rule that passes. Failing that, it finds
// one that has ended, unless something else lets an error pass.
func (p *Policy) waiverToName(t *target, outcome Outcome) *Waiver {
	if outcome == Ignored || p.ask(Enforce, t).applies == yes {
		return nil
	}
	waivers := []*Waiver{p.askWaivers(p.File.Waivers, t).by.Waiver, p.askWaivers(p.Waivers, t).by.Waiver}
	if outcome == Failed && p.fileEnforces(t) {
		waivers = waivers[:1] // The block's waiver is of no use, ended or not.
	} else if p.ShutsOutEnvironment {
		slices.Reverse(waivers)
	}
	var ended *Waiver
	for _, w := range waivers {
		switch {
		case w == nil:
		case p.inForce(w) && outcome == Warned:
			return w
		case !p.inForce(w) && (outcome == Failed || t.severity == Warning):
			ended = cmp.Or(ended, w)
		}
	}
	return ended
}

func (p *Policy) fileEnforces(t *target) bool {
	_, enforce := p.askFile(t)
	return enforce.applies == yes
}
