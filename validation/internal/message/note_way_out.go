package message

import (
	"strings"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

// wayOut is for an error that no other note explains. It says nothing unless the variable would let the rule pass.
func (e explanation) wayOut() []string {
	value, subject, hasAt := rule.SplitCode(e.Code.V)
	advice := "To let this rule pass, put this provider's source in required_providers, " +
		"and a waiver with rule, reason and expires in its provider block. " +
		"For one run, such as a destroy, set this comma-separated variable"
	subject = text.Plain(subject)
	if subject != "" && isPlain(subject) {
		value += "@" + subject
	} else if hasAt {
		advice += ". This value covers every subject"
	}
	variable := policy.VariableFor(policy.WaiveErrors.Name())
	pattern, hasCode := policy.ParsePattern(value)
	waiving := e.Case.With(policy.WaiveErrors, policy.List{Name: variable, Patterns: []policy.Pattern{pattern}})
	if !hasCode || e.stack.HidesWaiveErrors || waiving.Fails(e.stack.Now) {
		return nil
	}
	// The CLI does not wrap a line that starts with a space. No full stop follows, since it would be pasted too.
	return []string{advice + ":\n  " + variable + "=" + value}
}

var plainSigns = strings.NewReplacer("/", "", ":", "", "@", "", "+", "")

// isPlain reports whether a subject is short, and means the same in a shell, in a list of patterns and in a pattern.
func isPlain(subject string) bool {
	return len(subject) <= 200 && rule.IsName(plainSigns.Replace(subject))
}
