package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
)

// benchFleet is a policy with five items for each stack, and the recorded runs of the stacks. Each stack has
// 100 rules, of which 20 are true. Of its five items, four are for true rules and one is there to be pruned.
type benchFleet struct {
	stacks, nights int
	// list is waivers or baseline, and stack is the stack of an item.
	list, stack string
}

// write repeats the lines of one real plan under other names. The policy's base enforces the rules, and has no other item.
func (f benchFleet) write(b *testing.B) *workspace {
	w := newWorkspace(b, every[0])
	w.init(`resource "validation_rules" "x" {` + numbered(`
		warning {
		  condition = N > 0 && N <= 20
		  summary   = "Check N is over the limit."
		  code      = "limit.ruleN@item-TEAM"
		}
		`, 100) + "}")
	// Under a wildcard all teams name the same rules, so that only the stack tells their items apart.
	subject := map[bool]string{true: "*", false: "item-TEAM"}[strings.Contains(f.stack, "*")]
	items := numbered("  - rule: limit.ruleN@"+subject+"\n    stack: "+f.stack+"\n    reason: Ticket N\n    expires: 2999-01-01\n", 5)
	w.underPolicy(f.list + ":\n" + items).record("TEAM/prod").succeeds()
	lines := readFile(b, w.dir, "report.jsonl")
	began := regexp.MustCompile(`"run":"\d{4}`).FindString(lines)

	file, err := os.Create(filepath.Join(w.dir, "report.jsonl"))
	must(b, err)
	report, policy := bufio.NewWriter(file), []byte("enforce: [limit.*]\n"+f.list+":\n")
	for n := range f.stacks * f.nights {
		named := strings.NewReplacer("TEAM", fmt.Sprint("team", n%f.stacks), began, fmt.Sprint(`"run":"`, 2000+n/f.stacks))
		if _, err = named.WriteString(report, lines); n < f.stacks {
			policy = append(policy, named.Replace(items)...)
		}
		must(b, err)
	}
	must(b, report.Flush())
	must(b, file.Close())
	w.write("base.yaml", "enforce: [limit.*]")
	w.write("whole.yaml", string(policy))
	return w.underPolicy(string(policy))
}

// timed runs a command on the report, under the policy as it was before any prune.
func (w *workspace) timed(command string, status int) result {
	w.shell("cp whole.yaml policy.yaml").succeeds()
	// On Linux a child's peak of memory starts at its parent's, so ours is set back first. Other systems have no such file.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0o600)
	r := w.shell("exec terraform-provider-validation " + command + " report.jsonl >/dev/null")
	return r.require(r.process.ExitCode() == status, "want status %d", status)
}

func (r result) megabytes() float64 {
	peak := float64(r.process.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return peak / 1e6
}

// reportMedians runs the rounds of a benchmark, each of which gives a figure for each unit.
func reportMedians(b *testing.B, round func() map[string]float64) {
	figures := map[string][]float64{}
	for b.Loop() {
		for unit, figure := range round() {
			figures[unit] = append(figures[unit], figure)
		}
	}
	b.ReportMetric(0, "ns/op")
	for unit := range figures {
		b.ReportMetric(median(figures[unit]), unit)
	}
}

// BenchmarkCommands reports each command's CPU time on 1,000 stacks as a multiple of that of jq -c . on
// the same report, its time and memory on 10,000, and its memory for ten nights as a multiple of one.
func BenchmarkCommands(b *testing.B) {
	if _, err := exec.LookPath("jq"); err != nil {
		b.Fatal("this benchmark needs jq on the path")
	}
	fleet := func(stacks, nights int) *workspace {
		return benchFleet{stacks, nights, "baseline", "TEAM/prod"}.write(b)
	}
	small, large, nights := fleet(1_000, 1), fleet(10_000, 1), fleet(1_000, 10)
	for _, c := range []struct {
		command string
		status  int
	}{{"check", 1}, {"audit", 0}, {"prune", 0}, {"check --base base.yaml", 1}} {
		b.Run(c.command, func(b *testing.B) {
			reportMedians(b, func() map[string]float64 {
				jq := small.shell("exec jq -c . report.jsonl >/dev/null").succeeds()
				once, tenfold := small.timed(c.command, c.status), large.timed(c.command, c.status)
				return map[string]float64{
					"time/jq": once.cpuSeconds() / jq.cpuSeconds(), "10000/1000": tenfold.cpuSeconds() / once.cpuSeconds(),
					"MB-at-1000": once.megabytes(), "MB-at-10000": tenfold.megabytes(),
					"memory-10-nights/1": nights.timed(c.command, c.status).megabytes() / once.megabytes(),
				}
			})
		})
	}
}

// BenchmarkCommandsGrowth reports the CPU time of check on an input ten times as large, as a multiple.
func BenchmarkCommandsGrowth(b *testing.B) {
	growth := func(b *testing.B, small, large *workspace, status int) {
		reportMedians(b, func() map[string]float64 {
			return map[string]float64{"tenfold/once": large.timed("check", status).cpuSeconds() / small.timed("check", status).cpuSeconds()}
		})
	}
	b.Run("waivers for team/* from 500 stacks to 5000", func(b *testing.B) {
		growth(b, benchFleet{500, 1, "waivers", "TEAM/*"}.write(b), benchFleet{5_000, 1, "waivers", "TEAM/*"}.write(b), 1)
	})
	b.Run("one line from 6 MB to 60", func(b *testing.B) {
		withLine := func(size int) *workspace {
			w := newWorkspace(b, every[0]).underPolicy("")
			w.write("whole.yaml", "enforce: []")
			w.write("report.jsonl", `{"stack":"a","type":"pattern","setting":"waiver","pattern":"a@`+strings.Repeat("x", size)+`"}`)
			return w
		}
		growth(b, withLine(6e6), withLine(60e6), 0)
	})
}
