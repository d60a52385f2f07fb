// Package rule holds a rule and a validator as plain values, and says what makes one invalid.
package rule

type Severity string

// Each is also the name of the block that holds such a rule in a list.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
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

func Of[T bool | string](v T) Value[T] { return Value[T]{V: v, Is: Known} }

// Late returns a value that is unknown until apply.
func Late[T bool | string]() Value[T] { return Value[T]{Is: Unknown} }

// Rule fires when its condition is true.
type Rule struct {
	Condition              Value[bool]
	Summary, Details, Code Value[string]
	Severity               Severity
	// Index is the rule's place among the blocks of its severity.
	Index int
	// StandsForList marks the one rule, all unknown, that takes the place of a list of unknown length.
	StandsForList bool
	// SummaryMatches is for a rule from a report that withholds its summary, which is then Null.
	// It has the summary: patterns that the plan found to match.
	SummaryMatches []string
}

// Form is the kind of block that a validator is. The values are those of the report.
type Form string

// The CLI can put the last two off until apply.
const (
	Resource  Form = "resource"
	Data      Form = "data"
	Ephemeral Form = "ephemeral"
)

// Validator is one resource, data source or ephemeral resource: a single rule, or a list with the errors first.
type Validator struct {
	Rules      []Rule
	Form       Form
	IsList     bool
	StoreRules Value[bool]
	// StateLimit is set only for a resource, whose state the CLI sends back on every later run.
	StateLimit *StateLimit
}

// StoresRules reports whether the rules are known to belong in the plan and the state.
func (v Validator) StoresRules() bool { return v.StoreRules.Is == Null || v.StoreRules.V }

// Triggered is known as soon as one condition is true or all are false.
func (v Validator) Triggered() Value[bool] {
	triggered := Of(false)
	for _, r := range v.Rules {
		if r.Condition.V {
			return r.Condition
		}
		if r.Condition.Is == Unknown {
			triggered = r.Condition
		}
	}
	return triggered
}

// TriggeredCodes returns the code of each true rule, with "" for one that has none.
func (v Validator) TriggeredCodes() (codes []string) {
	for _, r := range v.Rules {
		if r.Condition.V {
			codes = append(codes, r.Code.V)
		}
	}
	return codes
}
