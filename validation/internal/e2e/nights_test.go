package e2e

// This test follows all the commands' advice in random fleets that have had bad nights, and holds it against a real CLI.

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// The last rule has the code of the first, so a plan that stops between them shows only half of the truth.
var chainedCodes = []string{"a@0", "a@1", "b@2", "d", "a@0"}

// mortalStack has the chained codes, each in a validator that depends on the one before. A plan that dies or waits at one of them
// has judged only the earlier ones. Of the two data sources for a@put-off, one is false, and the CLI puts off the one that is true.
// It also puts off c@hidden, which is true, beside a resource whose c@shown is false and has the same summary.
func mortalStack() string {
	config := []byte(`
		variable "rules" { type = list(string) }
		variable "dies_at" { default = "-" }
		variable "waits_at" { default = "-" }
		resource "fixture_thing" "first" { input = "up" }
		data "validation_warning" "early" {
		  condition = false
		  summary   = "Early"
		  code      = "a@put-off"
		}
		data "validation_warning" "late" {
		  condition = fixture_thing.first.output != ""
		  summary   = "Put off"
		  code      = "a@put-off"
		}
		data "validation_warning" "hidden" {
		  condition = fixture_thing.first.output != ""
		  summary   = "Twin"
		  code      = "c@hidden"
		}
		resource "validation_warning" "shown" {
		  condition = false
		  summary   = "Twin"
		  code      = "c@shown"
		}`)
	for i, code := range chainedCodes {
		config = fmt.Appendf(config, `
			resource "validation_rules" "r%d" {
			  warning {
			    condition = var.rules[%[1]d] == "late" ? fixture_thing.first.output != "" : var.rules[%[1]d] == "true"
			    summary   = ["Rule"][var.dies_at == "%[1]d" ? 1 : 0]
			    details   = file(var.waits_at == "%[1]d" ? "pipe" : "versions.tf")
			    code      = %q
			  }
			  depends_on = [%s]
			}`, i, code, map[bool]string{true: fmt.Sprint("validation_rules.r", i-1)}[i > 0])
	}
	return string(config)
}

// mortalFleet is some stacks whose two nights of plans are in one report.
type mortalFleet struct {
	*workspace
	dice
	// rules has each stack's conditions of today: true, false or late.
	rules map[string][]string
	// whole has the stacks whose latest plan succeeded.
	whole map[string]bool
}

var mortalNames = []string{"s0/prod", "s1/dev", "s2/prod", "s3/dev", "s4/prod", "s5/dev"}

func item(rules, stacks []string) string {
	quoted := func(texts []string) string { return `["` + strings.Join(texts, `", "`) + `"]` }
	return fmt.Sprintf("- {rule: %s, stack: %s, reason: Why, expires: 2999-01-01}\n", quoted(rules), quoted(stacks))
}

// randomPolicy gives each item a line of its own. Each stack has most of its rules in the baseline, and the others in waivers.
func (f mortalFleet) randomPolicy() string {
	var waivers, baseline strings.Builder
	waivers.WriteString(item([]string{"d"}, []string{f.pick("*/prod", "*/dev")}) + item([]string{"a@1", "d"}, mortalNames[:3]))
	for _, stack := range mortalNames {
		var waived []string
		for _, code := range []string{"a@0", "a@1", "d", "a@put-off", "a@to-come", f.pick("c", "c", "c@*", "summary:Twin")} {
			if f.IntN(3) == 0 {
				waived = append(waived, code)
			} else {
				baseline.WriteString(item([]string{code}, []string{stack}))
			}
		}
		if waived != nil {
			waivers.WriteString(item(waived, []string{stack}))
		}
	}
	return "enforce:\n- a\n- c\n- d\nwaivers:\n" + waivers.String() + "baseline:\n" + baseline.String()
}

func newMortalFleet(t *testing.T, d dice) mortalFleet {
	f := mortalFleet{newWorkspace(t, every[len(every)-1]), d, map[string][]string{}, map[string]bool{}}
	f.init(mortalStack())
	f.workspace = f.underPolicy(f.randomPolicy())
	must(t, syscall.Mkfifo(filepath.Join(f.dir, "pipe"), 0o600))
	// Opening the pipe waits until the CLI reads it. Go's runtime ends on SIGQUIT as it does when it runs out of memory.
	f.script("crashes", fmt.Sprintf(`(exec 3>pipe; kill -s QUIT $$; while kill -s 0 $$; do sleep 0.02; done) & exec %q "$@"`, f.path))
	f.script("killed", fmt.Sprintf(`(exec 3>pipe; kill -s KILL $PPID) & exec %q "$@"`, f.path))
	for _, fates := range [][]string{{"", "", "", "", "", "dies"}, {"", "", "dies", "crashes", "killed", "killed"}} {
		f.Shuffle(len(fates), func(i, j int) { fates[i], fates[j] = fates[j], fates[i] })
		for i, stack := range mortalNames {
			f.rules[stack] = nil
			for range chainedCodes {
				f.rules[stack] = append(f.rules[stack], f.pick("true", "false", "false", "false", "late"))
			}
			if fates[i] != "" {
				f.rules[stack][0], f.rules[stack][4] = "false", "true"
			}
			f.recordNight(stack, fates[i])
		}
	}
	return f
}

