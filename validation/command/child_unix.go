//go:build unix

package command

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// child is a running plan. Under a terminal it shares record's process group, so that prompts, keys and fg work as if
// it ran alone. Handing it the terminal would take Ctrl-C from a calling script. Elsewhere only record signals it.
type child struct {
	cmd *exec.Cmd
	// witness is in the shared group, and dies of a signal to all of it. It is nil if the plan has its own group.
	witness *exec.Cmd
	guard   *exec.Cmd
	passed  os.Signal
	// lifeline is a pipe that the child and its own children inherit, and so ends when they all have.
	lifeline *os.File
}

func startChild(cmd *exec.Cmd, folder string) (*child, error) {
	forbidCoreFiles()
	c := &child{cmd: cmd}
	if terminal, err := os.Open("/dev/tty"); err == nil {
		_ = terminal.Close()
		c.witness = standBy(exec.Command("cat"))
	}
	var pipe [2]int
	if err := syscall.Pipe(pipe[:]); err != nil {
		return nil, err
	}
	_ = syscall.SetNonblock(pipe[0], true) // A deadline needs this.
	c.lifeline = os.NewFile(uintptr(pipe[0]), "lifeline")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: c.witness == nil}
	err := cmd.Start()
	_ = syscall.Close(pipe[1])
	if err == nil {
		c.startGuard(folder)
	}
	return c, err
}

// forbidCoreFiles keeps a CLI that crashes from writing its credentials to the disk.
// The limit is 1 byte, because Linux ignores a limit of 0 where it pipes core files to a program.
func forbidCoreFiles() {
	var limit unix.Rlimit
	_ = unix.Getrlimit(unix.RLIMIT_CORE, &limit) // After a failure the limit is 0.
	limit.Cur = min(limit.Max, 1)
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &limit) // A limit up to the maximum is always allowed.
}

// startGuard starts a shell whose input ends if record is killed. It then interrupts the plan, and removes the folder.
// Linux's Pdeathsig would not do: it sends a signal for each of record's threads.
func (c *child) startGuard(folder string) {
	interrupt := fmt.Sprint("kill -s TERM ", c.cmd.Process.Pid)
	if c.witness == nil {
		interrupt = fmt.Sprint("kill -s INT -- -", c.cmd.Process.Pid)
	}
	guard := exec.Command("/bin/sh", "-c", "read -r line; "+interrupt+`; rm -rf "$1"`, "guard", folder)
	guard.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	c.guard = standBy(guard)
}

// standBy starts a program on an input that lasts as long as record. If it cannot, the plan is still worth running.
func standBy(cmd *exec.Cmd) *exec.Cmd {
	if _, err := cmd.StdinPipe(); err != nil || cmd.Start() != nil {
		return nil
	}
	return cmd
}

// dismiss kills such a program, and reports whether another signal came first.
func dismiss(cmd *exec.Cmd) bool {
	if cmd == nil {
		return false
	}
	_ = cmd.Process.Kill() // These fail if it is dismissed twice.
	_ = cmd.Wait()
	return cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGKILL
}

// passOn signals the plan, unless the sender has. A signal fails only if its process has ended already.
func (c *child) passOn(signal os.Signal) {
	dismiss(c.guard)
	if c.witness != nil {
		time.Sleep(time.Second / 4) // The timeout command signals record first, and then the group.
	}
	c.passed = signal
	switch {
	case dismiss(c.witness):
	case signal == syscall.SIGTERM || c.witness != nil:
		// Sent to the group, it would kill the providers before they remove their sockets.
		// An old CLI ignores SIGINT unless its whole group gets it.
		_ = c.cmd.Process.Signal(syscall.SIGTERM)
	default:
		c.interruptGroup()
	}
}

func (c *child) interruptGroup() { _ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGINT) }

func (c *child) afterEnd(interrupted bool) {
	dismiss(c.guard)
	dismiss(c.witness)
	if !interrupted || c.cmd.ProcessState.Exited() {
		return
	}
	// A CLI handles a signal, so what died of one was a script, whose CLI may still be running.
	if c.witness == nil && c.passed == syscall.SIGTERM {
		c.interruptGroup()
	}
	// The script may have left a daemon.
	_ = c.lifeline.SetDeadline(time.Now().Add(time.Minute))
	_, _ = c.lifeline.Read(make([]byte, 1))
}
