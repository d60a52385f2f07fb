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
	fleet Fleet
	// reports is the number that have been read.
	reports int
	starts  []start
	// endedAs has the stacks under which each run ended, by the run's instant.
	endedAs map[time.Time][]*stack
}

// start is held back to the end, because a wrapper may give its run another stack's name.
type start struct {
	stackID
	began time.Time
}

// NewReader takes the time on the clock.
func NewReader(now time.Time) *Reader {
	return &Reader{fleet: Fleet{byID: map[stackID]*stack{}, now: now}, endedAs: map[time.Time][]*stack{}}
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
		r.endedAs[line.Run.UTC()] = append(r.endedAs[line.Run.UTC()], s)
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
	ended, endedRenamed := r.matchEnds()
	// renamed has the stacks that a wrapper has made of the runs which started as another.
	renamed := map[stackID][]*stack{}
	for _, start := range r.starts {
		if others := endedRenamed[start.began]; others != nil {
			renamed[start.stackID] = append(renamed[start.stackID], others...)
		} else if !ended[start] {
			f.stackOf(start.stackID).admits(new(start.began))
		}
	}
	for _, s := range f.stacks {
		// A run that stopped before the wrapper's name could show may be a run of any of those stacks.
		isAnothers := s.isIncomplete() && !s.hasLines() && renamed[s.stackID] != nil
		if isAnothers {
			for _, named := range renamed[s.stackID] {
				named.admits(s.began)
			}
		}
		if isAnothers && s.name == "" || r.isOfAnOldProvider(s) {
			delete(f.byID, s.stackID)
		}
	}
	f.stacks = slices.DeleteFunc(f.stacks, func(s *stack) bool { return f.byID[s.stackID] == nil })
	return &f
}

// matchEnds returns the starts that ended under their own name, and by instant the stacks that ended with no start
// of their own. Two stacks can start at one instant, so the end of one says nothing of the other.
func (r *Reader) matchEnds() (ended map[start]bool, endedRenamed map[time.Time][]*stack) {
	ended, endedRenamed = map[start]bool{}, map[time.Time][]*stack{}
	for _, start := range r.starts {
		ended[start] = false
	}
	for began, stacks := range r.endedAs {
		for _, s := range stacks {
			if _, hasStarted := ended[start{s.stackID, began}]; hasStarted {
				ended[start{s.stackID, began}] = true
			} else {
				endedRenamed[began] = append(endedRenamed[began], s)
			}
		}
	}
	return ended, endedRenamed
}

// isOfAnOldProvider reports whether these are the lines with no name in a run that ended under a stack's name.
func (r *Reader) isOfAnOldProvider(s *stack) bool {
	hasName := func(other *stack) bool { return other.name != "" }
	return s.name == "" && s.began != nil && slices.ContainsFunc(r.endedAs[s.began.UTC()], hasName)
}
