// Package validation is a Terraform provider that turns a true condition into
// an error or a warning.
//
// The code uses the manual's words. A validator is one resource, data source or ephemeral
// resource, and holds rules. Settings are a stack's own arguments and variables. The policy
// is the central team's, and is made of items. A run is one plan of one stack.
//
// # The provider
//
// Data flows one way:
//
//	the CLI's call
//	  -> server*.go                what the SDK cannot carry
//	  -> callbacks.go, decode.go   CustomizeDiff and ReadContext, which read a validator once
//	  -> internal/rule             a rule and a validator as plain values, and what makes one invalid
//	  -> internal/policy           a rule's outcome on a given day, from the settings and the policy
//	  -> internal/message          the words of a diagnostic and its notes
//	  -> diagnostics.go, internal/report, and state.go with encode.go
//
// The types are in internal/rule/type.go and provider.go, and their arguments are in schema.go.
// settings*.go read the provider block, the variables and the clock, once, when the provider is configured.
// internal/policyfile reads and writes the policy's YAML. internal/text escapes and shortens what users
// write, and internal/paths follows links.
//
// # The commands
//
// They are in the folder command. The provider never imports that package.
//
//	command                flags, files, exit statuses and a plan's process
//	  -> internal/fleet    reasoning about the runs in internal/report, with internal/policy
//	     internal/change   what a policy does that its base does not, by their text alone
//	     internal/module   the rules and the traps in a module's source, for the command rules
//	  -> internal/findings text, Markdown and JSON
//
// # Where a change goes
//
//	a setting                 settings_schema.go declares it, internal/policy/setting.go says what outcome
//	                          it gives, and internal/policy/precedence.go says which settings it overrules
//	a key of the policy       internal/policyfile/items.go
//	a note in a message       internal/message/note.go
//	a finding of audit        internal/fleet/audit.go finds it, and internal/findings/topics.go names it
//	what a run proves         internal/fleet/proof.go
//	a trap that rules finds   internal/module/traps.go finds it, and internal/findings/rules.go names it
//	a quirk of a CLI version  cli_quirks.go
//	a state format            upgrade.go
//	a field of the report     internal/report/line.go
//
// # The wrapper
//
// [Provider] is an ordinary SDK provider and each true error stops its run. The SDK
// limits it in two ways, though. CustomizeDiff can return only an error, so a
// plan can carry no warning, details or source line. And the SDK's planned state
// can lose an unknown value inside a block, and confuses "" with null.
//
// [NewServer] wraps the SDK's server to lift both limits: it puts a collector in
// the context, where a callback leaves its diagnostics and its exact state, and
// sends those to the CLI. The released binary serves the wrapper. Without the
// wrapper, the callbacks fall back on bare.go.
//
// For speed, the wrapper runs the callbacks with no schema. So a callback must read
// arguments through configIn, since d.GetOk would read every condition as false. And it
// must leave a state in the collector, since d.Set goes nowhere.
package validation
