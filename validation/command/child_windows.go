package command

import (
	"os"
	"os/exec"
)

// child needs no care, since the console gives its interrupt to every process that it holds.
type child struct{}

func startChild(cmd *exec.Cmd, _ string) (child, error) { return child{}, cmd.Start() }

func (child) passOn(os.Signal) {}

func (child) afterEnd(bool) {}
