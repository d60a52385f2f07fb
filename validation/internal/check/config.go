// Package check is the provider's core. It refuses a configuration that cannot be
// checked, judges the true rules by a policy, and words the messages. It works on
// plain Go values, and knows neither the SDK nor the environment.
package check

// Severity is how much a rule weighs, by its own type or after policy.
type Severity string

// Only policy makes a rule Ignored.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Ignored Severity = "ignored"
)

// Presence tells a value from the two ways in which it can be missing.
type Presence int

// An Unknown value becomes Null or Known at apply.
const (
	Null Presence = iota
	Unknown
	Known
)

// Value is one argument. V is false or "" unless it is Known.
type Value[T bool | string] struct {
	V  T
	Is Presence
}

// Of returns a known value.
func Of[T bool | string](v T) Value[T] { return Value[T]{V: v, Is: Known} }

// Rule fires when its condition is true.
type Rule struct {
	Condition              Value[bool]
	Summary, Details, Code Value[string]
}

// Config is one check: a single rule, or a list of them.
type Config struct {
	Severity Severity
	// Block names the blocks of a list. It is empty for a single rule.
	Block string
	Rules []Rule
	// RulesUnknown is set when the list itself is unknown, as a dynamic block can make it.
	RulesUnknown bool
	// ReadBack is set when the rules go into a resource's state, which the CLI sends
	// back to the provider on every later run.
	ReadBack bool
}

// Triggered is known as soon as one condition is true or all are false.
func (c Config) Triggered() Value[bool] {
	pending := c.RulesUnknown
	for _, r := range c.Rules {
		if r.Condition.V {
			return Of(true)
		}
		pending = pending || r.Condition.Is == Unknown
	}
	if pending {
		return Value[bool]{Is: Unknown}
	}
	return Of(false)
}
