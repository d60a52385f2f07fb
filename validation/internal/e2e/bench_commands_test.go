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
	"slices"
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
	}{{"check", 1}, {"audit", 0}, {"prune", 0}, {"check --base base.yaml", 0}} {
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

// recorded returns the lines of one run, in which the provider wrote these lines. Each lacks its braces and the fields of the run.
func recorded(stack string, succeeded bool, lines ...string) (report string) {
	end := fmt.Sprint(`"type":"run","succeeded":`, succeeded)
	for _, line := range slices.Concat([]string{`"type":"start"`}, lines, []string{end}) {
		report += `{"stack":"` + stack + `","run":"2026-01-01T00:00:00Z",` + line + "}\n"
	}
	return report
}

func falseRule(code string) string {
	return `"type":"validation_rules","form":"resource","code":"` + code + `","severity":"warning","outcome":"passed",` +
		`"matches":[],"outcome_without_policy":"passed","waivable":false,"code_unknown":false`
}

// BenchmarkCommandsGrowth reports the CPU time of a command on an input ten times as large, as a multiple.
func BenchmarkCommandsGrowth(b *testing.B) {
	const terms, review = "reason: Why, expires: 2999-01-01", "check --base base.yaml"
	files := func(policy, report string) *workspace {
		w := newWorkspace(b, every[0]).underPolicy("")
		w.write("base.yaml", "enforce: [b.*]")
		w.write("whole.yaml", policy)
		w.write("report.jsonl", report)
		return w
	}
	waiversForAll := func(pattern string, succeeded bool) func(int) *workspace {
		return func(size int) *workspace {
			waivers := numbered("- {rule: '"+pattern+"', stack: '*', "+terms+"}\n", size)
			return files("enforce: [b.*]\nwaivers:\n"+waivers, numbered(recorded("tN", succeeded, falseRule("b.t@tN-a"), falseRule("b.tN.a")), size))
		}
	}
	for _, c := range []struct {
		name, command string
		status, size  int
		input         func(size int) *workspace
	}{
		{"waivers for team/*", "check", 1, 500, func(size int) *workspace { return benchFleet{size, 1, "waivers", "TEAM/*"}.write(b) }},
		{"bytes in one line", "check", 0, 6e6, func(size int) *workspace {
			return files("enforce: []", `{"stack":"a","type":"pattern","setting":"waiver","pattern":"a@`+strings.Repeat("x", size)+`"}`)
		}},
		{"baseline items in one line", "prune", 0, 2000, func(size int) *workspace {
			read := `"type":"pattern","setting":"policy_baseline","pattern":"b.t@tN","reason":"Why","expires":"2999-01-01T00:00:00Z"`
			return files("baseline: ["+numbered("{rule: b.t@tN, stack: tN, "+terms+"}, ", size)+"]", numbered(recorded("tN", true, read, falseRule("b.t@tN")), size))
		}},
		{"new waivers with a wildcard in the subject", review, 0, 200, waiversForAll("b.t@tN-*", true)},
		{"new waivers with a wildcard in the name", review, 0, 200, waiversForAll("b.tN.*", true)},
		{"new waivers after a night that died", review, 0, 200, waiversForAll("b.t@tN-*", false)},
		{"waivers after a night that died", "audit", 0, 500, waiversForAll("b.t@tN-*", false)},
		{"exclusions", review, 0, 500, func(size int) *workspace {
			enforce := "enforce: [" + numbered(`b.tN, "!b.tN@old",`, size) + "]"
			w := files(enforce, recorded("t", true, falseRule("b.t")))
			w.write("base.yaml", enforce)
			return w
		}},
		{"stacks that died in one new waiver", review, 0, 500, func(size int) *workspace {
			return files("enforce: [b.*]\nwaivers: [{rule: b.t, stack: ["+numbered("tN,", size)+"], "+terms+"}]", numbered(recorded("tN", false), size))
		}},
	} {
		b.Run(fmt.Sprint(c.size, " ", c.name), func(b *testing.B) {
			small, large := c.input(c.size), c.input(10*c.size)
			reportMedians(b, func() map[string]float64 {
				once, tenfold := small.timed(c.command, c.status).cpuSeconds(), large.timed(c.command, c.status).cpuSeconds()
				return map[string]float64{"tenfold/once": tenfold / once, "s-at-tenfold": tenfold}
			})
		})
	}
}
