package e2e

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// command runs one of the binary's commands.
func (w *workspace) command(args ...string) result {
	w.t.Helper()
	return w.exec(exec.Command(binary("validation"), args...))
}

type finding struct{ Finding, Stack, Rule, Outcome, Source string }

// line is that of the finding's item.
func (f finding) line(t testing.TB) int {
	line, err := strconv.Atoi(f.Source[strings.LastIndex(f.Source, ":")+1:])
	must(t, err)
	return line
}

// findings runs a command in the format json. The result has only its standard error.
func (w *workspace) findings(command string) (found []finding, r result) {
	w.t.Helper()
	r = w.shell("terraform-provider-validation " + command + " --format json >findings")
	for line := range strings.Lines(readFile(w.t, w.dir, "findings")) {
		var f finding
		must(w.t, json.Unmarshal([]byte(line), &f))
		found = append(found, f)
	}
	return found, r
}

// finds asserts a command's findings, each as its kind, stack and rule, in sorted order.
func (w *workspace) finds(command string, want ...string) {
	w.t.Helper()
	found, r := w.findings(command)
	var got []string
	for _, f := range found {
		got = append(got, unwrap(f.Finding+" "+f.Stack+" "+f.Rule))
	}
	slices.Sort(got)
	r.require(r.process.ExitCode() < 2 && slices.Equal(got, want), "got %q, want %q", got, want)
}
