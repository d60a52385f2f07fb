package check

import (
	"slices"
	"time"
)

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

// Role is what a setting does.
type Role int

// Policy.steps puts the roles in their order of precedence.
const (
	Enforce Role = iota
	IgnoreWarnings
	ErrorsAsWarnings
	WaiveErrors
	WarningsAsErrors
	PromoteWarnings
)

// Outcome is what a setting in this role makes of the rules that it applies to.
func (r Role) Outcome() Outcome {
	return [...]Outcome{
		Enforce: Failed, IgnoreWarnings: Ignored, ErrorsAsWarnings: Warned, WaiveErrors: Warned, WarningsAsErrors: Failed, PromoteWarnings: Failed,
	}[r]
}

// Policy is what the caller of a module wants done with the rules that fire. The
// zero policy changes nothing.
type Policy struct {
	Settings Settings
	Hidden   []HiddenVariable
	// Waivers are those of the provider block.
	Waivers []Waiver
	// ShutsOutEnvironment is set by a provider block that lets nothing from outside soften an error.
	ShutsOutEnvironment bool
	File                File
	// Stack is the name by which whoever runs the CLI knows this stack, or "".
	Stack string
	// Now decides which waivers have ended.
	Now time.Time
}

// Settings holds the setting in each Role, or nil if there is none.
type Settings [PromoteWarnings + 1]Setting

// Setting is a Switch or a List, named for the argument or variable that it was read from.
type Setting interface {
	ask(t *target, outcome Outcome) step
}

// Switch applies to every rule or to none. While it is unknown, it is off.
type Switch struct {
	Name string
	On   Value[bool]
}

// List applies to a rule if one of its patterns includes the rule and none excludes it.
type List struct {
	Name     string
	Patterns []Pattern
	// Incomplete is set if the list, or an item of it, is unknown.
	Incomplete bool
}

// HiddenVariable is set, but counts for nothing because of these arguments.
type HiddenVariable struct {
	Setting   Setting
	Role      Role
	Arguments []string
}

// Cause is a setting and, unless that is a switch, one of its patterns.
type Cause struct {
	Setting, Pattern string
	// Waiver is set if the setting is one.
	Waiver *Waiver
}

func (s Switch) ask(_ *target, outcome Outcome) step {
	said := step{outcome: outcome, by: Cause{Setting: s.Name}, open: s.On.Is == Unknown}
	if s.On.V {
		said.applies = yes
	}
	return said
}

func (l List) ask(t *target, outcome Outcome) step {
	said, atMost := step{outcome: outcome, by: Cause{Setting: l.Name}, open: l.Incomplete}, yes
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

// OnlyExcludes reports whether the list has patterns, and all are exclusions.
func (l List) OnlyExcludes() bool {
	return l.Patterns != nil && !slices.ContainsFunc(l.Patterns, func(p Pattern) bool { return !p.Excludes })
}

// MayWaive reports whether the policy could let some error pass, now or once it is known.
func (p *Policy) MayWaive() bool {
	all, _ := p.Settings[ErrorsAsWarnings].(Switch)
	some, _ := p.Settings[WaiveErrors].(List)
	return all.On.V || all.On.Is == Unknown || some.Patterns != nil || some.Incomplete || p.Waivers != nil || p.File.Waivers != nil
}

// Patterns lists the patterns that were read, exclusions and ended waivers included.
func (p *Policy) Patterns() []Cause {
	return p.patternsThat(func(*Pattern, Outcome) bool { return true })
}

// Matches lists the patterns that match a rule, whether or not they decide anything.
func (p *Policy) Matches(r Rule) []Cause {
	t := targetOf(r)
	return p.patternsThat(func(pattern *Pattern, outcome Outcome) bool { return pattern.matches(t, outcome) == yes })
}

func (p *Policy) patternsThat(keep func(*Pattern, Outcome) bool) (found []Cause) {
	addList := func(list List, outcome Outcome) {
		for i := range list.Patterns {
			if keep(&list.Patterns[i], outcome) {
				found = append(found, Cause{Setting: list.Name, Pattern: list.Patterns[i].Text})
			}
		}
	}
	addList(p.File.Enforce, Failed)
	for role, setting := range p.Settings {
		list, _ := setting.(List)
		addList(list, Role(role).Outcome())
	}
	for _, waivers := range [][]Waiver{p.File.Waivers, p.Waivers} {
		for i := range waivers {
			if w := &waivers[i]; w.known && keep(&w.Pattern, Warned) {
				found = append(found, w.cause())
			}
		}
	}
	return found
}
