package command

// This file sees a plan to its end. A CLI ends in good order on one
// interrupt, and aborts with its lock held on a second.

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

var errInterrupted = errors.New("the plan was interrupted, and is recorded as one that failed")

var isUnderNohup = signal.Ignored(syscall.SIGHUP)

// catchInterrupts keeps a signal from ending this process, for as long as it lives.
func catchInterrupts() chan os.Signal {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !isUnderNohup {
		signal.Notify(interrupts, syscall.SIGHUP)
	}
	return interrupts
}

// supervise runs the command, and returns its status if it ended by itself. The folder is to go if record is killed.
func supervise(cmd *exec.Cmd, folder string, interrupts chan os.Signal) (int, error) {
	// Go's runtime would exit with 2 after a crash, which under -detailed-exitcode means success.
	cmd.Env = append(cmd.Env, "GOTRACEBACK=crash")
	signal.Ignore(syscall.SIGHUP) // The CLI inherits this. It would die of a hangup with its lock held.
	c, err := startChild(cmd, folder)
	if err != nil {
		return 0, fmt.Errorf("cannot run the command: %w", err)
	}
	if !isUnderNohup {
		signal.Notify(interrupts, syscall.SIGHUP)
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	interrupted := true
	select {
	case first := <-interrupts:
		c.passOn(first)
		<-ended
	case <-ended:
		// A terminal signals both processes at once, so the plan's end can be seen first.
		interrupted = len(interrupts) > 0
	}
	c.afterEnd(interrupted)
	switch {
	case interrupted:
		return 0, errInterrupted
	case !cmd.ProcessState.Exited():
		return 0, fmt.Errorf("the command did not exit (%s), and is recorded as a plan that failed", cmd.ProcessState)
	default:
		return cmd.ProcessState.ExitCode(), nil
	}
}
