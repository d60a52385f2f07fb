package command

import (
	"os"
	"os/exec"
)

type child struct{}

func startChild(cmd *exec.Cmd) (child, error) { return child{}, cmd.Start() }

// interrupt only waits, since the console gives its interrupt to every process that it holds.
func (child) interrupt(_ os.Signal, ended <-chan struct{}) { <-ended }
