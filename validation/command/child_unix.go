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

// child is a running plan. In a terminal's foreground it stays in record's process group, where the keys reach it as they
// would if it ran alone. Elsewhere it has a group of its own, so that a signal to record's group does not reach it twice.
type child struct {
	cmd         *exec.Cmd
	hasOwnGroup bool
	// passed is the one signal that record has passed on, or nil.
	passed os.Signal
	// lifeline is a pipe that the child and its own children inherit, and so ends when they all have.
	lifeline *os.File
	// dismissGuard may be called more than once.
	dismissGuard func()
}

func startChild(cmd *exec.Cmd, folder string) (*child, error) {
	forbidCoreFiles()
	var pipe [2]int
	if err := syscall.Pipe(pipe[:]); err != nil {
		return nil, err
	}
	c := &child{cmd: cmd, hasOwnGroup: !isInForeground(), lifeline: os.NewFile(uintptr(pipe[0]), "lifeline")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: c.hasOwnGroup}
	err := cmd.Start()
	_ = syscall.Close(pipe[1]) // Nothing was written.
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

func isInForeground() bool {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer terminal.Close() //nolint:errcheck // Nothing was written.
	foreground, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	return err == nil && foreground == syscall.Getpgrp()
}

// startGuard starts a shell whose input ends if record is killed. It then interrupts the plan, and removes the plan's own report.
// Linux's Pdeathsig would not do: it sends a signal for each of record's threads, so the CLI would abort with its lock held.
func (c *child) startGuard(folder string) {
	interrupt := fmt.Sprint("kill -s TERM ", c.cmd.Process.Pid)
	if c.hasOwnGroup {
		interrupt = fmt.Sprint("kill -s INT -- -", c.cmd.Process.Pid)
	}
	guard := exec.Command("/bin/sh", "-c", `read -r dismissal || { `+interrupt+`; rm -rf "$1"; }`, "guard", folder)
	guard.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	c.dismissGuard = func() {}
	// Where there is no shell, the plan is still worth running.
	if input, err := guard.StdinPipe(); err == nil && guard.Start() == nil {
		c.dismissGuard = func() {
			_, _ = fmt.Fprintln(input) // This and Wait fail only if the guard has ended already.
			_ = guard.Wait()
		}
	}
}

// passOn gives the plan one signal at most. A signal fails only if its process has ended already.
func (c *child) passOn(signal os.Signal) {
	c.dismissGuard()
	switch {
	case c.passed != nil:
	case signal == syscall.SIGTERM:
		// Sent to the group, it would kill the providers, which then leave their sockets behind.
		_ = c.cmd.Process.Signal(signal)
		c.passed = signal
	case c.hasOwnGroup:
		c.interruptGroup()
		c.passed = signal
	}
}

func (c *child) interruptGroup() { _ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGINT) }

// finish is for after the command has ended. A CLI handles a signal, so what died of one was a script, whose CLI may still be running.
func (c *child) finish(interrupted bool) {
	c.dismissGuard()
	if !interrupted || c.cmd.ProcessState.Exited() {
		return
	}
	if c.hasOwnGroup && c.passed == syscall.SIGTERM {
		c.interruptGroup()
	}
	allEnded := make(chan struct{})
	go func() {
		_, _ = c.lifeline.Read(make([]byte, 1))
		close(allEnded)
	}()
	select {
	case <-allEnded:
	case <-time.After(time.Minute): // The script may have started something that is meant to stay.
	}
}
