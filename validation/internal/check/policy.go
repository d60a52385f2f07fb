package check

import (
	"path"
	"slices"
)

// Policy is what the caller of a module wants done with the rules that fire. The
// zero policy changes nothing.
type Policy struct {
	IgnoreWarnings []string
	// Each of these holds the name of the argument or variable that turned it on,
	// and is empty when off.
	WarningsAsErrors, ErrorsAsWarnings string
}

// Verdict is the fate of a true rule.
type Verdict struct {
	Rule
	// Index is the rule's place in its check.
	Index   int
	Outcome Severity
	// note tells the reader which setting changed the severity, if one did.
	note string
}

// Judge returns a verdict for each true rule, in order.
func (p Policy) Judge(c Config) []Verdict {
	var verdicts []Verdict
	for i, r := range c.Rules {
		if !r.Condition.V {
			continue
		}
		v := Verdict{Rule: r, Index: i, Outcome: c.Severity}
		switch {
		case c.Severity == Error:
			if p.ErrorsAsWarnings != "" {
				v.Outcome, v.note = Warning, "This error is reported as a warning because "+p.ErrorsAsWarnings+" is true."
			}
		case p.ignores(r.Code.V):
			v.Outcome = Ignored
		case r.Code.Is == Unknown && len(p.IgnoreWarnings) > 0:
			// The code may turn out to be ignored, so this stays a warning until apply.
		case p.WarningsAsErrors != "" && p.ErrorsAsWarnings == "":
			v.Outcome, v.note = Error, "This warning is reported as an error because "+p.WarningsAsErrors+" is true."
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

// AlwaysStops reports whether every true rule of this severity is sure to fail the run.
func (p Policy) AlwaysStops(severity Severity) bool {
	return severity == Error && p.ErrorsAsWarnings == ""
}

func (p Policy) ignores(code string) bool {
	return code != "" && slices.ContainsFunc(p.IgnoreWarnings, func(pattern string) bool {
		// Of the characters special to path.Match, a pattern may hold only *.
		matched, _ := path.Match(pattern, code)
		return matched
	})
}
