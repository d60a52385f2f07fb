package report

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
)

// runLayout keeps every digit, so that the instants of runs also sort as text.
const runLayout = "2006-01-02T15:04:05.000000000Z"

// Run is one plan, as its parent saw it.
type Run struct {
	Began time.Time
	// Stack and Directory are for a plan whose lines name neither.
	Stack, Directory string
	Succeeded        bool
}

// runLine ends the lines of one stack's run.
type runLine struct {
	Time      time.Time `json:"time"`
	Directory string    `json:"directory"`
	Stack     *string   `json:"stack"`
	Type      string    `json:"type"`
	Run       string    `json:"run"`
	Succeeded bool      `json:"succeeded"`
}

var errDamaged = errors.New("the plan wrote a line that is damaged, as on a full disk, so it is recorded as one that failed")

// AddRun takes the report of one plan, and appends it in one write. It adds the
// field run to the text of each line, and so keeps the fields of a later provider.
func (r *Report) AddRun(run Run, lines []byte) (damage error) {
	type place struct{ Stack, Directory, Type string }
	var text bytes.Buffer
	var places []place
	began := run.Began.UTC().Format(runLayout)
	for line := range bytes.Lines(lines) {
		var p place
		switch line = bytes.TrimSpace(line); {
		case len(line) == 0:
			continue
		case json.Unmarshal(line, &p, json.MatchCaseInsensitiveNames(true)) != nil || p.Type == "":
			damage, run.Succeeded = errDamaged, false
			continue
		case p.Stack == "":
			run.Directory = p.Directory
		case !slices.ContainsFunc(places, func(other place) bool { return other.Stack == p.Stack }):
			places = append(places, p)
		}
		fmt.Fprintf(&text, "%s,\"run\":%q}\n", line[:len(line)-1], began)
	}
	if places == nil {
		places = []place{{Stack: run.Stack, Directory: run.Directory}}
	}
	for _, p := range places {
		if err := encode(&text, runLine{r.now(), p.Directory, OrNull(p.Stack), RunType, began, run.Succeeded}); err != nil {
			return err
		}
	}
	return errors.Join(r.append(text.Bytes()), damage)
}
