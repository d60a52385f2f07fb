package report

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"terraform-provider-validation/validation/internal/policy"
)

type Run struct {
	Began time.Time
	// Stack and Directory are for a plan whose lines name neither.
	Stack, Directory string
	Succeeded        bool
}

// instant keeps every digit, so that the instants of runs also sort as text.
func (run Run) instant() string { return run.Began.UTC().Format("2006-01-02T15:04:05.000000000Z") }

type runLine struct {
	Time      time.Time `json:"time"`
	Directory string    `json:"directory"`
	Stack     *string   `json:"stack"`
	Type      string    `json:"type"`
	Run       string    `json:"run"`
	Succeeded *bool     `json:"succeeded,omitzero"`
}

// planLine is a line that a provider of any version wrote, as far as record must look into it.
// A jsontext.Value is empty for a field that the line lacks.
type planLine struct {
	Time           jsontext.Value `json:"time,omitzero"`
	Directory      string         `json:"directory"`
	Stack          *string        `json:"stack"`
	Type           string         `json:"type"`
	Run            string         `json:"run"`
	Code           jsontext.Value `json:"code,omitzero"`
	Summary        jsontext.Value `json:"summary,omitzero"`
	SummaryUnknown *bool          `json:"summary_unknown,omitzero"`
	Details        jsontext.Value `json:"details,omitzero"`
	Outcome        policy.Outcome `json:"outcome,omitzero"`
	Others         jsontext.Value `json:",embed"` //nolint:staticcheck // It does not know the options of this library.
}

// withhold takes out the details, which no command reads, and the summary of a rule that did not fire.
// The provider withholds that summary itself, but a stack may be on an earlier version.
func (l *planLine) withhold() {
	if l.Outcome == "" {
		return
	}
	null := jsontext.Value("null")
	l.Details = null
	if !l.Outcome.HasFired() && l.SummaryUnknown == nil {
		l.Summary, l.SummaryUnknown = null, new(l.Summary.Kind() == 'n')
	}
}

// StartRun is for before the plan. If nothing follows, the commands know that the plan never ended.
func (r *Report) StartRun(run Run) error {
	return write(r, runLine{r.now(), run.Directory, OrNull(run.Stack), StartType, run.instant(), nil})
}

var errDamaged = errors.New(
	"the plan wrote a line that is damaged, as on a full disk, so it is recorded as one that failed")

// EndRun takes the report of one plan, and appends it in one write, with a last line for each stack that it names.
func (r *Report) EndRun(run Run, lines []byte) (damage error) {
	var buffer bytes.Buffer
	var ends []runLine
	for written := range bytes.Lines(lines) {
		var line planLine
		switch {
		case len(bytes.TrimSpace(written)) == 0:
			continue
		case json.Unmarshal(written, &line) != nil || line.Type == "":
			damage, run.Succeeded = errDamaged, false
			continue
		case line.Stack == nil:
			run.Directory = line.Directory
		case !slices.ContainsFunc(ends, func(end runLine) bool { return *end.Stack == *line.Stack }):
			ends = append(ends, runLine{Stack: line.Stack, Directory: line.Directory})
		}
		line.Run = run.instant()
		line.withhold()
		if err := encode(&buffer, line); err != nil {
			return err
		}
	}
	if ends == nil {
		ends = []runLine{{Stack: OrNull(run.Stack), Directory: run.Directory}}
	}
	for _, end := range ends {
		line := runLine{r.now(), end.Directory, end.Stack, RunType, run.instant(), &run.Succeeded}
		if err := encode(&buffer, line); err != nil {
			return err
		}
	}
	return errors.Join(r.append(buffer.Bytes()), damage)
}
