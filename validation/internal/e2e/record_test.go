package e2e

// These tests run plans through the record command.

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// mortal has a rule that an error of the CLI's own can keep from being judged.
const mortal = `
	variable "dies" { default = false }
	resource "fixture_thing" "server" { count = 1 }
	resource "validation_rules" "first" {
	  warning {
	    condition = false
	    summary   = "First"
	    code      = "a.first"
	  }
	}
	resource "validation_rules" "second" {
	  warning {
	    condition = fixture_thing.server[var.dies ? 1 : 0].input == null
	    summary   = "Second"
	    code      = "a.second"
	  }
	  depends_on = [validation_rules.first]
	}`

func recordLine(stack string, line ...string) []string {
	return append([]string{"record", "--stack", stack, "--report", "report.jsonl", "--"}, line...)
}

// record runs a plan as w.plan does, and adds it to report.jsonl.
func (w *workspace) record(stack string, variables ...string) result {
	w.t.Helper()
	line := recordLine(stack, w.path, "plan", "-no-color", "-input=false", "-detailed-exitcode")
	for _, variable := range variables {
		line = append(line, "-var", variable)
	}
	r := w.command(line...)
	r.line = []string{"plan", "through record"}
	return r
}

func TestAuditTellsAWholeRunFromOneThatDied(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(mortal)
		w = w.underPolicy("enforce: [a.*]\nbaseline: [{rule: [a.first, a.second], stack: shop, reason: Old, expires: 2999-01-01}]")
		r := w.record("shop")
		r.require(r.process.ExitCode() == 2, "want the status of a plan with changes")
		w.finds("audit report.jsonl", "fired shop a.second", "unneeded shop a.first")
		w.record("shop", "dies=true").fails("Invalid index")
		w.finds("audit report.jsonl", "incomplete shop")
		w.command("check", "report.jsonl").fails().prints("Every recorded plan failed")
	})
}

func TestTwentyRecordsShareAReportAndLoseNoLine(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, ends[0])
	w.script("cli", `
		line='{"stack":"'$VALIDATION_STACK'","type":"validation_rules","summary":"%01000d","severity":"warning","outcome":"warning"}\n'
		printf "$line" $(seq 200) >>"$VALIDATION_REPORT"
		touch "ready-$VALIDATION_STACK"
		until [ -e go ]; do sleep 0.05; done`)
	var records []*exec.Cmd
	for i := range 20 {
		records = append(records, w.prepare(exec.Command(binary("validation"), recordLine(fmt.Sprint(i), "./cli", "plan")...)))
		must(t, records[i].Start())
	}
	for i := range records {
		w.await(fmt.Sprint("ready-", i))
	}
	w.write("go", "")
	for _, cmd := range records {
		must(t, cmd.Wait())
	}
	w.command("audit", "report.jsonl").succeeds().prints("In 20 stacks, 4000 rules fired").omits("INCOMPLETE")
}

func (w *workspace) script(name, content string) {
	w.write(name, "#!/bin/sh\n"+content+"\n")
	must(w.t, os.Chmod(filepath.Join(w.dir, name), 0o700))
}

// await waits for a file that matches the pattern.
func (w *workspace) await(pattern string) {
	w.t.Helper()
	w.waitUntil(pattern, func() bool { return w.glob(pattern) != nil })
}

func (w *workspace) glob(pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(w.dir, pattern))
	must(w.t, err)
	return paths
}

