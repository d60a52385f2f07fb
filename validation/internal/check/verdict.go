package check

// Verdict is the fate of a rule.
type Verdict struct {
	Rule
	// Index is the rule's place in its check.
	Index int
	// Severity is the rule's own, and Outcome is what policy made of it.
	Severity, Outcome Severity
	// By is what changed the severity, or kept another setting from changing it.
	By Cause
	// Ended is the waiver whose end makes the rule fail.
	Ended  *Waiver
	missed []missedOutcome
}

// missedOutcome is what a hidden variable would have made of a rule.
type missedOutcome struct {
	outcome  Severity
	by       Cause
	hiddenBy []string
}

// Judge returns a verdict for each rule, in order. A list that is unknown as a whole
// counts as one unknown rule.
func (p *Policy) Judge(c Config) []Verdict {
	if c.RulesUnknown {
		late := Value[string]{Is: Unknown}
		c.Rules = []Rule{{Value[bool]{Is: Unknown}, late, late, late}}
	}
	verdicts := make([]Verdict, len(c.Rules))
	for i, r := range c.Rules {
		v := Verdict{Rule: r, Index: i, Severity: c.Severity, Outcome: Passed}
		if r.Condition.Is == Unknown {
			v.Outcome = Pending
		} else if r.Condition.V {
			t := targetOf(r)
			v.Outcome, v.By = p.fate(t, c.Severity)
			v.Ended, v.missed = p.endedWaiver(t, v.Outcome), p.missedOutcomes(t, c.Severity, v.Outcome)
		}
		verdicts[i] = v
	}
	return verdicts
}

// fate is the order of precedence. A setting counts only once it is sure to apply. A
// rule that waits on an unknown code or summary is judged again at apply.
func (p *Policy) fate(t *target, own Severity) (Severity, Cause) {
	ignored, ignorer := no, Cause{}
	if own == Warning {
		ignored, ignorer = p.ask(IgnoreWarnings, t)
	}
	enforced, enforcer := p.ask(Enforce, t)
	waived, waiver := p.either(ErrorsAsWarnings, WaiveErrors, t)
	// A waiver is named before a setting that does the same, since it has a reason to give.
	if got, w := p.askWaivers(t); got == yes {
		waived, waiver = yes, w.cause()
	} else {
		waived = max(waived, got)
	}
	promoted, promoter := p.either(WarningsAsErrors, PromoteWarnings, t)

	switch {
	case own == Error && waived != yes:
		return Error, Cause{}
	case enforced == yes:
		return Error, enforcer
	case ignored == yes:
		return Ignored, ignorer
	case waived == yes && (own == Error || promoted == yes):
		return Warning, waiver
	case promoted == yes && ignored == no && waived == no:
		return Error, promoter
	default:
		return Warning, Cause{}
	}
}

// endedWaiver finds the waiver that would have kept a rule from failing. None helps an enforced rule.
func (p *Policy) endedWaiver(t *target, outcome Severity) (ended *Waiver) {
	if outcome != Error {
		return nil
	}
	if enforced, _ := p.ask(Enforce, t); enforced != yes {
		_, ended = p.askWaivers(t)
	}
	return ended
}

// missedOutcomes judges a rule again with each hidden variable in its argument's place.
// A list that has no pattern for the rule was not meant to change it, and is left out.
func (p *Policy) missedOutcomes(t *target, own, actual Severity) (missed []missedOutcome) {
	for _, variable := range p.Hidden {
		other := *p
		other.Settings[variable.Role] = variable.Setting
		_, by := other.ask(variable.Role, t)
		if outcome, _ := other.fate(t, own); outcome != actual && (variable.Patterns == nil || by.Pattern != "") {
			missed = append(missed, missedOutcome{outcome, by, variable.Arguments})
		}
	}
	return missed
}
