package check

import "time"

// Outcome is what became of a rule.
type Outcome string

// A true rule has one of the first three. The values are those of the report.
const (
	Failed  Outcome = "error"
	Warned  Outcome = "warning"
	Ignored Outcome = "ignored"
	Passed  Outcome = "passed"
	Pending Outcome = "unknown"
)

// Policy is what the caller of a module wants done with the rules that fire. The
// zero policy changes nothing.
type Policy struct {
	Settings Settings
	Hidden   []HiddenVariable
	// Waivers are those of the provider block.
	Waivers []*Item
	// BlockLenient is the provider block's own errors_as_warnings, for which no variable stands in.
	BlockLenient Value[bool]
	File         File
	// Stack is the name by which whoever runs the CLI knows this stack, or "".
	Stack string
	// Now decides which items are in force.
	Now time.Time
}

// OnlyBlockWaives reports whether the provider block sets errors_as_warnings to false,
// or may. A root relies on that to keep a waiver from outside from letting an error pass.
func (p *Policy) OnlyBlockWaives() bool { return p.BlockLenient.Is != Null && !p.BlockLenient.V }

// HiddenVariable is set, but counts for nothing because of these arguments.
type HiddenVariable struct {
	Setting   Setting
	Role      Role
	Arguments []string
}

// Cause is a setting and, unless that is a switch, one of its patterns.
type Cause struct {
	Setting, Pattern string
	// Item is set if the pattern is that of a waiver block or of the policy file.
	Item *Item
}
