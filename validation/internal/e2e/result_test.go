package e2e

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
)

// result is one run of a CLI. Its assertions chain, and stop the test on failure.
type result struct {
	w       *workspace
	line    []string
	process *os.ProcessState
	output  string
}

var headlinePattern = regexp.MustCompile(`(?m)^(Error|Warning): (.*)$`)

func (r result) require(ok bool, format string, args ...any) result {
	r.w.t.Helper()
	if !ok {
		r.w.t.Logf("%s %s exited with %d:\n%.8000s", r.w.cli, strings.Join(r.line, " "), r.process.ExitCode(), r.output)
		r.w.t.Fatalf(format, args...)
	}
	return r
}

func (r result) headlines(severity string) []string {
	var found []string
	for _, match := range headlinePattern.FindAllStringSubmatch(r.output, -1) {
		// 0.12 says this of any required_providers block with a source.
		if match[1] == severity && !strings.HasPrefix(match[2], "Provider source not supported") {
			found = append(found, match[2])
		}
	}
	return found
}

func (r result) succeeds() result {
	r.w.t.Helper()
	status := r.process.ExitCode()
	return r.require(status == 0 || status == 2 && r.line[0] == "plan", "want success")
}

func (r result) plansNothing() result {
	r.w.t.Helper()
	return r.require(r.process.ExitCode() == 0, "want a plan with no changes")
}

// fails asserts exit status 1 and exactly these errors, in order.
func (r result) fails(headlines ...string) result {
	r.w.t.Helper()
	return r.require(r.process.ExitCode() == 1 && slices.Equal(r.headlines("Error"), headlines), "want the errors %q", headlines)
}

// failsInAnyOrder is fails for errors from different validators, which run at the same time.
func (r result) failsInAnyOrder(headlines ...string) result {
	r.w.t.Helper()
	got := slices.Sorted(slices.Values(r.headlines("Error")))
	return r.require(r.process.ExitCode() == 1 && slices.Equal(got, slices.Sorted(slices.Values(headlines))), "want the errors %q", headlines)
}

// failsWithOneOf is fails for one error of the CLI's own, which its versions word differently.
func (r result) failsWithOneOf(headlines ...string) result {
	r.w.t.Helper()
	got := r.headlines("Error")
	return r.require(r.process.ExitCode() == 1 && len(got) == 1 && slices.Contains(headlines, got[0]), "want one of the errors %q", headlines)
}

// warns asserts exactly these warnings. One may show twice, since an apply
// prints its plan first.
func (r result) warns(headlines ...string) result {
	r.w.t.Helper()
	got := slices.Compact(slices.Sorted(slices.Values(r.headlines("Warning"))))
	return r.require(slices.Equal(got, slices.Sorted(slices.Values(headlines))), "want the warnings %q", headlines)
}

// fires asserts exactly these errors, or success with exactly these warnings.
func (r result) fires(level string, headlines ...string) result {
	r.w.t.Helper()
	if level == "error" {
		return r.fails(headlines...)
	}
	return r.succeeds().warns(headlines...)
}

// warnsAtPlan is warns for warnings raised by a plan, which old CLIs drop.
func (r result) warnsAtPlan(headlines ...string) result {
	r.w.t.Helper()
	if !r.w.showsPlanWarnings() {
		return r.warns()
	}
	return r.warns(headlines...)
}

// says looks only from the first diagnostic on, since the plan above it repeats
// the configured text.
func (r result) says(texts ...string) result {
	r.w.t.Helper()
	start := headlinePattern.FindStringIndex(r.output)
	r.require(start != nil, "want a diagnostic")
	r.output = r.output[start[0]:]
	return r.prints(texts...)
}

// prints ignores how the CLI wrapped and indented the text.
func (r result) prints(texts ...string) result {
	r.w.t.Helper()
	for _, text := range texts {
		r.require(strings.Contains(unwrap(r.output), unwrap(text)), "want the text %q", text)
	}
	return r
}

func (r result) omits(texts ...string) result {
	r.w.t.Helper()
	for _, text := range texts {
		r.require(!strings.Contains(unwrap(r.output), text), "want no %q", text)
	}
	return r
}

func unwrap(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\n' }), " ")
}

// addresses lists, sorted, the instance of each diagnostic in -json output.
func (r result) addresses(severity string) []string {
	r.w.t.Helper()
	var found []string
	for line := range strings.Lines(r.output) {
		var entry struct {
			Diagnostic struct{ Severity, Address string }
		}
		r.require(json.Unmarshal([]byte(line), &entry) == nil, "want JSON, got %s", line)
		if entry.Diagnostic.Severity == severity {
			found = append(found, entry.Diagnostic.Address)
		}
	}
	return slices.Sorted(slices.Values(found))
}

// names asserts one diagnostic of this severity for each address in -json output, and no other.
func (r result) names(severity string, addresses ...string) result {
	r.w.t.Helper()
	got := r.addresses(severity)
	return r.require(slices.Equal(got, slices.Sorted(slices.Values(addresses))), "got a %s for %q, want %q", severity, got, addresses)
}
