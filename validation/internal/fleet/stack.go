package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/report"
)

// stackID has a directory only for lines that have no stack.
type stackID struct{ name, directory string }

func (id stackID) label() string { return cmp.Or(id.name, id.directory) }

// stack holds only its latest run, so that the memory of many nights is that of one.
type stack struct {
	stackID
	run
	// hasPlainLines is set if the reports have lines for the stack that record did not write.
	hasPlainLines bool
}

// run is one recorded plan of a stack, or else all its plain lines.
type run struct {
	// began is nil for plain lines.
	began  *time.Time
	ending ending
	// endings counts the lines that tell of it.
	endings  int
	rules    []rule
	patterns []pattern

	// hasLines is set if the provider wrote a line under the stack's name.
	hasLines   bool
	ruleFailed bool
	// short is set if the plan did not write the full report.
	short bool
	// obstacle names the first line that cannot be judged again.
	obstacle error
}

// ending is what a run's last line says. Of two that disagree, the greater counts.
type ending int

const (
	untold ending = iota
	succeeded
	failed
)

// admits reports whether a line of this run counts. It forgets the run so far if this one is later.
func (s *stack) admits(began *time.Time) bool {
	if began == nil {
		s.hasPlainLines = true
		return s.began == nil
	}
	if s.began == nil || began.After(*s.began) {
		s.run = run{began: began}
	}
	return began.Equal(*s.began)
}

func (s *stack) end(inSuccess bool) {
	s.endings++
	s.rules = slices.Clone(s.rules) // The room for more is a fifth of a large fleet's memory.
	if s.ending = max(s.ending, succeeded); !inSuccess {
		s.ending = failed
	}
}

func (s *stack) add(line report.Line, inReport int) {
	s.hasLines = true
	if line.Rule == nil {
		s.patterns = append(s.patterns, patternOf(line))
		return
	}
	s.rules = append(s.rules, ruleOf(line, copyID{inReport, s.endings}))
	s.ruleFailed = s.ruleFailed || line.Outcome == check.Failed
	s.short = s.short || line.Matches == nil
}

// problemWith says why a line cannot be judged again, or returns "".
func (s *stack) problemWith(line report.Line) string {
	if s.name == "" {
		return fmt.Sprintf("the line has no stack. Plan %s again, with VALIDATION_STACK set and provider 0.4.0 or later", s.directory)
	}
	if line.Rule == nil {
		return ""
	}
	if _, ok := line.Standing(); !ok {
		return fmt.Sprintf("the line lacks the fields by which it is judged again. Plan %s again, with provider 0.4.0 or later", s.name)
	}
	return ""
}

// isWhole reports whether the run is known to have judged every rule that its plan could.
func (s *stack) isWhole() bool { return s.ending == succeeded && s.hasLines && !s.short }

// isIncomplete reports whether the plan failed, or may have. An error hides the checks that depend on it.
func (s *stack) isIncomplete() bool {
	return s.isRecordedAndIncomplete() || s.began == nil && s.ruleFailed
}

func (s *stack) isRecordedAndIncomplete() bool { return s.began != nil && s.ending != succeeded }

// isUnbound reports whether nothing shows that the policy knows the stack by a name.
func (s *stack) isUnbound() bool { return s.name == "" || s.ending == succeeded && !s.hasLines }

// mayHideRules gives plain lines the benefit of the doubt, if they show rules and no failure.
func (s *stack) mayHideRules() bool {
	if s.began != nil {
		return !s.isWhole()
	}
	return s.ruleFailed || s.short || s.rules == nil
}

// firing yields the rules that are true or unknown.
func (s *stack) firing(yield func(rule) bool) {
	for _, r := range s.rules {
		if r.verdict != nil && !yield(r) {
			return
		}
	}
}

// toJudgeAgain is firing for a stack whose lines say what another policy would do to it.
func (s *stack) toJudgeAgain(yield func(rule) bool) {
	if s.hasLines {
		s.firing(yield)
	}
}
