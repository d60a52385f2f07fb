package command

// Each test has a folder of its own, and runs each command there as a process, so that the tests can run in parallel.

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/report"
	"terraform-provider-validation/validation/internal/testkit"
)

var today = time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)

const asCommand = "TEST_AS_COMMAND"

// TestMain is also the binary that the tests run, with its clock stopped.
func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		os.Exit(run(os.Args[1:], os.Getenv("VALIDATION_POLICY"), today, os.Stdin, os.Stdout, os.Stderr))
	}
	m.Run()
}

var in, setting, waiving = testkit.In, testkit.Setting, testkit.Waiving

type sandbox struct {
	t   *testing.T
	dir string
	// env has the commands' variables, apart from PATH and PWD.
	env []string
	// partial turns the full report off.
	partial bool
	stdin   string
	// runs is the number of plans recorded so far. Each begins a nanosecond after the one before.
	runs int
}

func newSandbox(t *testing.T) *sandbox { return &sandbox{t: t, dir: t.TempDir()} }

// path does not clean the name, which may lead through a link.
func (f *sandbox) path(name string) string { return f.dir + string(filepath.Separator) + name }

// glob returns names within the sandbox.
func (f *sandbox) glob(pattern string) []string {
	names, err := fs.Glob(os.DirFS(f.dir), pattern)
	f.must(err)
	return names
}

func (f *sandbox) write(name, content string) {
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o700))
	f.must(os.WriteFile(f.path(name), []byte(content), 0o600))
}

func (f *sandbox) read(name string) string {
	content, err := os.ReadFile(f.path(name))
	f.must(err)
	return string(content)
}

func (f *sandbox) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// plan adds a stack's lines to report.jsonl. The policy, if any, is the path or the text of VALIDATION_POLICY.
func (f *sandbox) plan(own policy.Stack, central string, rules ...string) {
	f.planInto("report.jsonl", own, central, rules...)
}

// These are the ways in which a recorded plan ends. One that a rule fails does not succeed either.
const succeeds, dies = true, false

// record is plan under the record command.
func (f *sandbox) record(ending bool, own policy.Stack, central string, rules ...string) {
	f.write(".own.jsonl", "")
	f.planInto(".own.jsonl", own, central, rules...)
	lines := f.read(".own.jsonl")
	f.recordLines(ending && !strings.Contains(lines, `"outcome":"error"`), own.Name, lines)
}

func (f *sandbox) recordLines(succeeded bool, stack, lines string) {
	f.runs++
	run := report.Run{Began: today.Add(time.Duration(f.runs)), Stack: stack, Directory: "/srv", Succeeded: succeeded}
	r := &report.Report{Path: f.path("report.jsonl"), Now: time.Now}
	f.must(r.StartRun(run))
	f.must(r.EndRun(run, []byte(lines)))
}

// moveReport starts a new report.jsonl.
func (f *sandbox) moveReport(name string) { f.must(os.Rename(f.path("report.jsonl"), f.path(name))) }

func (f *sandbox) planInto(name string, own policy.Stack, central string, rules ...string) {
	if own.Now = today; central != "" {
		if !policyfile.IsInline(central) {
			central = f.path(central)
		}
		loaded, err := policyfile.Load(central)
		if f.must(err); len(loaded.At(policyfile.Fault)) > 0 {
			f.t.Fatal(loaded.Problems)
		}
		own.Policy = loaded.Policy
	}
	f.must(testkit.Plan(f.path(name), !f.partial, own, rules...))
}

// command splits a command line at its spaces, and adds the other arguments as they are.
func (f *sandbox) command(line string, more ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], append(strings.Fields(line), more...)...)
	cmd.Dir, cmd.Stdin = f.dir, strings.NewReader(f.stdin)
	cmd.Env = append([]string{asCommand + "=1", "PATH=" + os.Getenv("PATH"), "PWD=" + f.dir}, f.env...)
	return cmd
}

func (f *sandbox) run(line string, more ...string) output {
	var stdout, stderr strings.Builder
	cmd := f.command(line, more...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		f.t.Fatal(err)
	}
	return output{f.t, cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

type output struct {
	t              *testing.T
	status         int
	stdout, stderr string
}

func (o output) require(ok bool, format string, args ...any) output {
	o.t.Helper()
	if !ok {
		o.t.Logf("status %d, standard output:\n%.4000s\nstandard error:\n%.4000s", o.status, o.stdout, o.stderr)
		o.t.Fatalf(format, args...)
	}
	return o
}

func (o output) exits(status int) output {
	o.t.Helper()
	return o.require(o.status == status, "want status %d", status)
}

func contains(whole, part string) bool {
	return strings.Contains(strings.Join(strings.Fields(whole), " "), part)
}

func (o output) prints(texts ...string) output {
	o.t.Helper()
	for _, text := range texts {
		o.require(contains(o.stdout, text), "want %q on standard output", text)
	}
	return o
}

func (o output) remarks(texts ...string) output {
	o.t.Helper()
	for _, text := range texts {
		o.require(contains(o.stderr, text), "want %q on standard error", text)
	}
	return o
}

// omits looks at both streams.
func (o output) omits(texts ...string) output {
	o.t.Helper()
	for _, text := range texts {
		o.require(!contains(o.stdout+o.stderr, text), "want no %q", text)
	}
	return o
}

// finds asserts the JSON findings of some kinds, each as its fields that are not null, in any order.
func (o output) finds(kinds string, want ...string) output {
	o.t.Helper()
	var got []string
	for line := range strings.Lines(o.stdout) {
		var fields map[string]json.RawMessage
		o.require(json.Unmarshal([]byte(line), &fields) == nil && len(fields) == 11, "want eleven fields in %s", line)
		var values []string
		for name := range strings.FieldsSeq("finding stack rule outcome expires reason contact source fails_from count") {
			value := string(fields[name])
			if name != "count" {
				o.require(json.Unmarshal(fields[name], &value) == nil, "want a text or null for %s", name)
			}
			if value != "null" {
				values = append(values, strings.TrimSuffix(value, "T00:00:00Z"))
			}
		}
		if slices.Contains(strings.Fields(kinds), values[0]) {
			got = append(got, strings.Join(values, " "))
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	return o.require(slices.Equal(got, want), "got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
}
