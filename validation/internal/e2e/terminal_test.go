package e2e

// These tests run record on a real terminal, alone and as a job of a shell.

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

const ctrlC, ctrlZ = "\x03", "\x1a"

// terminal holds what a program has printed there so far.
type terminal struct {
	*os.File
	w       *workspace
	printed atomic.Pointer[string]
}

func (w *workspace) onTerminal(cmd *exec.Cmd) *terminal {
	file, err := pty.Start(cmd)
	must(w.t, err)
	term := &terminal{File: file, w: w}
	term.printed.Store(new(""))
	go func() {
		for piece := make([]byte, 4096); ; {
			n, err := file.Read(piece)
			if err != nil {
				return
			}
			term.printed.Store(new(*term.printed.Load() + string(piece[:n])))
		}
	}()
	w.t.Cleanup(func() { must(w.t, file.Close()) })
	return term
}

func (term *terminal) press(keys string) error {
	_, err := term.WriteString(keys)
	return err
}

// answer presses keys once a text has been printed.
func (term *terminal) answer(text, keys string) {
	term.w.t.Helper()
	term.w.waitUntil(text, func() bool { return strings.Contains(*term.printed.Load(), text) })
	must(term.w.t, term.press(keys))
}

func TestOnATerminalTheCLIGetsOneSignalHoweverItIsSent(t *testing.T) {
	t.Parallel()
	toRecord := func(signal syscall.Signal) func(int, *terminal) {
		return func(record int, term *terminal) { must(term.w.t, syscall.Kill(record, signal)) }
	}
	toGroup := func(signal syscall.Signal) func(int, *terminal) {
		return func(record int, term *terminal) { toRecord(signal)(-record, term) }
	}
	press := func(_ int, term *terminal) { must(term.w.t, term.press(ctrlC)) }
	for name, c := range map[string]struct {
		send func(record int, term *terminal)
		want string
	}{
		"Ctrl-C":               {press, "INT"},
		"SIGINT to record":     {toRecord(syscall.SIGINT), "TERM"},
		"SIGTERM to record":    {toRecord(syscall.SIGTERM), "TERM"},
		"SIGQUIT to record":    {toRecord(syscall.SIGQUIT), "TERM"},
		"SIGHUP to record":     {toRecord(syscall.SIGHUP), "TERM"},
		"SIGINT to the group":  {toGroup(syscall.SIGINT), "INT"},
		"SIGTERM to the group": {toGroup(syscall.SIGTERM), "TERM"},
		"SIGHUP to the group":  {toGroup(syscall.SIGHUP), "TERM"},
		"SIGTERM to record and then to the group, as timeout sends it": {func(record int, term *terminal) {
			toRecord(syscall.SIGTERM)(record, term)
			time.Sleep(time.Millisecond)
			toGroup(syscall.SIGTERM)(record, term)
		}, "TERM"},
		"Ctrl-C and then SIGINT to record, as a wrapper passes it on": {func(record int, term *terminal) {
			press(record, term)
			term.w.await("signals")
			toRecord(syscall.SIGINT)(record, term)
		}, "INT"},
		"a second Ctrl-C still aborts a CLI that hangs": {func(record int, term *terminal) {
			press(record, term)
			term.w.await("signals")
			press(record, term)
		}, "INT INT"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, ends[0])
			w.countSignals()
			w.script("helper", `echo Token: >/dev/tty; read -r token </dev/tty; test "$token" = secret && exec ./cli`)
			cmd, temporary := w.interruptible("./helper", "plan")
			term := w.onTerminal(cmd)
			term.answer("Token:", "secret\n")
			w.await("ready")
			c.send(cmd.Process.Pid, term)
			w.requireReceived(c.want)
			w.requireCleanEnd(cmd, temporary)
		})
	}
}

func TestOnATerminalASignalLetsARealCLIReleaseItsLock(t *testing.T) {
	t.Parallel()
	for name, send := range map[string]func(record int) error{
		"SIGINT to record":     func(record int) error { return syscall.Kill(record, syscall.SIGINT) },
		"SIGTERM to the group": func(record int) error { return syscall.Kill(-record, syscall.SIGTERM) },
		"SIGHUP to the group":  func(record int) error { return syscall.Kill(-record, syscall.SIGHUP) },
	} {
		t.Run(name, func(t *testing.T) {
			ends.scenario(t, func(w *workspace) {
				// Before 1.1 the CLI is two processes, and the outer one passes SIGTERM on although the inner one has it.
				w.needs(name != "SIGTERM to the group" || w.since("1.1"), "single process")
				w.init(strings.Replace(slow, "1000", "3000", 1)) // record waits a moment before it passes a signal on.
				w.script("cli", fmt.Sprintf(`exec %q "$@" >plan.log 2>&1`, w.path))
				cmd, temporary := w.interruptible("./cli", "plan", "-parallelism=1")
				w.onTerminal(cmd)
				w.awaitFirstRule(temporary)
				w.await(".*.lock.info")
				must(w.t, send(cmd.Process.Pid))
				_ = cmd.Wait() // The report tells how it ended.
				w.requireOneInterruptAndNoLock()
				w.finds("audit report.jsonl", "incomplete shop")
			})
		})
	}
}

