package e2e

// These tests interrupt, crash and kill a plan that runs under record, with no terminal.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// shortTempDir is for a folder that will hold a socket, whose path must be short.
func (w *workspace) shortTempDir() string {
	temporary, err := os.MkdirTemp("", "tmp")
	must(w.t, err)
	w.t.Cleanup(func() { must(w.t, os.RemoveAll(temporary)) })
	return temporary
}

// interruptible prepares a record whose temporary files go to a folder of their own.
func (w *workspace) interruptible(line ...string) (cmd *exec.Cmd, temporary string) {
	temporary = w.shortTempDir()
	return w.with("TMPDIR=" + temporary).prepare(exec.Command(binary("validation"), recordLine("shop", line...)...)), temporary
}

func (w *workspace) requireCleanEnd(cmd *exec.Cmd, temporary string) {
	w.t.Helper()
	_ = cmd.Wait() // The status follows.
	left, err := os.ReadDir(temporary)
	if must(w.t, err); cmd.ProcessState.ExitCode() != 1 || len(left) > 0 {
		w.t.Fatalf("record ended with %s, and left %v", cmd.ProcessState, left)
	}
	w.command("audit", "report.jsonl").succeeds().prints("The plan failed, but not because of a rule shop")
}

// slow takes a CLI some seconds to plan.
const slow = "resource \"validation_warning\" \"slow\" {\ncount = 1000\ncondition = false\nsummary = \"Slow\"\n}"

// startSlowPlan returns once the CLI has its lock and has judged a rule. The CLI's output goes to plan.log.
func (w *workspace) startSlowPlan() (cmd *exec.Cmd, temporary string) {
	w.t.Helper()
	w.init(slow)
	w.script("cli", fmt.Sprintf(`echo $$ >pid; ulimit -c >core; exec %q "$@" >plan.log 2>&1`, w.path))
	cmd, temporary = w.interruptible("./cli", "plan", "-parallelism=1", "-detailed-exitcode")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	must(w.t, cmd.Start())
	w.awaitFirstRule(temporary)
	w.await(".terraform.tfstate.lock.info")
	return cmd, temporary
}

func (w *workspace) awaitFirstRule(temporary string) {
	w.t.Helper()
	w.waitUntil("the first rule", func() bool {
		reports, _ := filepath.Glob(filepath.Join(temporary, "*", "report.jsonl"))
		return reports != nil && strings.Contains(readFile(w.t, reports[0]), `"outcome"`)
	})
}

func (w *workspace) requireOneInterruptAndNoLock() {
	w.t.Helper()
	w.shell(`cat plan.log; ! ls .*.lock.info`).succeeds().prints("Interrupt received").omits("Two interrupts")
}

func TestAnInterruptedPlanLeavesNoLockNoChildAndNoTemporaryFile(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			ends.scenario(t, func(w *workspace) {
				cmd, temporary := w.startSlowPlan()
				for range 3 {
					must(w.t, syscall.Kill(-cmd.Process.Pid, signal))
					time.Sleep(time.Millisecond)
				}
				w.requireCleanEnd(cmd, temporary)
				w.requireOneInterruptAndNoLock()
				w.shell(`! kill -s 0 -- "-$(cat pid)"`).succeeds()
			})
		})
	}
}

func TestACLIWhoseJobIsKilledReleasesItsLockAndItsRunNeverEnded(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		cmd, temporary := w.startSlowPlan()
		must(w.t, syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL))
		_ = cmd.Wait() // It was killed.
		w.waitUntil("the lock to go", func() bool { return w.glob(".*.lock.info") == nil })
		w.requireOneInterruptAndNoLock()
		w.waitUntil("the plan's own report to go", func() bool {
			left, _ := filepath.Glob(filepath.Join(temporary, "validation-record-*"))
			return left == nil
		})
		w.command("audit", "report.jsonl").succeeds().prints("The plan never ended shop")
	})
}

func TestACLIThatCrashesHasNotSucceededAndLeavesNoCoreFile(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		cmd, _ := w.startSlowPlan()
		// Go's runtime ends on SIGQUIT as it does when it runs out of memory.
		w.shell(`kill -s QUIT -- "-$(cat pid)"; cat core`).succeeds().prints("0")
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
			w.t.Fatalf("record ended with %s", cmd.ProcessState)
		}
		w.finds("audit report.jsonl", "incomplete shop")
	})
}

// countSignals writes a stand-in for the CLI, which notes each signal and then ends slowly, and a script that wraps it.
func (w *workspace) countSignals() {
	w.script("wrapper", `./cli "$@"; exit`)
	w.script("cli", `
		trap 'echo INT >>signals' INT
		trap 'echo TERM >>signals' TERM
		trap 'echo HUP >>signals' HUP
		sleep 0.2 # record is still starting what watches over this script.
		touch ready
		until [ -e sent ]; do sleep 0.02; done
		for i in 1 2 3 4 5 6 7 8 9 10; do sleep 0.05; done
		echo ended >>signals`)
}

// requireSignals sends a signal twice, or once if that kills record, and asserts what the stand-in got.
func (w *workspace) requireSignals(send func() error, want string) {
	w.t.Helper()
	w.await("ready")
	must(w.t, send())
	w.await("signals")
	_ = send() // It fails if the first one has killed record.
	w.requireReceived(want)
}

// requireReceived lets the stand-in end, and asserts what it got.
func (w *workspace) requireReceived(want string) {
	w.t.Helper()
	w.await("signals")
	w.write("sent", "")
	w.waitUntil("the end", func() bool { return strings.Contains(readFile(w.t, w.dir, "signals"), "ended") })
	if got := unwrap(readFile(w.t, w.dir, "signals")); got != want+" ended" {
		w.t.Fatalf("the CLI got %q", got)
	}
}

func TestWithNoTerminalTheCLIGetsOneSignalHoweverItIsSent(t *testing.T) {
	t.Parallel()
	const toRecord, toGroup = 1, -1
	for name, c := range map[string]struct {
		program string
		signal  syscall.Signal
		to      int
		want    string
	}{
		"SIGINT to record":          {"./cli", syscall.SIGINT, toRecord, "INT"},
		"SIGTERM to record":         {"./cli", syscall.SIGTERM, toRecord, "TERM"},
		"SIGQUIT to record":         {"./cli", syscall.SIGQUIT, toRecord, "INT"},
		"SIGHUP to the group":       {"./cli", syscall.SIGHUP, toGroup, "INT"},
		"SIGINT to the group":       {"./cli", syscall.SIGINT, toGroup, "INT"},
		"SIGTERM to the group":      {"./cli", syscall.SIGTERM, toGroup, "TERM"},
		"SIGKILL to record":         {"./cli", syscall.SIGKILL, toRecord, "INT"},
		"SIGINT through a wrapper":  {"./wrapper", syscall.SIGINT, toRecord, "INT"},
		"SIGTERM through a wrapper": {"./wrapper", syscall.SIGTERM, toRecord, "INT"},
		"SIGKILL through a wrapper": {"./wrapper", syscall.SIGKILL, toGroup, "INT"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, ends[0])
			w.countSignals()
			cmd, temporary := w.interruptible(c.program, "plan")
			cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
			must(t, cmd.Start())
			w.requireSignals(func() error { return syscall.Kill(c.to*cmd.Process.Pid, c.signal) }, c.want)
			if c.signal == syscall.SIGKILL {
				_ = cmd.Wait() // It was killed.
			} else {
				w.requireCleanEnd(cmd, temporary)
			}
		})
	}
}
