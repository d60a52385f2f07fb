package check

import (
	"fmt"
	"slices"
	"strings"
)

// codeAlphabet is what the name in a code is made of, in words.
const codeAlphabet = "ASCII letters, digits and the characters _ . -"

func isName(text string) bool {
	return strings.TrimLeft(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-") == ""
}

// Refuse words an error about bad input, in a rule or with nil elsewhere. A refusal is
// not a rule: it does not wait for a true condition, and policy cannot soften it.
func Refuse(rule *Rule, summary, format string, args ...any) *Message {
	return &Message{Severity: Error, Summary: summary, Detail: printable(fmt.Sprintf(format, args...)), Rule: rule}
}

// Validate returns the first reason why a configuration cannot be checked, or nil.
// The SDK's own validators would not do, because it skips them for a whole list
// when one value in it is unknown.
func (c Config) Validate() *Message {
	if len(c.Rules) > maxRules {
		return Refuse(nil, "Too many rules", "There are %d %s, and the limit is 10,000. Split them over several validators.", len(c.Rules), c.blocks())
	}
	for i := range c.Rules {
		if refusal := c.validateRule(&c.Rules[i]); refusal != nil {
			return refusal
		}
	}
	return c.validateSize()
}

// ValidateForPlan is Validate for a check that is about to be judged. Until then an
// unknown store_rules is fine, since validate knows no variable's value.
func (c Config) ValidateForPlan() *Message {
	if c.StoreRules.Is == Unknown {
		return Refuse(nil, "Invalid store_rules argument",
			`The argument "store_rules" depends on a value that is known only at apply. `+
				"Like count, it must be known at plan, because it decides what the plan holds.")
	}
	return c.Validate()
}

// blocks names the blocks of a list that has some.
func (c Config) blocks() string {
	names := []string{string(c.Rules[0].Severity), string(c.Rules[len(c.Rules)-1].Severity)}
	return `"` + strings.Join(slices.Compact(names), `" and "`) + `" blocks`
}

func (c Config) validateRule(r *Rule) *Message {
	name := func(argument string) string {
		if !c.IsList {
			return argument
		}
		return fmt.Sprintf("%s[%d].%s", r.Severity, r.Index, argument)
	}
	missing := func(argument string) *Message {
		return Refuse(r, "Missing required argument", "The argument %q is required, but it is null.", name(argument))
	}
	tooLong := func(argument, text string) *Message {
		return Refuse(r, "Text too long", "The argument %q has %d bytes, and the limit is %d MiB.", name(argument), len(text), maxTextSize/mebibyte)
	}
	switch codeName, _, _ := strings.Cut(r.Code.V, "@"); {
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
	case !isName(codeName) || strings.HasPrefix(r.Code.V, "@"):
		return Refuse(r, "Invalid code",
			"The argument %q is %.80q. A code is a name, such as vpc.old_cidr, which @ and any text may follow. The name may hold only %s",
			name("code"), r.Code.V, codeAlphabet)
	default:
		return nil
	}
}
