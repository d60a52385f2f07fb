package fleet

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/report"
	"terraform-provider-validation/validation/internal/testkit"
)

var today = time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)

var trials = flag.Int("trials", 400, "the number of random changes for each property")

var in, setting, waiving = testkit.In, testkit.Setting, testkit.Waiving

// nights writes a report as the provider and record do.
type nights struct {
	t      *testing.T
	report *report.Report
	// runs is the number of plans recorded so far. Each begins a nanosecond after the one before.
	runs int
}

func newNights(t *testing.T) *nights {
	return &nights{t: t, report: &report.Report{Path: filepath.Join(t.TempDir(), "report"), Now: func() time.Time { return today }}}
}

func (n *nights) must(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

// dated takes an inline policy, or "" for none.
func (n *nights) dated(inline string) Dated {
	if inline == "" {
		return Dated{On: today}
	}
	loaded, err := policyfile.Load(inline)
	if n.must(err); len(loaded.At(policyfile.Fault)) > 0 {
		n.t.Fatal(loaded.Problems)
	}
	return Dated{Policy: loaded.Policy, On: today, IsGiven: true}
}

// record adds a run. One that a rule fails does not succeed.
func (n *nights) record(succeeds bool, stack policy.Stack, inline string, rules ...string) {
	own := filepath.Join(n.t.TempDir(), "own")
	stack.Policy, stack.Now = n.dated(inline).Policy, today
	n.must(testkit.Plan(own, true, stack, rules...))
	lines, err := os.ReadFile(own)
	n.must(err)
	n.runs++
	succeeds = succeeds && !strings.Contains(string(lines), `"outcome":"error"`)
	n.must(n.report.EndRun(report.Run{Began: today.Add(time.Duration(n.runs)), Stack: stack.Name, Succeeded: succeeds}, lines))
}

func (n *nights) fleet() *Fleet {
	lines, err := os.ReadFile(n.report.Path)
	n.must(err)
	reader := NewReader(today)
	n.must(reader.Read("report", strings.NewReader(string(lines))))
	return reader.Fleet()
}

type terms = findings.Terms

func row(stack, rule string, outcome policy.Outcome, t terms) findings.Finding {
	return findings.Finding{Stack: stack, Rule: rule, Outcome: outcome, Terms: &t}
}

// found is all the findings of a result.
type found map[*findings.Topic][]findings.Finding

// requireIn compares every field of every finding.
func (want found) requireIn(t *testing.T, result *findings.Result) {
	t.Helper()
	for _, topic := range result.Topics() {
		if difference := gocmp.Diff(want[topic], result.Of(topic)); difference != "" {
			t.Errorf("%v (-want +got):\n%s", *topic, difference)
		}
	}
	for topic := range want {
		if !slices.Contains(result.Topics(), topic) {
			t.Errorf("the result lacks %v", *topic)
		}
	}
}

// line is the place of an item of an inline policy.
func line(number int) string { return policy.Source{File: "VALIDATION_POLICY", Line: number}.Where() }