// asksForAName makes a CLI prompt, and then print the answer.
const asksForAName = `
	variable "name" {}
	resource "validation_error" "x" {
	  condition = true
	  summary   = "The name is ${var.name}"
	}`

// interactiveShell tells at once of a job that has stopped. In it, $record runs a program under record.
func (w *workspace) interactiveShell() *terminal {
	record := binary("validation") + " " + strings.Join(recordLine("shop"), " ")
	shell := exec.Command("bash", "--norc", "--noprofile", "-b", "-i")
	term := w.onTerminal(w.with("PS1=ready> ", "record="+record, "cli="+w.path).prepare(shell))
	w.t.Cleanup(func() {
		must(w.t, shell.Process.Kill())
		_ = shell.Wait() // It was killed.
	})
	term.answer("ready> ", "")
	return term
}

func (w *workspace) awaitEndedRuns(count int) {
	w.t.Helper()
	w.waitUntil("the run's end", func() bool {
		return strings.Count(readFile(w.t, w.dir, "report.jsonl"), `"succeeded"`) == count
	})
}

func TestCtrlZSuspendsAPlanSoThatItTakesNoneOfTheShellsKeys(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(asksForAName)
		term := w.interactiveShell()
		term.answer("", "$record $cli plan -no-color\n")
		term.answer("Enter a value", ctrlZ)
		term.answer("Stopped", "echo the shell got $((6 * 7))\n")
		term.answer("the shell got 42", "fg\n")
		term.answer("fg\r\n", "shop\n")
		term.answer("Error: The name is shop", "")
		w.awaitEndedRuns(1)
	})
}

func TestAPlanThatPromptsInTheBackgroundGetsItsKeysAfterFg(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ keys, want string }{
		"an answer": {"shop\n", "Error: The name is shop"},
		"Ctrl-C":    {ctrlC, "the plan was interrupted"},
	} {
		t.Run(name, func(t *testing.T) {
			ends.scenario(t, func(w *workspace) {
				w.init(asksForAName)
				term := w.interactiveShell()
				term.answer("", "$record $cli plan -no-color & echo $! >pid\n")
				term.answer("Stopped", "fg\n")
				w.waitUntil("the job to get the terminal", func() bool {
					group, err := unix.IoctlGetInt(int(term.Fd()), unix.TIOCGPGRP)
					must(w.t, err)
					return fmt.Sprintln(group) == readFile(w.t, w.dir, "pid")
				})
				term.answer("Enter a value", c.keys)
				term.answer(c.want, "")
				w.awaitEndedRuns(1)
				w.shell("! ls .*.lock.info").succeeds()
			})
		})
	}
}

func TestAPagerAfterRecordKeepsTheTerminal(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, ends[0])
	w.script("cli", `echo Started; until [ -e paged ]; do sleep 0.02; done`)
	w.script("pager", `read -r line; echo "$line, more?"; read -r key </dev/tty; touch "$key"`)
	w.interactiveShell().answer("", "$record ./cli plan | ./pager\npaged\n")
	w.await("paged")
	w.awaitEndedRuns(1)
}

func TestCtrlCReachesEachPlanOfAScriptAndLetsTeeKeepItsOutput(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, ends[0])
	w.script("cli", `trap 'echo Interrupted; exit 1' INT; touch "ready-$2"; while :; do sleep 0.02; done`)
	term := w.interactiveShell()
	term.answer("", "echo a b | xargs -n 1 -P 2 $record ./cli plan | tee -i plans.log\n")
	w.await("ready-a")
	w.await("ready-b")
	term.answer("", ctrlC)
	w.awaitEndedRuns(2)
	w.waitUntil("the log", func() bool { return readFile(t, w.dir, "plans.log") == "Interrupted\nInterrupted\n" })
}

func TestCtrlCStopsPlanAllAndLeavesNoLockAndNoReport(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.write("plan-all.sh", exampleSources(w.t, "fleet")["plan-all.sh"])
		w.write("policy/a.yaml", "enforce: [a.*]")
		w.module("stacks/first", slow)
		w.module("stacks/second", slow)
		w.script("bin/terraform-provider-validation", fmt.Sprintf(`exec %q "$@"`, binary("validation")))
		temporary := w.shortTempDir()
		env := []string{"TF=" + w.path, "TMPDIR=" + temporary, "TF_CLI_ARGS_plan=-parallelism=1",
			"TF_CLI_ARGS_init=-plugin-dir=" + plugins, "PATH=" + w.dir + "/bin:" + os.Getenv("PATH")}
		script := w.with(env...).prepare(exec.Command("sh", "plan-all.sh"))
		term := w.onTerminal(script)
		w.awaitFirstRule(temporary)
		term.answer("", ctrlC)
		if script.Wait() == nil {
			w.t.Fatal("the script succeeded")
		}
		w.shell("! ls report.jsonl && ! ls stacks/second/plan.log && ! ls stacks/first/.*.lock.info").succeeds()
		w.shell("cat stacks/first/plan.log").prints("Interrupt received").omits("Two interrupts")
	})
}
