package command

// This file reads the command line of a plan as Terraform and OpenTofu do, as far as record must.

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-shellwords"
)

var (
	// With any of these a plan skips rules, or plans nothing and exits with 0.
	skippingFlags = []string{"target", "target-file", "exclude", "exclude-file", "invoke", "h", "help", "v", "version"}
	// These skip rules unless they are false.
	skippingSwitches = []string{"destroy", "refresh-only"}
)

type planFlags struct {
	chdir            string
	detailedExitcode bool
}

// readPlanFlags refuses arguments that are not those of one whole plan.
func readPlanFlags(args []string) (plan planFlags, err error) {
	// Terraform 1.5 reads `\- target` as one word, and OpenTofu 1.13 reads \t and \n as white space.
	escapeInFlag := regexp.MustCompile(`(^|\s)["']*([-h][^\s=]*)?\\[-tn]`)
	// The CLI puts the flags of these variables first, in this order.
	for _, name := range []string{"TF_CLI_ARGS_plan", "TF_CLI_ARGS"} {
		added, err := shellwords.Parse(os.Getenv(name))
		if err != nil {
			return plan, fmt.Errorf("cannot read %s, which may have a quote that is not closed: %w", name, err)
		}
		if err := plan.take(added, name); err != nil {
			return plan, err
		}
		if escapeInFlag.MatchString(os.Getenv(name)) {
			return plan, fmt.Errorf("%s has a backslash in a flag. The CLIs differ on that, so remove it", name)
		}
	}
	if err := plan.take(args, "the command"); err != nil {
		return plan, err
	}
	i := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if i < 0 || args[i] != "plan" {
		return plan, errors.New("record runs one plan, so the program's first argument that is no flag must be plan. " +
			"Put a wrapper such as aws-vault before record")
	}
	return plan, nil
}

// take looks at every argument, even where the CLI would read it as the value
// of another flag. No real value looks like one of these flags, and so none can hide one.
func (plan *planFlags) take(args []string, origin string) error {
	for _, arg := range args {
		// OpenTofu 1.13 trims each argument, and takes these two words for -help.
		switch trimmed := strings.TrimSpace(arg); {
		case trimmed == "help" || trimmed == "h":
			return fmt.Errorf("%s has %q, with which a CLI may plan nothing. If it is a flag's value, join the two with =",
				origin, arg)
		case !strings.HasPrefix(trimmed, "-") || strings.HasPrefix(arg, "-var="):
			continue
		case trimmed != arg:
			return fmt.Errorf("%s has %q, which the CLIs read in different ways. Remove the white space round the flag",
				origin, arg)
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		on, err := strconv.ParseBool(value)
		on = on || !hasValue || err != nil
		switch {
		case slices.Contains(skippingFlags, name) || on && slices.Contains(skippingSwitches, name):
			return fmt.Errorf("%s has -%s, with which a plan skips rules. record runs only a whole plan", origin, name)
		case name == "detailed-exitcode":
			plan.detailedExitcode = on
		case name == "chdir":
			plan.chdir = value
		}
	}
	return nil
}
