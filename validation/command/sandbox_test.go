package command

// The tests make their reports with the provider's own writer, in a folder of their own.

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/report"
)

var today = time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)

type sandbox struct {
	t *testing.T
	// partial turns the full report off.
	partial bool
	stdin   string
	// runs is the number of plans recorded so far. Each begins a nanosecond after the one before.
	runs int
}

func newSandbox(t *testing.T) *sandbox {
	t.Chdir(t.TempDir())
	return &sandbox{t: t}
}

func (f *sandbox) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *sandbox) write(name, content string) {
	f.must(os.MkdirAll(filepath.Dir(name), 0o700))
	f.must(os.WriteFile(name, []byte(content), 0o600))
}

func (f *sandbox) read(name string) string {
	content, err := os.ReadFile(name)
	f.must(err)
	return string(content)
}

// ruleFrom reads "KIND CODE". The kind is error or warning for a true rule, and else false or
// late. The code - is none and the code ? is unknown. The summary is the whole text, but
// the kind nameless is a true warning whose summary is unknown.
func ruleFrom(text string) check.Rule {
	kind, code, _ := strings.Cut(text, " ")
	rule := check.Rule{Severity: check.Warning, Condition: check.Of(kind != "false"), Summary: check.Of(text), Code: check.Of(code)}
	switch kind {
	case "error":
		rule.Severity = check.Error
	case "nameless":
		rule.Summary = check.Value[string]{Is: check.Unknown}
	case "late":
		rule.Condition = check.Value[bool]{Is: check.Unknown}
	}
	switch code {
	case "-":
		rule.Code = check.Value[string]{}
	case "?":
		rule.Code = check.Value[string]{Is: check.Unknown}
	}
	return rule
}

// plan adds a stack's lines to report.jsonl. The policy, if any, is the path or the text of VALIDATION_POLICY.
func (f *sandbox) plan(own check.Policy, policy string, rules ...string) {
	f.planInto("report.jsonl", own, policy, rules...)
}

// These are the ways in which a recorded plan ends. One that a rule fails does not succeed either.
const succeeds, dies = true, false

// record is plan under the record command.
func (f *sandbox) record(ending bool, own check.Policy, policy string, rules ...string) {
	f.write(".own.jsonl", "")
	f.planInto(".own.jsonl", own, policy, rules...)
	lines := f.read(".own.jsonl")
	f.recordLines(ending && !strings.Contains(lines, `"outcome":"error"`), own.Stack, lines)
}

func (f *sandbox) recordLines(succeeded bool, stack, lines string) {
	f.runs++
	run := report.Run{Began: today.Add(time.Duration(f.runs)), Stack: stack, Directory: "/srv", Succeeded: succeeded}
	f.must((&report.Report{Path: "report.jsonl", Now: time.Now}).AddRun(run, []byte(lines)))
}

// moveReport starts a new report.jsonl.
func (f *sandbox) moveReport(name string) { f.must(os.Rename("report.jsonl", name)) }

func (f *sandbox) planInto(path string, own check.Policy, policy string, rules ...string) {
	if own.Now = today; policy != "" {
		loaded, err := policyfile.Load(policy)
		if f.must(err); len(loaded.At(policyfile.Fault)) > 0 {
			f.t.Fatal(loaded.Problems)
		}
		own.File = loaded.File
	}
	r := &report.Report{Path: path, Full: !f.partial, Now: func() time.Time { return today }}
	if f.must(r.Open()); r.Full {
		f.must(r.AddPatterns(&own))
	}
	var config check.Config
	for _, text := range rules {
		config.Rules = append(config.Rules, ruleFrom(text))
	}
	verdicts, _ := own.Judge(config, check.ResourcePlan)
	f.must(r.AddRules("validation_rules", verdicts, &own))
}

func in(stack string) check.Policy { return check.Policy{Stack: stack} }

func setting(p check.Policy, role check.Role, name string, texts ...string) check.Policy {
	list := check.List{Name: name}
	for _, text := range texts {
		pattern, _ := check.ParsePattern(text)
		list.Patterns = append(list.Patterns, pattern)
	}
	p.Settings[role] = list
	return p
}

func waiving(p check.Policy, rule, expires string) check.Policy {
	w, _ := check.ParseWaiver(check.WaiverBlock{Rule: check.Of(rule), Reason: check.Of("Ours"), Expires: check.Of(expires)})
	p.Waivers = append(slices.Clone(p.Waivers), &w)
	return p
}

type output struct {
	t              *testing.T
	status         int
	stdout, stderr string
}

// run splits a command line at its spaces, and adds the other arguments as they are.
func (f *sandbox) run(line string, more ...string) output {
	var stdout, stderr strings.Builder
	status := run(append(strings.Fields(line), more...), "", today, strings.NewReader(f.stdin), &stdout, &stderr)
	return output{f.t, status, stdout.String(), stderr.String()}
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
		o.require(json.Unmarshal([]byte(line), &fields) == nil && len(fields) == 10, "want ten fields in %s", line)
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
