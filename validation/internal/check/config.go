// Package check is the provider's core. It refuses a configuration that cannot be
// checked, judges the true rules by a policy, and words the messages. It works on
// plain Go values, and knows neither the SDK nor the environment.
package check

// Severity is how much a rule weighs, by its own type or after policy.
type Severity string

// A rule's own is Error or Warning, and only policy makes it Ignored. The last two
// are the outcomes of a condition that is false, and of one that is not known yet.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Ignored Severity = "ignored"
	Passed  Severity = "passed"
	Pending Severity = "unknown"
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
	StoreRules   Value[bool]
	// SizeInState measures a text as the CLI writes it. It is set only for a resource,
	// whose state the CLI sends back to the provider on every later run.
	SizeInState func(text string) int
}

// StoresRules reports whether the rules are known to belong in the plan and the state.
func (c Config) StoresRules() bool { return c.StoreRules.Is == Null || c.StoreRules.V }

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

// TriggeredCodes returns the code of each true rule, with "" for one that has none.
//
// It is not known while anything is left to judge. The CLI comes back to a resource
// at apply only if its plan has a change, and when the rules are not stored this
// unknown can be the only one.
func (c Config) TriggeredCodes() (codes []string, known bool) {
	for _, r := range c.Rules {
		if r.Condition.Is == Unknown {
			return nil, false
		}
		if !r.Condition.V {
			continue
		}
		if r.Summary.Is == Unknown || r.Details.Is == Unknown || r.Code.Is == Unknown {
			return nil, false
		}
		codes = append(codes, r.Code.V)
	}
	return codes, !c.RulesUnknown
}
