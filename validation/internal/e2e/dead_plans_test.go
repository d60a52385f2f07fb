package e2e

// These tests hold the advice to delete an item against what a real CLI then does, in fleets where some plans die.

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mortalStack has the rules a@0 to a@3, each in a check that depends on the one before. A plan that dies at
// one of them therefore judges only the earlier ones. The CLI puts a@4 off until apply, and a@5 does not exist.
func mortalStack() string {
	config := []byte(`
		variable "rules" { type = list(string) }
		variable "dies_at" {}
		resource "fixture_thing" "first" { count = 1 }
		data "validation_warning" "put_off" {
		  condition = fixture_thing.first[0].output != ""
		  summary   = "Put off"
		  code      = "a@4"
		}`)
	for i := range 4 {
		config = fmt.Appendf(config, `
			resource "validation_rules" "r%d" {
			  warning {
			    condition = var.rules[%[1]d] == "late" ? fixture_thing.first[0].output != "" : var.rules[%[1]d] == "true"
			    summary   = ["Rule"][var.dies_at == "%[1]d" ? 1 : 0]
			    code      = "a@%[1]d"
			  }
			  depends_on = [%s]
			}`, i, map[bool]string{true: fmt.Sprint("validation_rules.r", i-1)}[i > 0])
	}
	return string(config)
}

// mortalFleet is some stacks that have had two nights of plans.
type mortalFleet struct {
	*workspace
	// rules has each stack's conditions of today: true, false or late.
	rules map[string][]string
	// whole has the stacks whose latest plan succeeded.
	whole   map[string]bool
	reports []string
}

func (w *workspace) recordStack(stack string, rules []string, diesAt string) result {
	w.t.Helper()
	return w.record(stack, `rules=["`+strings.Join(rules, `","`)+`"]`, "dies_at="+diesAt)
}

// newMortalFleet gives each item of the policy a line of its own, and lists the reports in random order.
func newMortalFleet(t *testing.T, d dice) mortalFleet {
	f := mortalFleet{workspace: newWorkspace(t, every[len(every)-1]), rules: map[string][]string{}, whole: map[string]bool{}}
	f.init(mortalStack())
	stacks := []string{"s0/prod", "s1/dev", "s2/prod", "s3/dev"}
	item := func(rule, stack string) string {
		return fmt.Sprintf("- {rule: %q, stack: %q, reason: Why, expires: 2999-01-01}\n", rule, stack)
	}
	policy := []string{"enforce: [a]\nwaivers:\n", item("a@"+d.pick("0", "1", "2", "3"), d.pick("*/prod", "*/dev")), "baseline:\n"}
	for _, stack := range stacks {
		for i := range 6 {
			if d.IntN(8) > 0 {
				policy = append(policy, item(fmt.Sprint("a@", i), stack))
			}
		}
	}
	f.workspace = f.underPolicy(strings.Join(policy, ""))
	for night := range 2 {
		doomed := d.pick(stacks...)
		for _, stack := range stacks {
			f.rules[stack] = nil
			for range 4 {
				f.rules[stack] = append(f.rules[stack], d.pick("true", "true", "false", "false", "late"))
			}
			diesAt := "-"
			if stack == doomed || d.IntN(6) == 0 {
				diesAt = d.pick("0", "1", "2")
			}
			f.whole[stack] = f.recordStack(stack, f.rules[stack], diesAt).process.ExitCode() == 2
			name := fmt.Sprint(night, stack[:2], ".jsonl")
			must(t, os.Rename(filepath.Join(f.dir, "report.jsonl"), filepath.Join(f.dir, name)))
			f.reports = append(f.reports, name)
		}
	}
	d.Shuffle(len(f.reports), func(i, j int) { f.reports[i], f.reports[j] = f.reports[j], f.reports[i] })
	return f
}

// outcomesToday plans each stack with no error of the CLI's own, and lists the outcome of each rule.
func (f mortalFleet) outcomesToday() (outcomes []string) {
	must(f.t, os.RemoveAll(filepath.Join(f.dir, "report.jsonl")))
	for stack, rules := range f.rules {
		f.recordStack(stack, rules, "-")
	}
	for _, line := range f.report() {
		if line.Outcome != "" {
			outcomes = append(outcomes, line.Stack+" "+line.Code+" "+line.Outcome)
		}
	}
	return slices.Sorted(slices.Values(outcomes))
}

func eachMortalFleet(t *testing.T, test func(mortalFleet)) {
	if *newestDone {
		t.Skip("no CLI changes what the commands advise, and the newest has run this")
	}
	t.Parallel()
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint("seed-", seed), func(t *testing.T) {
			t.Parallel()
			test(newMortalFleet(t, dice{rand.New(rand.NewPCG(seed, 1))}))
		})
	}
}

func TestDeletingWhatAuditCallsUnneededChangesNoOutcome(t *testing.T) {
	eachMortalFleet(t, func(f mortalFleet) {
		before, lines := f.outcomesToday(), strings.SplitAfter(readFile(f.t, f.dir, "policy.yaml"), "\n")
		found, r := f.findings("audit " + strings.Join(f.reports, " "))
		kinds := map[string]int{}
		for _, finding := range found {
			if kinds[finding.Finding]++; finding.Finding == "unneeded" {
				lines[finding.line(f.t)-1] = ""
			}
			r.require(finding.Finding != "incomplete" || !f.whole[finding.Stack], "%s is whole", finding.Stack)
		}
		r.require(kinds["unneeded"] > 0 && kinds["incomplete"] > 0, "want a seed with a dead plan and an item to delete, got %v", kinds)
		f.write("policy.yaml", strings.Join(lines, ""))
		after := f.outcomesToday()
		r.require(slices.Equal(before, after), "the outcomes were\n%q\nand are\n%q", before, after)
	})
}

func TestPruneIsSafeAndComplete(t *testing.T) {
	eachMortalFleet(t, func(f mortalFleet) {
		before, policy := f.outcomesToday(), readFile(f.t, f.dir, "policy.yaml")
		var want, pruned []string
		for stack, rules := range f.rules {
			for i, condition := range rules {
				if f.whole[stack] && condition == "false" && strings.Contains(policy, fmt.Sprintf(`"a@%d", stack: %q`, i, stack)) {
					want = append(want, fmt.Sprint(stack, " a@", i))
				}
			}
		}
		found, r := f.findings("prune " + strings.Join(f.reports, " "))
		gone := 0
		for _, finding := range found {
			if finding.Finding == "pruned" {
				pruned = append(pruned, finding.Stack+" "+finding.Rule)
			} else if finding.Rule == "a@4" {
				gone++
			}
		}
		slices.Sort(want)
		slices.Sort(pruned)
		r.succeeds().require(slices.Equal(pruned, want), "pruned %q, want %q", pruned, want)
		r.require(len(want) > 0 && gone > 0, "want a seed with an item to prune, and one for the data source")
		after := f.outcomesToday()
		r.require(slices.Equal(before, after), "the outcomes were\n%q\nand are\n%q", before, after)

		for _, violation := range pruned {
			stack, code, _ := strings.Cut(violation, " ")
			rules := []string{"false", "false", "false", "false"}
			rules[code[2]-'0'] = "true"
			if !strings.Contains(policy, fmt.Sprintf(`%q, stack: "*%s"`, code, stack[2:])) { // The fleet's one waiver may cover it.
				f.recordStack(stack, rules, "-").fails("Rule (" + code + ")")
			}
		}
	})
}
