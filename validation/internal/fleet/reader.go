package fleet

import (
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
	// endedWithName has the instants of the runs that ended under a stack's name.
	endedWithName map[time.Time]bool
}

// NewReader has read no report.
func NewReader() *Reader {
	return &Reader{fleet: Fleet{byID: map[stackID]*stack{}}, endedWithName: map[time.Time]bool{}}
}

// Read adds the lines of a report.
func (r *Reader) Read(name string, lines io.Reader) error {
	isEmpty := true
	r.reports++
	err := report.Read(name, lines, func(number int, line report.Line) {
		isEmpty = false
		s := r.stackOf(line)
		counts := s.admits(line.Run)
		switch {
		case line.Rule == nil && line.Type == report.RunType:
			if s.name != "" {
				r.endedWithName[line.Run.UTC()] = true
			}
			if counts {
				s.end(*line.Succeeded)
			}
		case counts:
			s.add(line, r.reports)
			if problem := s.problemWith(line); problem != "" && s.obstacle == nil {
				s.obstacle = fmt.Errorf("%s:%d: %s", name, number, problem)
			}
		}
	})
	if isEmpty {
		r.fleet.empty = append(r.fleet.empty, name)
	}
	return err
}

func (r *Reader) stackOf(line report.Line) *stack {
	id := stackID{directory: line.Directory}
	if line.Stack != nil && !text.IsBlank(*line.Stack) {
		id = stackID{name: *line.Stack}
	}
	f := &r.fleet
	if f.byID[id] == nil {
		f.byID[id] = &stack{stackID: id}
		f.stacks = append(f.stacks, f.byID[id])
	}
	return f.byID[id]
}

// Fleet returns what has been read. In a run that ended under a stack's name, it skips the
// lines that have none. They come from a provider that is too old to know the policy.
func (r *Reader) Fleet() *Fleet {
	f := r.fleet
	isSkipped := func(s *stack) bool { return s.name == "" && s.began != nil && r.endedWithName[s.began.UTC()] }
	f.stacks = slices.DeleteFunc(f.stacks, isSkipped)
	maps.DeleteFunc(f.byID, func(_ stackID, s *stack) bool { return isSkipped(s) })
	return &f
}
