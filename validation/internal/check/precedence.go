package check

import "slices"

// step is what one setting says of a true rule.
type step struct {
	applies answer
	outcome Outcome
	by      Cause
	// open is set if the setting has an unknown value, and so may say otherwise at apply.
	open bool
}

// steps is the manual's order of precedence, line by line.
func (p *Policy) steps(t *target) []step {
	fileWaiver, fileEnforce := p.askFile(t)
	return []step{
		p.ask(Enforce, t),
		fileWaiver,
		fileEnforce,
		p.ask(IgnoreWarnings, t),
		// A waiver is named before a setting that does the same, since it has a reason to give.
		p.askWaivers(p.Waivers, t), p.ask(ErrorsAsWarnings, t), p.ask(WaiveErrors, t),
		p.ask(WarningsAsErrors, t), p.ask(PromoteWarnings, t),
		{applies: yes, outcome: Outcome(t.severity)},
	}
}

func (p *Policy) ask(role Role, t *target) step {
	if p.Settings[role] == nil || role == IgnoreWarnings && t.severity == Error {
		return step{}
	}
	return p.Settings[role].ask(t, role.Outcome())
}

// askFile gives the policy file's two lines. Where the provider block shuts the
// environment out, a waiver lets nothing pass by itself, and only lifts enforce.
func (p *Policy) askFile(t *target) (waiver, enforce step) {
	waiver, enforce = p.askWaivers(p.File.Waivers, t), p.File.Enforce.ask(t, Failed)
	if !p.ShutsOutEnvironment {
		return waiver, enforce
	}
	if waiver.applies == yes {
		enforce.applies = no
	} else if waiver.applies == maybe && t.severity == Warning {
		enforce.applies = min(enforce.applies, maybe)
	}
	return step{}, enforce
}

// ruling is the outcome of a true rule, and how policy came to it.
type ruling struct {
	steps   []step
	outcome Outcome
	by      Cause
	// distrusted names a list that would have let the rule pass, but for its unknown item.
	distrusted string
}

// ruleOn lets no rule pass for good on a list whose unknown item may be an exclusion.
func (p *Policy) ruleOn(t *target, when Moment) ruling {
	r := decide(p.steps(t), t.severity)
	doubtful := func(s step) bool { return s.open && s.applies == yes && s.outcome != Failed }
	if i := slices.IndexFunc(r.steps, doubtful); i >= 0 && when == LastChance && r.outcome != Failed {
		if strict := decide(slices.DeleteFunc(slices.Clone(r.steps), doubtful), t.severity); strict.outcome == Failed {
			strict.distrusted = r.steps[i].by.Setting
			return strict
		}
	}
	return r
}

// decide takes the first step that is sure to apply. While an earlier one waits on an
// unknown code or summary, an error stays an error, and a warning that may pass stays a warning.
func decide(steps []step, own Severity) ruling {
	i := slices.IndexFunc(steps, func(s step) bool { return s.applies == yes })
	r := ruling{steps: steps, outcome: steps[i].outcome}
	mayPass := slices.ContainsFunc(steps[:i], func(s step) bool { return s.applies == maybe && s.outcome != Failed })
	overrules := slices.ContainsFunc(steps[i:], func(s step) bool { return s.applies == yes && s.outcome != r.outcome })
	if own == Warning && r.outcome == Failed && mayPass {
		r.outcome = Warned
	} else if overrules {
		r.by = steps[i].by
	}
	return r
}

// mayChange reports whether the outcome rests on a setting that is partly or wholly unknown.
func (r ruling) mayChange() bool {
	for _, s := range r.steps {
		if (s.open || s.applies == yes) && s.outcome != r.outcome {
			return true
		}
		if s.applies == yes && !s.open {
			break
		}
	}
	return false
}
