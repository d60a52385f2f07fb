package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// benchFleet writes a policy with five waivers for each stack, and the full report of so many stacks.
// Each has 100 rules, of which 20 are true. The lines are those of one real plan, under other names.
func benchFleet(b *testing.B, stacks int) *workspace {
	w := newWorkspace(b, every[0])
	w.init(`resource "validation_rules" "x" {` + numbered(`
		warning {
		  condition = N < 20
		  summary   = "Check N is over the limit."
		  code      = "limit.ruleN@item-TEAM"
		}
		`, 100) + "}")
	waivers := numbered("  - rule: limit.ruleN@item-TEAM\n    stack: TEAM/prod\n    reason: Ticket N\n    expires: 2999-01-01\n", 5)
	w.underPolicy("waivers:\n"+waivers).with("VALIDATION_STACK=TEAM/prod", "VALIDATION_REPORT=one.jsonl", "VALIDATION_REPORT_ALL=true").plan().succeeds()
	lines := readFile(b, w.dir, "one.jsonl")
	file, err := os.Create(filepath.Join(w.dir, "report.jsonl"))
	must(b, err)
	report, policy := bufio.NewWriter(file), []byte("enforce: [limit.*]\nwaivers:\n")
	for n := range stacks {
		named := strings.NewReplacer("TEAM", fmt.Sprint("team", n))
		policy = append(policy, named.Replace(waivers)...)
		_, err = named.WriteString(report, lines)
		must(b, err)
	}
	must(b, report.Flush())
	must(b, file.Close())
	return w.underPolicy(string(policy))
}

// BenchmarkCommands reports each command's CPU time on 1,000 stacks as a multiple of that of jq -c .
// on the same report, and its time and memory on 10,000.
func BenchmarkCommands(b *testing.B) {
	if _, err := exec.LookPath("jq"); err != nil {
		b.Fatal("this benchmark needs jq on the path")
	}
	small, large := benchFleet(b, 1_000), benchFleet(b, 10_000)
	for command, status := range map[string]int{"check": 1, "audit": 0} {
		run := func(w *workspace) result {
			r := w.shell("exec terraform-provider-validation " + command + " report.jsonl >/dev/null")
			return r.require(r.process.ExitCode() == status, "want status %d", status)
		}
		b.Run(command, func(b *testing.B) {
			var toJq, growth, megabytes []float64
			for b.Loop() {
				jq, once, tenfold := small.shell("exec jq -c . report.jsonl >/dev/null").succeeds(), run(small), run(large)
				toJq, growth = append(toJq, once.cpuSeconds()/jq.cpuSeconds()), append(growth, tenfold.cpuSeconds()/once.cpuSeconds())
				peak := float64(tenfold.process.SysUsage().(*syscall.Rusage).Maxrss)
				if runtime.GOOS != "darwin" {
					peak *= 1024
				}
				megabytes = append(megabytes, peak/1e6)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(toJq), "time/jq")
			b.ReportMetric(median(growth), "10000/1000")
			b.ReportMetric(median(megabytes), "MB-at-10000")
		})
	}
}
