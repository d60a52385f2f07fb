//go:build unix

package command

// These tests disturb prune while it runs.

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// pruneWaiting starts a prune that has read the policy, and waits for its report. The function gives it that, and returns its status.
func (f *sandbox) pruneWaiting(report string) (cmd *exec.Cmd, finish func() int) {
	cmd = f.command("prune --policy policy -")
	cmd.Stdin = nil
	input, err := cmd.StdinPipe()
	f.must(err)
	f.must(cmd.Start())
	// This is more than a pipe holds, so the write ends only once prune is reading its report.
	_, err = io.WriteString(input, strings.Repeat("\n", 2<<20))
	f.must(err)
	return cmd, func() int {
		_, err := io.WriteString(input, report)
		f.must(errors.Join(err, input.Close()))
		_ = cmd.Wait() // The status follows.
		return cmd.ProcessState.ExitCode()
	}
}

// pruneMeetingAPipe puts a pipe in the place of a file that prune has read, and then lets prune go on.
func (f *sandbox) pruneMeetingAPipe(name string) (*exec.Cmd, <-chan int) {
	cmd, finish := f.pruneWaiting(f.read("report.jsonl"))
	f.must(os.Remove(f.path(name)))
	f.must(syscall.Mkfifo(f.path(name), 0o600))
	status := make(chan int)
	go func() { status <- finish() }()
	return cmd, status
}

func TestPruneReplacesNoFileIfAnyWasEditedWhileItRan(t *testing.T) {
	t.Parallel()
	for _, edited := range []string{"policy/a.yaml", "policy/b.yaml", "policy/c.yaml"} {
		f := newSandbox(t)
		want := map[string]string{"policy/a.yaml": baselineOf("a@x"), "policy/b.yaml": baselineOf("a@y"), "policy/c.yaml": "enforce: [a]\n"}
		for name, content := range want {
			f.write(name, content)
		}
		f.record(succeeds, in("shop"), "policy", "false a@x", "false a@y")
		cmd, finish := f.pruneWaiting(f.read("report.jsonl"))
		want[edited] += "# An edit\n"
		f.write(edited, want[edited])
		if status := finish(); status != 2 || len(f.glob("policy/*")) != 3 {
			t.Errorf("after an edit of %s, %s gave %d and left %q", edited, cmd, status, f.glob("policy/*"))
		}
		for name, content := range want {
			if f.read(name) != content {
				t.Errorf("after an edit of %s, %s is\n%s", edited, name, f.read(name))
			}
		}
	}
}

func TestPruneKeepsAnEditThatIsSavedWhileItComparesTheOtherFiles(t *testing.T) {
	t.Parallel()
	const enforce = "enforce: [a]\n"
	f, edited := newSandbox(t), baselineOf("a@x")+"# An edit\n"
	f.write("policy/a.yaml", baselineOf("a@x"))
	f.write("policy/b.yaml", enforce)
	f.record(succeeds, in("shop"), "policy", "false a@x")
	// In the place of the second file, a pipe holds prune up after it has compared the first.
	_, status := f.pruneMeetingAPipe("policy/b.yaml")
	pipe, err := os.OpenFile(f.path("policy/b.yaml"), os.O_WRONLY, 0)
	f.must(err)
	f.write("policy/a.yaml", edited)
	_, err = pipe.WriteString(enforce)
	f.must(errors.Join(err, pipe.Close()))
	if got := <-status; got != 2 || f.read("policy/a.yaml") != edited {
		t.Errorf("got %d and\n%s", got, f.read("policy/a.yaml"))
	}
}

func TestOfPrunesThatRunAtOnceOnlyOneClaimsItsDeletion(t *testing.T) {
	t.Parallel()
	f, rules := newSandbox(t), []string{"a@0", "a@1", "a@2", "a@3", "a@4", "a@5"}
	f.write("policy/a.yaml", baselineOf(rules...))
	var finishers []func() int
	for _, fixed := range rules {
		f.write("report.jsonl", "")
		f.record(succeeds, in("shop"), "policy", "false "+fixed)
		_, finish := f.pruneWaiting(f.read("report.jsonl"))
		finishers = append(finishers, finish)
	}
	statuses := make([]int, len(rules))
	var prunes sync.WaitGroup
	for i, finish := range finishers {
		prunes.Go(func() { statuses[i] = finish() })
	}
	prunes.Wait()
	for i, fixed := range rules {
		if isDeleted := !strings.Contains(f.read("policy/a.yaml"), fixed); isDeleted != (statuses[i] == 0) || !slices.Contains(statuses, 0) {
			t.Fatalf("the statuses are %v, and the file is\n%s", statuses, f.read("policy/a.yaml"))
		}
	}
}

func TestAnInterruptedPruneLeavesNoDraftAndNoFileChanged(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		f := newSandbox(t)
		f.write("policy/a.yaml", baselineOf("a@x"))
		f.write("policy/b.yaml", baselineOf("a@x"))
		f.record(succeeds, in("shop"), "policy", "false a@x")
		// In the place of the second file, a pipe holds prune up after its first draft, until the test opens it.
		cmd, status := f.pruneMeetingAPipe("policy/b.yaml")
		for f.glob("policy/.draft*") == nil {
			time.Sleep(time.Millisecond)
		}
		f.must(cmd.Process.Signal(signal))
		time.Sleep(200 * time.Millisecond) // Nothing shows when the signal has arrived.
		pipe, err := os.OpenFile(f.path("policy/b.yaml"), os.O_RDONLY|syscall.O_NONBLOCK, 0)
		f.must(err)
		if got := <-status; got != 2 || len(f.glob("policy/*")) != 2 || f.read("policy/a.yaml") != baselineOf("a@x") {
			t.Errorf("%s gave %d and left %q", signal, got, f.glob("policy/*"))
		}
		f.must(pipe.Close())
	}
}
