package policy

import (
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/rule"
)

// Role is what a setting does.
type Role int

// Case.steps puts the roles in their order of precedence.
const (
	Enforce Role = iota
	IgnoreWarnings
	ErrorsAsWarnings
	WaiveErrors
	WarningsAsErrors
	PromoteWarnings
	roles
)

// roleTable is the one list of the settings' names, for the provider and for the reader of a report.
var roleTable = [roles]struct {
	name    string
	outcome Outcome
}{
	Enforce:          {"enforce", Failed},
	IgnoreWarnings:   {"ignore_warnings", Ignored},
	ErrorsAsWarnings: {"errors_as_warnings", Warned},
	WaiveErrors:      {"waive_errors", Warned},
	WarningsAsErrors: {"warnings_as_errors", Failed},
	PromoteWarnings:  {"promote_warnings", Failed},
}

// Name is that of the role's argument in the provider block. Enforce has only a variable.
func (r Role) Name() string { return roleTable[r].name }

func (r Role) Outcome() Outcome { return roleTable[r].outcome }

func VariableFor(name string) string { return "VALIDATION_" + strings.ToUpper(name) }

// RoleOf takes the name of a setting in a report, which is that of an argument or of a variable.
func RoleOf(setting string) (role Role, found bool) {
	for role := range roles {
		if setting == role.Name() || setting == VariableFor(role.Name()) {
			return role, true
		}
	}
	return 0, false
}

type Settings [roles]Setting

// Setting is a Switch or a List, named for the argument or variable that it was read from.
type Setting interface {
	ask(t *target, outcome Outcome) step
}

// Switch applies to every rule or to none. While it is unknown, it is off.
type Switch struct {
	Name string
	On   rule.Value[bool]
}

// List applies to a rule if one of its patterns includes the rule and none excludes it.
type List struct {
	Name     string
	Patterns []Pattern
	// HasUnknown is set if the list, or an item of it, is unknown.
	HasUnknown bool
}

func (r Role) actsOn(severity rule.Severity) bool {
	return r != IgnoreWarnings || severity != rule.Error
}

func (r Role) ask(s Setting, t *target) step {
	if s == nil || !r.actsOn(t.severity) {
		return step{}
	}
	return s.ask(t, r.Outcome())
}

func (s Switch) ask(_ *target, outcome Outcome) step {
	return step{answerFor(s.On.V), outcome, Cause{Setting: s.Name}, s.On.Is == rule.Unknown}
}

// ask is the one place that applies a pattern which excludes.
func (l List) ask(t *target, outcome Outcome) step {
	said, atMost := step{outcome: outcome, by: Cause{Setting: l.Name}, hasUnknown: l.HasUnknown}, yes
	for i := range l.Patterns {
		p := &l.Patterns[i]
		switch got := p.matches(t, outcome); {
		case p.Excludes && got == yes:
			return step{outcome: outcome, by: Cause{Setting: l.Name, Pattern: p.Text}}
		case p.Excludes && got == maybe:
			atMost = maybe
		case got == yes && said.applies != yes:
			said.applies, said.by.Pattern = yes, p.Text
		default:
			said.applies = max(said.applies, got)
		}
	}
	said.applies = min(said.applies, atMost)
	return said
}

func (l List) OnlyExcludes() bool {
	return l.Patterns != nil && !slices.ContainsFunc(l.Patterns, func(p Pattern) bool { return !p.Excludes })
}
