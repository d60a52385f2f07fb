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

// catchInterrupts keeps a signal from ending this process, for as long as it lives.
func catchInterrupts() <-chan os.Signal {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // Under nohup the plan is meant to go on.
		signal.Notify(interrupts, syscall.SIGHUP)
	}
	return interrupts
}

// supervise runs the command, and returns its status if it ended by itself. The folder is to go if record is killed.
func supervise(cmd *exec.Cmd, folder string, interrupts <-chan os.Signal) (status int, err error) {
	// Go's runtime would exit with 2 after a crash, which under -detailed-exitcode means success. This makes it die of a signal.
	cmd.Env = append(cmd.Env, "GOTRACEBACK=crash")
	c, err := startChild(cmd, folder)
	if err != nil {
		return 0, fmt.Errorf("cannot run the command: %w", err)
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState tells how it ended.
		close(ended)
	}()
	interrupted := false
	for isRunning := true; isRunning; {
		select {
		case s := <-interrupts:
			c.passOn(s)
			interrupted = true
		case <-ended:
			isRunning = false
		}
	}
	// A terminal signals both processes at once, so the plan's end can be seen first.
	interrupted = interrupted || len(interrupts) > 0
	c.finish(interrupted)
	switch status = cmd.ProcessState.ExitCode(); {
	case interrupted:
		return 0, errInterrupted
	case status < 0:
		return 0, fmt.Errorf("the command did not exit (%s), and is recorded as a plan that failed", cmd.ProcessState)
	default:
		return status, nil
	}
}