func (w *workspace) waitUntil(what string, holds func() bool) {
	w.t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			w.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// interruptible prepares a record whose temporary files go to a folder of their own. A socket's path must be short.
func (w *workspace) interruptible(line ...string) (cmd *exec.Cmd, temporary string) {
	temporary, err := os.MkdirTemp("", "tmp")
	must(w.t, err)
	w.t.Cleanup(func() { must(w.t, os.RemoveAll(temporary)) })
	return w.with("TMPDIR=" + temporary).prepare(exec.Command(binary("validation"), recordLine("shop", line...)...)), temporary
}

func (w *workspace) requireCleanEnd(cmd *exec.Cmd, temporary string) {
	w.t.Helper()
	_ = cmd.Wait() // The status follows.
	left, err := os.ReadDir(temporary)
	if must(w.t, err); cmd.ProcessState.ExitCode() != 1 || len(left) > 0 {
		w.t.Fatalf("record ended with %s, and left %v", cmd.ProcessState, left)
	}
	w.command("audit", "report.jsonl").succeeds().prints("The plan failed, with no rule to blame shop")
}

func TestAnInterruptedPlanLeavesNoLockNoChildAndNoTemporaryFile(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			ends.scenario(t, func(w *workspace) {
				w.init("resource \"validation_warning\" \"x\" {\ncount = 1000\ncondition = false\nsummary = \"Slow\"\n}")
				w.script("cli", fmt.Sprintf(`echo $$ >pid; exec %q "$@" >plan.log 2>&1`, w.path))
				cmd, temporary := w.interruptible("./cli", "plan", "-parallelism=1")
				must(w.t, cmd.Start())
				w.waitUntil("the first rule", func() bool {
					reports, _ := filepath.Glob(filepath.Join(temporary, "*", "report.jsonl"))
					return reports != nil && readFile(w.t, reports[0]) != ""
				})
				w.await(".terraform.tfstate.lock.info")
				for range 3 {
					must(w.t, cmd.Process.Signal(signal))
					time.Sleep(time.Millisecond)
				}
				w.requireCleanEnd(cmd, temporary)
				w.shell(`cat plan.log; ! kill -s 0 -- "-$(cat pid)" && ! ls .*.lock.info`).succeeds().prints("Interrupt received").omits("Two interrupts")
			})
		})
	}
}

func TestTheCLIGetsOneSignalHoweverItIsSentAndIsWaitedFor(t *testing.T) {
	t.Parallel()
	toRecord := func(s syscall.Signal) func(*exec.Cmd, *os.File) error {
		return func(cmd *exec.Cmd, _ *os.File) error { return cmd.Process.Signal(s) }
	}
	toGroup := func(cmd *exec.Cmd, _ *os.File) error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	typed := func(_ *exec.Cmd, terminal *os.File) error {
		_, err := terminal.WriteString("\x03")
		return err
	}
	for name, c := range map[string]struct {
		program, want string
		send          func(*exec.Cmd, *os.File) error
	}{
		"SIGINT to record":          {"./cli", "INT", toRecord(syscall.SIGINT)},
		"SIGTERM to record":         {"./cli", "TERM", toRecord(syscall.SIGTERM)},
		"SIGQUIT to record":         {"./cli", "INT", toRecord(syscall.SIGQUIT)},
		"SIGTERM to the group":      {"./cli", "TERM", toGroup},
		"a key on the terminal":     {"./cli", "INT", typed},
		"SIGINT through a wrapper":  {"./wrapper", "INT", toRecord(syscall.SIGINT)},
		"SIGTERM through a wrapper": {"./wrapper", "INT", toRecord(syscall.SIGTERM)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, ends[0])
			w.script("wrapper", `./cli "$@"; exit`)
			w.script("cli", `
				trap 'echo INT >>signals' INT
				trap 'echo TERM >>signals' TERM
				test -t 0 && test -t 1 && test -t 2 && read -r answer && echo "got $answer"
				until [ -e signals ]; do sleep 0.02; done
				for i in 1 2 3 4 5 6 7 8 9 10; do sleep 0.02; done
				until [ -e sent ]; do sleep 0.02; done
				echo ended >>signals`)
			cmd, temporary := w.interruptible(c.program, "plan")
			terminal, err := pty.Start(cmd)
			must(t, err)
			t.Cleanup(func() { must(t, terminal.Close()) })
			_, err = terminal.WriteString("yes\n")
			must(t, err)
			for lines := bufio.NewScanner(terminal); strings.TrimSpace(lines.Text()) != "got yes"; {
				if !lines.Scan() {
					t.Fatal("the CLI could not use the terminal")
				}
			}
			must(t, c.send(cmd, terminal))
			w.await("signals")
			must(t, c.send(cmd, terminal))
			w.write("sent", "")
			w.requireCleanEnd(cmd, temporary)
			if got := readFile(t, w.dir, "signals"); got != c.want+"\nended\n" {
				t.Fatalf("the CLI got %q", got)
			}
		})
	}
}
