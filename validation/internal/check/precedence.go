package check

import (
	"slices"
	"time"
)

// step is what one setting says of a true rule.
type step struct {
	applies answer
	outcome Outcome
	by      Cause
	// hasUnknown is set if the setting has an unknown value, and so may say otherwise at apply.
	hasUnknown bool
}

// steps is the manual's order of precedence, line by line.
func (r record) steps(now time.Time) []step {
	fileWaiver, fileEnforce := r.fileSteps(now)
	return []step{
		r.settings[Enforce],
		fileWaiver,
		fileEnforce,
		r.settings[IgnoreWarnings],
		// A waiver is named before a setting that does the same, since it has a reason to give.
		r.block.at(now), r.settings[ErrorsAsWarnings], r.settings[WaiveErrors],
		r.settings[WarningsAsErrors], r.settings[PromoteWarnings],
		{applies: yes, outcome: r.otherwise},
	}
}

// fileSteps gives the policy file's two lines. A baseline lets nothing pass by itself, and
// only lifts enforce. So does a waiver of the file, where only the provider block waives.
func (r record) fileSteps(now time.Time) (waiver, enforce step) {
	waiver, enforce = r.waiver.at(now), r.enforce.at(now)
	lifts := r.baseline.at(now).applies
	if r.onlyBlockWaives {
		lifts, waiver = max(lifts, waiver.applies), step{}
	}
	if lifts == yes || r.severity == Warning {
		enforce.applies = min(enforce.applies, lifts.not())
	}
	return waiver, enforce
}

func (r record) fails(now time.Time) bool { return r.ruleOn(now).outcome == Failed }

// isEnforced reports whether the policy file makes the rule fail, whatever the stack's own settings say.
func (r record) isEnforced(now time.Time) bool {
	waiver, enforce := r.fileSteps(now)
	return enforce.applies == yes && waiver.applies != yes && r.fails(now)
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
func (r record) ruleOn(now time.Time) ruling {
	ruled := decide(r.steps(now), r.severity)
	doubtful := func(s step) bool { return s.hasUnknown && s.applies == yes && s.outcome != Failed }
	if i := slices.IndexFunc(ruled.steps, doubtful); i >= 0 && r.when == LastChance && ruled.outcome != Failed {
		if strict := decide(slices.DeleteFunc(slices.Clone(ruled.steps), doubtful), r.severity); strict.outcome == Failed {
			strict.distrusted = ruled.steps[i].by.Setting
			return strict
		}
	}
	return ruled
}

// decide takes the first step that is sure to apply. An earlier one may wait on an unknown
// code or summary. That changes one thing: a warning that it may let pass stays a warning.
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
		if (s.hasUnknown || s.applies == yes) && s.outcome != r.outcome {
			return true
		}
		if s.applies == yes && !s.hasUnknown {
			break
		}
	}
	return false
}
