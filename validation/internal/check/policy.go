package check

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

// Settings holds one setting for each Role.
type Settings [PromoteWarnings + 1]Setting

// Policy is what the caller of a module wants done with the rules that fire. The
// zero policy changes nothing.
type Policy struct {
	Settings Settings
}

// Setting is a switch or a list of patterns. The zero Setting applies to no rule.
type Setting struct {
	// Name is the argument or variable that it was read from.
	Name     string
	On       bool
	Patterns []Pattern
}

// Verdict is the fate of a true rule.
type Verdict struct {
	Rule
	// Index is the rule's place in its check.
	Index int
	// Severity is the rule's own, and Outcome is what policy made of it.
	Severity, Outcome Severity
	// By is the setting that changed the severity, or that kept another from changing it.
	By Setting
}

// Judge returns a verdict for each true rule, in order.
func (p Policy) Judge(c Config) []Verdict {
	var verdicts []Verdict
	for i, r := range c.Rules {
		if r.Condition.V {
			outcome, by := p.fate(r, c.Severity)
			verdicts = append(verdicts, Verdict{Rule: r, Index: i, Severity: c.Severity, Outcome: outcome, By: by})
		}
	}
	return verdicts
}

// fate is the order of precedence. A setting counts only once it is sure to apply. A
// rule that waits on an unknown code or summary is judged again at apply.
func (p Policy) fate(r Rule, own Severity) (Severity, Setting) {
	ignored := no
	if own == Warning {
		ignored = p.Settings[IgnoreWarnings].matches(r, loosening)
	}
	waived, waiver := either(p.Settings[ErrorsAsWarnings], p.Settings[WaiveErrors], r, loosening)
	promoted, promoter := either(p.Settings[WarningsAsErrors], p.Settings[PromoteWarnings], r, tightening)

	switch {
	case own == Error && waived != yes:
		return Error, Setting{}
	case p.Settings[Enforce].matches(r, tightening) == yes:
		return Error, p.Settings[Enforce]
	case ignored == yes:
		return Ignored, p.Settings[IgnoreWarnings]
	case waived == yes && (own == Error || promoted == yes):
		return Warning, waiver
	case promoted == yes && ignored == no && waived == no:
		return Error, promoter
	default:
		return Warning, Setting{}
	}
}

// either asks a switch, and if that is off, the list that does the same by rule.
func either(all, some Setting, r Rule, d direction) (answer, Setting) {
	if all.On {
		return yes, all
	}
	return some.matches(r, d), some
}