func (f mortalFleet) inputsOf(stack string) string {
	return `rules=["` + strings.Join(f.rules[stack], `","`) + `"]`
}

func (f mortalFleet) recordNight(stack, fate string) {
	program, at := "./"+fate, "waits_at="+f.pick("1", "2")
	switch fate {
	case "":
		program, at = f.path, "waits_at=-"
	case "dies":
		program, at = f.path, "dies_at="+f.pick("0", "1", "2")
	}
	r := f.with("TMPDIR=" + plugins).command(recordLine(stack, program, "plan", "-detailed-exitcode", "-var", f.inputsOf(stack), "-var", at)...)
	f.whole[stack] = r.process.ExitCode() == 2
	r.require(f.whole[stack] == (fate == ""), "want success exactly if nothing befell the plan")
}

// requireAllPass takes the workspace's plan or apply. Each stack starts from no state, as it did at night.
func (f mortalFleet) requireAllPass(run func(*workspace, ...string) result) {
	f.t.Helper()
	for _, stack := range mortalNames {
		r := run(f.with("VALIDATION_STACK="+stack), f.inputsOf(stack))
		r.require(r.headlines("Error") == nil, "%s fails under\n%s", stack, readFile(f.t, f.dir, "policy.yaml")).succeeds()
		must(f.t, os.RemoveAll(filepath.Join(f.dir, "terraform.tfstate")))
	}
}

// prune also asserts that no fixed violation of a whole run keeps its item.
func (f mortalFleet) prune() (deleted int) {
	before := readFile(f.t, f.dir, "policy.yaml")
	r := f.command("prune", "report.jsonl").succeeds()
	for stack, rules := range f.rules {
		for i, code := range chainedCodes {
			line := item([]string{code}, []string{stack})
			_, baseline, _ := strings.Cut(readFile(f.t, f.dir, "policy.yaml"), "baseline:")
			isFixed := rules[i] == "false" && (code != "a@0" || rules[0] == rules[4])
			r.require(!f.whole[stack] || !isFixed || !strings.Contains(baseline, line), "%s is still there", line)
		}
	}
	return strings.Count(before, "\n") - strings.Count(readFile(f.t, f.dir, "policy.yaml"), "\n")
}

func (f mortalFleet) deleteUnneeded() (deleted int) {
	lines := strings.SplitAfter(readFile(f.t, f.dir, "policy.yaml"), "\n")
	found, _ := f.findings("audit report.jsonl")
	for _, finding := range found {
		if finding.Finding != "unneeded" {
			continue
		}
		line, part := &lines[finding.line(f.t)-1], map[string]string{"pattern": finding.Rule, "stack": finding.Stack}[finding.Delete]
		*line = strings.NewReplacer(`"`+part+`", `, "", `, "`+part+`"`, "").Replace(*line)
		if deleted++; finding.Delete == "item" {
			*line = ""
		}
	}
	f.write("policy.yaml", strings.Join(lines, ""))
	return deleted
}

// propose makes a random change, and keeps it if check passes it.
func (f mortalFleet) propose() (merged bool) {
	base, stack := readFile(f.t, f.dir, "policy.yaml"), f.pick(mortalNames...)
	lines := strings.SplitAfter(base, "\n")
	some := f.pick(slices.DeleteFunc(lines, func(line string) bool { return !strings.Contains(line, "reason") })...)
	change := [][2]string{
		{"enforce:\n", "enforce:\n- {rule: b, stack: '" + f.pick(stack, stack, "*/prod") + "'}\n"},
		{some, ""},
		{some, strings.Replace(some, "2999-01-01", f.date(-5, 1, 13), 1)},
		{"enforce:\n", "enforce:\n- {rule: 'summary:R*', stack: " + stack + ", from: " + f.date(0, 13, 20) + "}\n"},
		{"waivers:\n", "waivers:\n" + item([]string{f.pick(chainedCodes...)}, []string{stack})},
	}[f.IntN(5)]
	f.write("base.yaml", base)
	f.write("policy.yaml", strings.Replace(base, change[0], change[1], 1))
	r := f.command("check", "--base", "base.yaml", "report.jsonl")
	if r.require(r.process.ExitCode() < 2, "want a verdict"); r.process.ExitCode() == 1 {
		f.write("policy.yaml", base)
	}
	return r.process.ExitCode() == 0
}

func TestNoStackFailsAfterAllAdviceIsFollowed(t *testing.T) {
	forSeeds(t, *seeds, 1, func(t *testing.T, d dice) {
		f := newMortalFleet(t, d)
		deleted := f.prune() + f.deleteUnneeded()
		f.requireAllPass((*workspace).apply)

		// A change may fail a rule that no plan could judge, so from here on only the plans must pass, for 13 more days.
		merged := map[bool]int{}
		for range 40 {
			merged[f.propose()]++
		}
		f.write("policy.yaml", asIn(13, readFile(t, f.dir, "policy.yaml")))
		f.requireAllPass((*workspace).plan)
		if deleted == 0 || len(merged) < 2 {
			t.Errorf("want a seed with items to delete, and changes to merge and to refuse, got %d and %v", deleted, merged)
		}
	})
}
