package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

type reportLine struct {
	Time                                              time.Time
	Directory, Type, Code, Severity, Outcome, Setting string
	Stack, Summary, Pattern, Reason, Expires          string
	Quiet                                             bool
	Matches                                           []struct{ Setting, Pattern string }
}

func readReport(t testing.TB, path string) []reportLine {
	t.Helper()
	var lines []reportLine
	for text := range strings.Lines(readFile(t, path)) {
		var line reportLine
		must(t, json.Unmarshal([]byte(text), &line))
		lines = append(lines, line)
	}
	return lines
}

// report reads the workspace's report.jsonl.
func (w *workspace) report() []reportLine {
	return readReport(w.t, filepath.Join(w.dir, "report.jsonl"))
}

func TestAnAuditFindsEveryTrueRuleAndWhatDecidedIt(t *testing.T) {
	ends.allModes(t, service, func(w *workspace, _ string) {
		w.setPolicy(`ignore_warnings = ["legacy.*", "security.*"]` + "\n" + `waive_errors = ["svc.spot"]`)
		audited := w.with("VALIDATION_REPORT=report.jsonl", "VALIDATION_PROMOTE_WARNINGS=svc.deprecated.*", enforceSecurity)
		audited.plan("fire=Spot,Public,Size,Logs,Name,TLS").fails("Public (security.public)", "TLS (security.tls)", "Size (svc.deprecated.size)")
		var got []string
		for _, line := range w.report() {
			got = append(got, fmt.Sprintln(line.Code, line.Type, line.Severity, line.Outcome, line.Setting))
		}
		slices.Sort(got)
		if want := []string{
			"legacy.name validation_warnings warning ignored ignore_warnings\n",
			"security.public validation_errors error error \n",
			"security.tls validation_warnings warning error VALIDATION_ENFORCE\n",
			"svc.deprecated.size validation_warnings warning error VALIDATION_PROMOTE_WARNINGS\n",
			"svc.logs validation_warnings warning warning \n",
			"svc.spot validation_errors error warning waive_errors\n",
		}; !slices.Equal(got, want) {
			w.t.Fatalf("the report has\n%s", got)
		}
	})
}

func TestTheFullReportHasWhatPassedAndWhatMatchedNothing(t *testing.T) {
	ends.allModes(t, buckets, func(w *workspace, _ string) {
		w.setPolicy(waiver("*@www", `"2999/1/2"`))
		w = w.with("VALIDATION_REPORT_ALL=true")
		w.plan().fails("No file for the full report")
		w.with("VALIDATION_REPORT=report.jsonl", "VALIDATION_ENFORCE=securty.*").plan().succeeds()
		var got []string
		for _, line := range w.report() {
			got = append(got, unwrap(fmt.Sprintln(line.Type, line.Code, line.Outcome, line.Setting, line.Pattern, line.Reason, line.Expires, line.Matches)))
		}
		if want := []string{
			"pattern VALIDATION_ENFORCE securty.* []",
			"pattern waiver *@www The [red] site 2999-01-02T00:00:00Z []",
			"validation_errors bucket.public@Zürich Süd passed []",
			"validation_errors bucket.public@logs passed []",
			"validation_errors bucket.public@s3:* passed []",
			"validation_errors bucket.public@s3:Get passed []",
			"validation_errors bucket.public@www warning waiver The [red] site 2999-01-02T00:00:00Z [{waiver *@www}]",
		}; !slices.Equal(slices.Compact(slices.Sorted(slices.Values(got))), want) {
			w.t.Fatalf("the report has\n%s", strings.Join(got, "\n"))
		}
	})
}

func TestTwoStacksThatPlanAtOnceLeaveAWholeLineForEveryWarning(t *testing.T) {
	ends.bothModes(t, `
		MODE "validation_warning" "x" {
		  count       = 30
		  store_rules = false
		  condition   = true
		  summary     = "Old"
		  details     = format("%70000d", count.index)
		  code        = "n${count.index}"
		}`, func(w *workspace, _ string) {
		path := filepath.Join(w.t.TempDir(), "report.jsonl")
		other := newWorkspace(w.t, w.cli)
		other.init(readFile(w.t, w.dir, "main.tf"))
		results := make([]result, 2)
		var plans sync.WaitGroup
		for i, stack := range []*workspace{w, other} {
			plans.Go(func() { results[i] = stack.with("VALIDATION_REPORT=" + path).plan("-compact-warnings") })
		}
		plans.Wait()
		results[0].succeeds()
		results[1].succeeds()

		lines, rules := readReport(w.t, path), map[string]bool{}
		for _, line := range lines {
			rules[line.Directory+line.Code] = true
		}
		if len(rules) != 60 || w.refreshesInsideThePlan() && len(lines) != 60 {
			w.t.Fatalf("the report has %d lines about %d rules", len(lines), len(rules))
		}
	})
}

func TestAReportThatCannotBeWrittenFailsTheRunThoughNothingFires(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.setPolicy("")
		w.init(`resource "validation_errors" "x" {}`)
		w.with(lenient, "VALIDATION_REPORT=missing/report.jsonl").plan().fails("Cannot write the report").
			says("VALIDATION_REPORT", "missing/report.jsonl", "no such file or directory")
	})
}
