// Package validation is a Terraform provider that turns a true condition into
// an error or a warning.
//
// Every check, at plan or at apply, in a resource or a data source, takes one
// path, which is kind.check in kind.go:
//
//	config -> refusals -> fired rules -> policy -> diagnostics
//	          refusal.go  rule.go        policy.go diagnostics.go
//
// [Provider] is an ordinary SDK provider and never lets an error pass. The SDK
// limits it in two ways, though. CustomizeDiff can return only an error, so a
// plan can carry no warning, details or source line. And the SDK's planned state
// can lose an unknown value inside a block, and confuses "" with null.
//
// [NewServer] wraps the SDK's server (server.go) to lift both limits: it puts a
// collector in the context, where the resource leaves its diagnostics and its
// exact state (state.go), and sends those to the CLI. The released binary serves
// the wrapper; bare.go is what a plan makes do with when there is none.
package validation
