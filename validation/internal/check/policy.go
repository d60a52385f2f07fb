package check

import "time"

// Role is what a setting does.
type Role int

// The roles, in their order of precedence.
const (
	Enforce Role = iota
	IgnoreWarnings
	ErrorsAsWarnings
	WaiveErrors
	WarningsAsErrors
	PromoteWarnings
)

// Tightens reports whether a list in this role makes rules fail.
func (r Role) Tightens() bool { return r == Enforce || r == PromoteWarnings }

// Policy is what the caller of a module wants done with the rules that fire. The
// zero policy changes nothing.
type Policy struct {
	Settings Settings
	Hidden   []HiddenVariable
	Waivers  []Waiver
	// Now decides which waivers have ended.
	Now time.Time
}

// Settings holds one setting for each Role.
type Settings [PromoteWarnings + 1]Setting

// Setting is a switch or a list of patterns. The zero Setting applies to no rule.
type Setting struct {
	// Name is the argument or variable that it was read from.
	Name     string
	On       bool
	Patterns []Pattern
}

// HiddenVariable is set, but counts for nothing because of these arguments.
type HiddenVariable struct {
	Setting
	Role      Role
	Arguments []string
}

// Cause is a setting and, unless that is a switch, one of its patterns.
type Cause struct {
	Setting, Pattern string
	// Waiver is set if the setting is one.
	Waiver *Waiver
}

// ask says whether a setting applies to a rule. A list does if one of its patterns
// includes the rule and none excludes it. The cause has the pattern that decided.
func (p *Policy) ask(role Role, t *target) (answer, Cause) {
	s := &p.Settings[role]
	included, excluded, by := no, no, Cause{Setting: s.Name}
	if s.On {
		return yes, by
	}
	for i := range s.Patterns {
		switch got := s.Patterns[i].matches(t, role); {
		case got == no:
		case s.Patterns[i].Excludes && got == yes:
			return no, Cause{Setting: s.Name, Pattern: s.Patterns[i].Text}
		case s.Patterns[i].Excludes:
			excluded = maybe
		case got == yes && included != yes:
			included, by.Pattern = yes, s.Patterns[i].Text
		default:
			included = max(included, got)
		}
	}
	return min(included, yes-excluded), by
}

// either asks a switch, and if that is off, the list that does the same by rule.
func (p *Policy) either(all, some Role, t *target) (answer, Cause) {
	if p.Settings[all].On {
		return p.ask(all, t)
	}
	return p.ask(some, t)
}

// Patterns lists the patterns that were read, exclusions and ended waivers included.
// Given a rule, it lists only those that match it, whether or not they decide anything.
func (p *Policy) Patterns(r *Rule) (found []Cause) {
	var t *target
	if r != nil {
		t = targetOf(*r)
	}
	for role, s := range p.Settings {
		for i := range s.Patterns {
			if t == nil || s.Patterns[i].matches(t, Role(role)) == yes {
				found = append(found, Cause{Setting: s.Name, Pattern: s.Patterns[i].Text})
			}
		}
	}
	for i := range p.Waivers {
		if w := &p.Waivers[i]; w.Pattern.Text != "" && (t == nil || w.Pattern.matches(t, WaiveErrors) == yes) {
			found = append(found, w.cause())
		}
	}
	return found
}
