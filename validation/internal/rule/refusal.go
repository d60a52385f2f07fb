package rule

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/text"
)

// Refusal is an error about bad input. It does not wait for a true condition, and no setting can soften it.
type Refusal struct {
	Summary, Detail string
	// Rule is nil if the refusal is about the whole validator.
	Rule *Rule
}

func refuse(r *Rule, summary, format string, args ...any) *Refusal {
	return &Refusal{summary, text.Printable(fmt.Sprintf(format, args...)), r}
}

// Validate returns the first reason why a validator cannot be judged, or nil.
// The SDK's ValidateFunc would not do, because it skips them for a whole list
// when one value in it is unknown.
func (v Validator) Validate() *Refusal {
	if len(v.Rules) > maxRules {
		return refuse(nil, "Too many rules",
			"There are %d %s, and the limit is 10,000. Split them over several validators.", len(v.Rules), v.blocks())
	}
	for i := range v.Rules {
		if refusal := v.validateRule(&v.Rules[i]); refusal != nil {
			return refusal
		}
	}
	return v.validateSize()
}

// ValidateForPlan is Validate for a validator that is about to be judged. Until then an
// unknown store_rules is fine, since validate knows no variable's value.
func (v Validator) ValidateForPlan() *Refusal {
	if v.StoreRules.Is == Unknown {
		return refuse(nil, "Invalid store_rules argument",
			`The argument "store_rules" depends on a value that is known only at apply. `+
				"Like count, it must be known at plan, because it decides what the plan holds.")
	}
	return v.Validate()
}

func (v Validator) blocks() string {
	names := []string{string(v.Rules[0].Severity), string(v.Rules[len(v.Rules)-1].Severity)}
	return `"` + strings.Join(slices.Compact(names), `" and "`) + `" blocks`
}

func (v Validator) validateRule(r *Rule) *Refusal {
	name := func(argument string) string {
		if !v.IsList {
			return argument
		}
		return fmt.Sprintf("%s[%d].%s", r.Severity, r.Index, argument)
	}
	missing := func(argument string) *Refusal {
		return refuse(r, "Missing required argument", "The argument %q is required, but it is null.", name(argument))
	}
	tooLong := func(argument, value string) *Refusal {
		return refuse(r, "Text too long",
			"The argument %q has %d bytes, and the limit is %d MiB.", name(argument), len(value), maxTextSize/mebibyte)
	}
	switch codeName, _, _ := SplitCode(r.Code.V); {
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
	case !IsName(codeName) || strings.HasPrefix(r.Code.V, "@"):
		return refuse(r, "Invalid code", "The argument %q is %.80q. "+
			"A code is a name, such as vpc.old_cidr, which @ and any text may follow. The name may hold only %s",
			name("code"), r.Code.V, CodeAlphabet)
	default:
		return nil
	}
}
