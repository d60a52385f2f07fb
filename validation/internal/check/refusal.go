package check

import (
	"fmt"
	"regexp"
)

// CodeAlphabet is what the name in a code is made of, in words.
const CodeAlphabet = "ASCII letters, digits and the characters _ . -"

// codeSyntax stops at the @, after which any text may follow.
var codeSyntax = regexp.MustCompile(`^([A-Za-z0-9_.-]+(@|$)|$)`)

// Refuse words an error about bad input. A refusal is not a rule: it does not wait
// for a true condition, and policy cannot soften it.
func Refuse(rule int, summary, format string, args ...any) *Message {
	return &Message{Severity: Error, Summary: summary, Detail: printable(fmt.Sprintf(format, args...)), Rule: rule}
}

// Validate returns the first reason why a configuration cannot be checked, or nil.
// The SDK's own validators would not do, because it skips them for a whole list
// when one value in it is unknown.
func (c Config) Validate() *Message {
	if len(c.Rules) > maxRules {
		return Refuse(NoRule, "Too many rules",
			"There are %d %q blocks, and the limit is 10,000. Split them over several lists.", len(c.Rules), c.Block)
	}
	for i := range c.Rules {
		if refusal := c.validateRule(i); refusal != nil {
			return refusal
		}
	}
	return c.validateSize()
}

// ValidateForPlan is Validate for a check that is about to be judged. Until then an
// unknown store_rules is fine, since validate knows no variable's value.
func (c Config) ValidateForPlan() *Message {
	if c.StoreRules.Is == Unknown {
		return Refuse(NoRule, "Invalid store_rules argument",
			`The argument "store_rules" depends on a value that is known only at apply. `+
				"Like count, it must be known at plan, because it decides what the plan holds.")
	}
	return c.Validate()
}

func (c Config) validateRule(i int) *Message {
	name := func(argument string) string {
		if c.Block == "" {
			return argument
		}
		return fmt.Sprintf("%s[%d].%s", c.Block, i, argument)
	}
	missing := func(argument string) *Message {
		return Refuse(i, "Missing required argument", "The argument %q is required, but it is null.", name(argument))
	}
	tooLong := func(argument, text string) *Message {
		return Refuse(i, "Text too long", "The argument %q has %d bytes, and the limit is %d MiB.", name(argument), len(text), maxTextSize/mebibyte)
	}
	switch r := c.Rules[i]; {
	case r.Condition.Is == Null:
		return missing("condition")
	case r.Summary.Is == Null:
		return missing("summary")
	case len(r.Summary.V) > maxTextSize:
		return tooLong("summary", r.Summary.V)
	case len(r.Details.V) > maxTextSize:
		return tooLong("details", r.Details.V)
	case len(r.Code.V) > maxTextSize:
		return tooLong("code", r.Code.V)
	case !codeSyntax.MatchString(r.Code.V):
		return Refuse(i, "Invalid code",
			"The argument %q is %.80q. A code is a name, such as vpc.old_cidr, which @ and any text may follow. The name may hold only %s",
			name("code"), r.Code.V, CodeAlphabet)
	default:
		return nil
	}
}
