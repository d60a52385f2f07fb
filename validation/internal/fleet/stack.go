package fleet

import (
	"cmp"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/policy"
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
	began *time.Time
	// date is when the run began or, for plain lines, when the first was written.
	date   time.Time
	ending ending
	// endings counts the lines that tell of it.
	endings  int
	rules    []judged
	patterns map[pattern]bool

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
		s.run = run{began: began, date: *began}
	}
	return began.Equal(*s.began)
}

func (s *stack) end(inSuccess bool) {
	s.endings++
	// Clone drops the slice's spare capacity, which is a fifth of a large fleet's memory.
	s.rules = slices.Clone(s.rules)
	s.ending = max(s.ending, succeeded)
	if !inSuccess {
		s.ending = failed
	}
}

func (s *stack) add(line report.Line, inReport int) {
	if s.began == nil && (s.date.IsZero() || line.Time.Before(s.date)) {
		s.date = line.Time
	}
	if line.Rule == nil {
		if s.patterns == nil {
			s.patterns = map[pattern]bool{}
		}
		s.patterns[pattern{*line.Setting, line.Pattern, orEmpty(line.Reason), endOf(line)}] = true
		return
	}
	s.rules = append(s.rules, judgedOf(line, copyID{inReport, s.endings}))
	s.ruleFailed = s.ruleFailed || line.Outcome == policy.Failed
	s.short = s.short || line.Matches == nil
}

// problemWith says why a line cannot be judged again, or returns "".
func (s *stack) problemWith(line report.Line) string {
	if s.name == "" {
		return "the line has no stack. Plan " + s.directory + " again, with VALIDATION_STACK set and a current provider"
	}
	if line.Rule == nil {
		return ""
	}
	if _, ok := line.Standing(); !ok {
		return "the line lacks the fields by which it is judged again. Plan " + s.name + " again, with a current provider"
	}
	return ""
}

// kind tells a whole run from the others, and says why another is not whole.
type kind int

const (
	// whole is a run that record saw succeed, and for which the provider wrote the full report.
	whole kind = iota
	// stopped is a recorded run that a rule failed. An error hides the validators that depend on it.
	stopped
	// died is a recorded run that failed with no rule to blame.
	died
	// unended is a recorded run whose last line is missing.
	unended
	// unbound is a recorded run that succeeded, though no provider that knows the policy took part.
	unbound
	// plain is all the lines of a stack that record did not write.
	plain
)

func (r *run) kind() kind {
	switch {
	case r.began == nil:
		return plain
	case r.ending == untold:
		return unended
	case r.ending == failed && r.ruleFailed:
		return stopped
	case r.ending == failed:
		return died
	case r.hasLines() && !r.short:
		return whole
	default:
		return unbound
	}
}

func (r *run) hasLines() bool { return r.rules != nil || r.patterns != nil }

func (s *stack) isIncomplete() bool { return slices.Contains([]kind{stopped, died, unended}, s.kind()) }

func (s *stack) notFalse(yield func(judged) bool) {
	for _, r := range s.rules {
		if r.firing != nil && !yield(r) {
			return
		}
	}
}

func (s *stack) settingsThatExclude() map[string]bool {
	settings := map[string]bool{}
	for p := range s.patterns {
		if parsed, _ := policy.ParsePattern(p.text); parsed.Excludes {
			settings[p.setting] = true
		}
	}
	return settings
}

// onlyBlockFor returns the waiver block without which the stack's own settings would have failed a rule, or nil.
// Of several, it is the one that ends last.
func (s *stack) onlyBlockFor(r judged) (block *policy.Item) {
	if !r.failsBySettings || r.own.Outcome != policy.Warned {
		return nil
	}
	end := r.time
	for p := range s.patterns {
		if policy.KindOf(p.setting) == policy.BlockWaiver && p.end.After(end) && slices.Contains(r.blocks, p.text) {
			block, end = p.item(policy.BlockWaiver), p.end
		}
	}
	return block
}
