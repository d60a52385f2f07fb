//go:build unix

package command

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

// child has a session of its own, so that a signal reaches it only through record. In record's process
// group it would get a terminal's signal too. In a group of its own, it could not read the terminal.
type child struct {
	cmd *exec.Cmd
	// lifeline is a pipe that the child and its own children inherit, and so ends when they all have.
	lifeline *os.File
}

func startChild(cmd *exec.Cmd) (child, error) {
	var pipe [2]int
	if err := syscall.Pipe(pipe[:]); err != nil {
		return child{}, err
	}
	defer syscall.Close(pipe[1]) //nolint:errcheck // Nothing was written.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return child{cmd, os.NewFile(uintptr(pipe[0]), "lifeline")}, cmd.Start()
}

// interrupt passes one signal on, and waits. A signal fails only if its process has ended already.
func (c child) interrupt(signal os.Signal, ended <-chan struct{}) {
	interruptGroup := func() { _ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGINT) }
	if signal == syscall.SIGTERM {
		// Sent to the group, it would kill the providers, which then leave their sockets behind.
		_ = c.cmd.Process.Signal(signal)
	} else {
		interruptGroup()
	}
	if <-ended; c.cmd.ProcessState.Exited() {
		return
	}
	// A CLI handles the signal, so what died of it was a script, whose CLI may still be running.
	if signal == syscall.SIGTERM {
		interruptGroup()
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
