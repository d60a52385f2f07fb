// Command terraform-provider-validation serves the provider to Terraform and OpenTofu,
// and runs the commands with which a central team keeps a policy.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"terraform-provider-validation/validation"
	"terraform-provider-validation/validation/command"
)

// The makefile and goreleaser set these at link time.
var (
	version = "dev"
	address = "terraform.local/local/validation"
)

func main() {
	// These are the provider's own flags. Any other argument is for the commands, whose help covers both.
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	debugMode, printVersion := flags.Bool("debug", false, ""), flags.Bool("version", false, "")
	err := flags.Parse(os.Args[1:])
	startedByCLI := os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != "" && len(os.Args) == 1
	switch {
	case err == nil && *printVersion:
		fmt.Println("terraform-provider-validation", version)
	case err == nil && *debugMode || startedByCLI:
		serve(*debugMode)
	default:
		// A command keeps the rules of a whole fleet to its end, so the default would double their memory.
		setGCPercent(40)
		os.Exit(command.Run(os.Args[1:]))
	}
}

func serve(debugMode bool) {
	if !debugMode && !logsWanted() {
		silenceSDK()
	}
	// Little outlives a call, so the default would collect every few dozen calls.
	setGCPercent(400)
	if os.Getenv("GOMAXPROCS") == "" {
		// A call is so short that waking another thread for it costs more than it saves.
		runtime.GOMAXPROCS(1)
	}
	plugin.Serve(&plugin.ServeOpts{
		GRPCProviderFunc: validation.NewServer,
		ProviderAddr:     address,
		Debug:            debugMode,
	})
}

func setGCPercent(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

func logsWanted() bool {
	return slices.ContainsFunc(os.Environ(), func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		return strings.HasPrefix(name, "TF_LOG") && value != "" && !strings.EqualFold(value, "off")
	})
}

// silenceSDK turns off the trace lines that the SDK writes on every call, which
// the CLI would parse and throw away. A subsystem that only inherits its level
// still prepares each line, so each gets its own.
func silenceSDK() {
	for _, name := range []string{"TF_LOG_SDK", "TF_LOG_SDK_PROTO", "TF_LOG_SDK_HELPER_SCHEMA"} {
		_ = os.Setenv(name, "off") // A failure would cost only speed.
	}
}
