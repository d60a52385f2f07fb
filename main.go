// Command terraform-provider-validation serves the provider to Terraform and OpenTofu.
package main

import (
	"flag"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"terraform-provider-validation/validation"
)

// The makefile and goreleaser set these at link time.
var (
	version = "dev"
	address = "terraform.local/local/validation"
)

func main() {
	debugMode := flag.Bool("debug", false, "run on its own, for a debugger, and print how to attach a CLI")
	printVersion := flag.Bool("version", false, "print the version and exit")
	flag.Parse()

	if *printVersion {
		fmt.Println("terraform-provider-validation", version)
		return
	}
	plugin.Serve(&plugin.ServeOpts{
		GRPCProviderFunc: validation.NewServer,
		ProviderAddr:     address,
		Debug:            *debugMode,
	})
}
