package fleet

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/report"
	"terraform-provider-validation/validation/internal/text"
)

// Reader sorts the lines of reports into stacks. The order of the lines and of the reports does not matter.
type Reader struct {
	fleet   Fleet
	byID    map[stackID]*stack
	reports int
	starts  map[start]bool
	// endedAs has the stacks under which each run ended, by the run's instant.
	endedAs map[time.Time][]*stack
}

type start struct {
	*stack
	began time.Time
}

func NewReader(now time.Time) *Reader {
	return &Reader{Fleet{now: now}, map[stackID]*stack{}, 0, map[start]bool{}, map[time.Time][]*stack{}}
}

func (r *Reader) Read(name string, lines io.Reader) error {
	isEmpty := true
	var tooLate error
	r.reports++
	err := report.Read(name, lines, func(number int, line report.Line) {
		isEmpty = false
		s := r.stackOf(line)
		if line.Run != nil && line.Run.After(r.fleet.now.Add(time.Hour)) && tooLate == nil {
			tooLate = fmt.Errorf(datedAhead, name, number, s.label(), instant(*line.Run))
		}
		if r.take(s, line) && s.obstacle == nil {
			if problem := s.problemWith(line); problem != "" {
				s.obstacle = fmt.Errorf("%s:%d: %s", name, number, problem)
			}
		}
	})
	if isEmpty {
		r.fleet.empty = append(r.fleet.empty, name)
	}
	return cmp.Or(err, tooLate)
}

const datedAhead = "%s:%d: the run of %s is dated %s, which is still to come, so it would outrank every later run. " +
	"Put the clock right, and record the stack in a new report"

// take reports whether the line is one that a provider wrote, and counts.
func (r *Reader) take(s *stack, line report.Line) bool {
	switch counts := s.admits(line.Run); {
	case line.Rule == nil && line.Type == report.StartType:
		r.starts[start{s, line.Run.UTC()}] = true
	case line.Rule == nil && line.Type == report.RunType:
		r.endedAs[line.Run.UTC()] = append(r.endedAs[line.Run.UTC()], s)
		if counts {
			s.end(*line.Succeeded)
		}
	case counts:
		s.add(line, r.reports)
		return true
	}
	return false
}

func (r *Reader) stackOf(line report.Line) *stack {
	id := stackID{directory: line.Directory}
	if line.Stack != nil && !text.IsBlank(*line.Stack) {
		id = stackID{name: *line.Stack}
	}
	if r.byID[id] == nil {
		r.byID[id] = &stack{stackID: id}
		r.fleet.stacks = append(r.fleet.stacks, r.byID[id])
	}
	return r.byID[id]
}

func (r *Reader) Fleet() *Fleet {
	f := r.fleet
	f.stacks = slices.DeleteFunc(f.stacks, r.endedAsAnother)
	return &f
}

// endedAsAnother is for the start of a run that a wrapper gave another name, and for the nameless lines of a provider
// that knows no stacks. Two stacks can start at one instant, so an end that has its own start says nothing of a name.
func (r *Reader) endedAsAnother(s *stack) bool {
	return s.kind() == unended && slices.ContainsFunc(r.endedAs[s.began.UTC()], func(other *stack) bool {
		if s.hasLines() {
			return s.name == "" && other.name != ""
		}
		return !r.starts[start{other, s.began.UTC()}]
	})
}
