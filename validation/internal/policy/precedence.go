package policy

import (
	"cmp"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/rule"
)

// step is what one setting says of a true rule.
type step struct {
	applies answer
	outcome Outcome
	by      Cause
	// hasUnknown is set if the setting has an unknown value, and so may say otherwise at apply.
	hasUnknown bool
}

// steps is an array, because a slice would be allocated for each of a fleet's rules.
type steps [10]step

// steps is the manual's order of precedence, line by line.
func (c *Case) steps(day time.Time) steps {
	policyWaiver, policyEnforce := c.policySteps(day)
	return steps{
		c.settings[Enforce],
		policyWaiver,
		policyEnforce,
		c.settings[IgnoreWarnings],
		// A waiver is named before a setting that does the same, since it has a reason to give.
		c.block.stepOn(day), c.settings[ErrorsAsWarnings], c.settings[WaiveErrors],
		c.settings[WarningsAsErrors], c.settings[PromoteWarnings],
		{applies: yes, outcome: c.otherwise},
	}
}

// policySteps gives the policy's two lines. A baseline lets nothing pass by itself: it only holds
// enforce off. Where only the provider block may waive, a waiver of the policy does no more than that.
func (c *Case) policySteps(day time.Time) (waiver, enforce step) {
	waiver, enforce = c.waiver.stepOn(day), c.enforce.stepOn(day)
	heldOff := c.baseline.stepOn(day).applies
	if c.onlyBlockWaives {
		heldOff = max(heldOff, waiver.applies)
		waiver = step{}
	}
	if heldOff == yes || c.rule.Severity == rule.Warning {
		enforce.applies = min(enforce.applies, heldOff.not())
	}
	return waiver, enforce
}

func (m matched) stepOn(day time.Time) step {
	switch {
	case m.sure.InForce(day):
		return step{applies: yes, outcome: m.sure.Kind.outcome(), by: m.sure.cause()}
	case m.possible.InForce(day):
		return step{applies: maybe, outcome: m.possible.Kind.outcome(), by: m.possible.cause()}
	default:
		return step{}
	}
}

// decision is the outcome of a true rule, and the steps that led to it.
type decision struct {
	steps   steps
	outcome Outcome
	by      Cause
	// distrusted names a list that would have let the rule pass, but for its unknown item.
	distrusted string
}

// decide is the one function that gives a rule its outcome. At the last chance it does not
// let a rule pass on a list that has an unknown item, since that item may be an exclusion.
func (c *Case) decide(day time.Time) decision {
	d := decision{steps: c.steps(day)}
	d.takeFirstStep(c.rule.Severity)
	if c.when != LastChance || d.outcome == Failed {
		return d
	}
	strict := decision{steps: d.steps}
	for i, s := range d.steps {
		if s.hasUnknown && s.applies == yes && s.outcome != Failed {
			strict.steps[i] = step{}
			strict.distrusted = cmp.Or(strict.distrusted, s.by.Setting)
		}
	}
	strict.takeFirstStep(c.rule.Severity)
	if strict.outcome == Failed {
		return strict
	}
	return d
}

// takeFirstStep takes the first step that is sure to apply. An earlier step may wait on an unknown
// code or summary. If that step could let a warning pass, the warning is not made an error yet.
func (d *decision) takeFirstStep(own rule.Severity) {
	i := slices.IndexFunc(d.steps[:], func(s step) bool { return s.applies == yes })
	d.outcome = d.steps[i].outcome
	mayPass := slices.ContainsFunc(d.steps[:i], func(s step) bool { return s.applies == maybe && s.outcome != Failed })
	overrules := slices.ContainsFunc(d.steps[i:], func(s step) bool { return s.applies == yes && s.outcome != d.outcome })
	if own == rule.Warning && d.outcome == Failed && mayPass {
		d.outcome = Warned
	} else if overrules {
		d.by = d.steps[i].by
	}
}

// mayChange reports whether the outcome rests on a setting that is partly or wholly unknown.
func (d decision) mayChange() bool {
	for _, s := range d.steps {
		if (s.hasUnknown || s.applies == yes) && s.outcome != d.outcome {
			return true
		}
		if s.applies == yes && !s.hasUnknown {
			break
		}
	}
	return false
}
