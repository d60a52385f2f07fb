package fleet

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/report"
	"terraform-provider-validation/validation/internal/text"
)

// Reader sorts the lines of reports into stacks. The order of the lines and of the reports does not matter.
type Reader struct {
	fleet Fleet
	// reports is the number that have been read.
	reports int
	starts  []start
	// ended has the instant of each run that ended, and whether it ended under a stack's name.
	ended map[time.Time]bool
}

// start is held back to the end, because a wrapper may give its run another stack's name.
type start struct {
	stackID
	began time.Time
}

// NewReader takes the time on the clock.
func NewReader(now time.Time) *Reader {
	return &Reader{fleet: Fleet{byID: map[stackID]*stack{}, now: now}, ended: map[time.Time]bool{}}
}

// Read adds the lines of a report.
func (r *Reader) Read(name string, lines io.Reader) error {
	isEmpty := true
	var tooLate error
	r.reports++
	err := report.Read(name, lines, func(number int, line report.Line) {
		isEmpty = false
		id := idOf(line)
		if line.Run != nil && line.Run.After(r.fleet.now.Add(time.Hour)) && tooLate == nil {
			tooLate = fmt.Errorf("%s:%d: the run of %s is dated %s, which is still to come, so it would outrank every later run. "+
				"Put the clock right, and record the stack in a new report", name, number, id.label(), instant(*line.Run))
		}
		if s := r.take(id, line); s != nil && s.obstacle == nil {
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

// take returns the stack of a line that a provider wrote, if that line counts.
func (r *Reader) take(id stackID, line report.Line) *stack {
	if line.Rule == nil && line.Type == report.StartType {
		r.starts = append(r.starts, start{id, line.Run.UTC()})
		return nil
	}
	s := r.fleet.stackOf(id)
	switch counts := s.admits(line.Run); {
	case line.Rule == nil && line.Type == report.RunType:
		r.ended[line.Run.UTC()] = r.ended[line.Run.UTC()] || s.name != ""
		if counts {
			s.end(*line.Succeeded)
		}
	case counts:
		s.add(line, r.reports)
		return s
	}
	return nil
}

func idOf(line report.Line) stackID {
	if line.Stack == nil || text.IsBlank(*line.Stack) {
		return stackID{directory: line.Directory}
	}
	return stackID{name: *line.Stack}
}

func (f *Fleet) stackOf(id stackID) *stack {
	if f.byID[id] == nil {
		f.byID[id] = &stack{stackID: id}
		f.stacks = append(f.stacks, f.byID[id])
	}
	return f.byID[id]
}

// Fleet returns what has been read.
func (r *Reader) Fleet() *Fleet {
	f := r.fleet
	for _, s := range r.starts {
		if _, hasEnded := r.ended[s.began]; !hasEnded {
			f.stackOf(s.stackID).admits(new(s.began))
		}
	}
	// If a run ended under a stack's name, its lines that have none come from a provider that is too old to know the policy.
	isSkipped := func(s *stack) bool { return s.name == "" && s.began != nil && r.ended[s.began.UTC()] }
	f.stacks = slices.DeleteFunc(f.stacks, isSkipped)
	maps.DeleteFunc(f.byID, func(_ stackID, s *stack) bool { return isSkipped(s) })
	return &f
}
