// Package command holds the commands of the provider's binary, with which a central team
// sees what a policy does, and an author sees a module's rules.
//
// record.go runs a plan as its child, and writes its report. Each other command has a file
// that reads its flags (flags.go) and its input (input.go), asks internal/fleet or
// internal/module, hands the answer to internal/findings, and chooses the exit status.
package command

import (
	"bufio"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/findings"
)

//go:embed help.txt
var help string

const (
	allIsWell = iota
	needsAttention
	notDone
)

// process is what a command has of the world around it, apart from files.
type process struct {
	stdin io.Reader
	// These are buffers, so a failure to write shows only when they are flushed.
	stdout, stderr io.Writer
	policy         string
	now            time.Time
}

var commands = map[string]func(p process, args []string) (status int, err error){
	"record": runRecord, "check": runCheck, "baseline": runBaseline,
	"audit": runAudit, "prune": runPrune, "rules": runRules,
}

// Run takes the binary's arguments, without its name, and returns its exit status.
func Run(args []string) int {
	return run(args, os.Getenv("VALIDATION_POLICY"), time.Now(), os.Stdin, os.Stdout, os.Stderr)
}

func run(args []string, policy string, now time.Time, stdin io.Reader, stdout, stderr io.Writer) int {
	// The remarks come last, where a long list cannot scroll them away.
	results, remarks := bufio.NewWriter(stdout), new(strings.Builder)
	status, err := process{stdin, results, remarks, strings.TrimSpace(policy), now}.dispatch(args)
	if errors.Is(err, flag.ErrHelp) {
		status = allIsWell
		_, err = results.WriteString(help)
	}
	if unwritten := results.Flush(); unwritten != nil {
		status, err = notDone, unwritten
	}
	if err != nil {
		fmt.Fprintf(remarks, "Error: %s.\n", findings.Harmless(strings.TrimSuffix(err.Error(), ".")))
	}
	_, _ = io.WriteString(stderr, remarks.String()) // There is nowhere left to tell of a failure.
	return status
}

func (p process) dispatch(args []string) (int, error) {
	if len(args) == 0 || args[0] == "-h" || strings.TrimLeft(args[0], "-") == "help" {
		return notDone, flag.ErrHelp
	}
	command, found := commands[args[0]]
	if !found {
		return notDone, fmt.Errorf(
			"%q is no command. Start with record, check, baseline, audit, prune or rules, or see --help", args[0])
	}
	return command(p, args[1:])
}

func statusFor(needsAttentionNow bool) int {
	if needsAttentionNow {
		return needsAttention
	}
	return allIsWell
}
