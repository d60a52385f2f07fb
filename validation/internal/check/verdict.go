package check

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
	notes  []string
}

// Judge returns a verdict for each rule, in order. They are not settled while a
// condition is unknown, or the text, code or policy of a true rule is.
func (p *Policy) Judge(c Config, when Moment) (verdicts []Verdict, settled bool) {
	verdicts, settled = make([]Verdict, len(c.Rules)), true
	for i, rule := range c.Rules {
		v := Verdict{Rule: rule, Outcome: Passed}
		if rule.Condition.Is == Unknown {
			v.Outcome, settled = Pending, false
		} else if rule.Condition.V {
			t := targetOf(rule)
			r := p.ruleOn(t, when)
			v.Outcome, v.By, v.Waiver = r.outcome, r.by, p.waiverToName(t, r.outcome)
			v.notes = append(p.notes(v, t, r), p.hiddenNotes(t, r.outcome, when)...)
			settled = settled && rule.Summary.Is != Unknown && rule.Details.Is != Unknown && rule.Code.Is != Unknown && !r.mayChange()
		}
		verdicts[i] = v
	}
	return verdicts, settled
}

// waiverToName finds the waiver that lets a rule pass, or whose end makes it fail. None helps an enforced rule.
func (p *Policy) waiverToName(t *target, outcome Outcome) *Waiver {
	w := p.askWaivers(p.Waivers, t).by.Waiver
	if w == nil || outcome == Ignored || p.ask(Enforce, t).applies == yes || p.inForce(w) != (outcome == Warned) {
		return nil
	}
	return w
}
