// Package validation is a Terraform provider that turns a true condition into
// an error or a warning.
//
// Data flows one way:
//
//	the CLI's call
//	  -> wrapper     server*.go, cli_quirks.go   what the SDK cannot carry, and what each CLI version needs
//	  -> callbacks   callbacks.go, decode.go     CustomizeDiff and ReadContext, which read the configuration once
//	  -> core        internal/check              refuse, judge by policy, word the messages
//	  -> out         diagnostics.go, internal/report, and state.go with encode.go
//
// The types are the rows of kind.go, from which provider.go makes the SDK's resources
// and data sources. Earlier state formats open through upgrade.go.
//
// The policy that the core judges by is made once, when the provider is configured:
// settings.go joins the provider block and its waivers (settings_block.go) with the
// environment (settings_variables.go), the central team's files (internal/policyfile)
// and the clock. The core matches a true rule against it once (check/record.go), and from
// that record decides (precedence.go) and explains (note.go).
//
// The binary's commands are in the package command, which this one never imports:
//
//	flags, files and a plan's process   command
//	  -> reasoning about a fleet        internal/fleet, which reads internal/report and asks the core (check/forecast.go)
//	  -> text, Markdown and JSON        internal/findings
//
// [Provider] is an ordinary SDK provider and never lets an error pass. The SDK
// limits it in two ways, though. CustomizeDiff can return only an error, so a
// plan can carry no warning, details or source line. And the SDK's planned state
// can lose an unknown value inside a block, and confuses "" with null.
//
// [NewServer] wraps the SDK's server to lift both limits: it puts a collector in
// the context, where a callback leaves its diagnostics and its exact state, and
// sends those to the CLI. The released binary serves the wrapper; bare.go is what
// the callbacks make do with when there is none.
//
// For speed, the wrapper runs the callbacks with no schema. So a callback must read
// arguments through configIn, since d.GetOk would read every condition as false. And it
// must leave a state in the collector, since d.Set goes nowhere.
package validation
