package check

// This file answers for a policy file with no CLI, from what a report says of a rule.

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Standing is all that a stack's own block and variables add to the fate of a true rule.
type Standing struct {
	// Outcome is what becomes of the rule with no policy file.
	Outcome Outcome
	// Waivable is set if a waiver of the policy file can let the rule pass.
	Waivable bool
}

func (r record) standing(now time.Time) Standing {
	r.waiver, r.baseline, r.enforce = matched{}, matched{}, matched{}
	return Standing{r.ruleOn(now).outcome, !r.onlyBlockWaives && r.settings[Enforce].applies != yes}
}

// Forecast is what a plan would make of a rule that is true, or not known to be false.
type Forecast struct {
	Outcome Outcome
	// Enforce is the item that makes the rule fail or, if it does not fail, that may once it is known.
	Enforce *Item
	// Named is the waiver or the baseline that the message would name.
	Named *Item
	// Exception is a waiver or a baseline that is sure to match. It is one in force, if there is any.
	Exception *Item
}

// Foretell judges as a plan does, with the stack's own lines of the order of precedence folded into one.
func (f File) Foretell(stack string, rule Rule, own Standing, on time.Time) Forecast {
	r := f.Prospect(stack, rule).in(own)
	inForce := firstInForce(on, r.waiver.sure, r.baseline.sure)
	forecast := Forecast{Outcome: Pending, Exception: cmp.Or(inForce, r.waiver.sure, r.baseline.sure)}
	if rule.Condition.V {
		forecast.Outcome = r.ruleOn(on).outcome
		forecast.Named = r.toName(forecast.Outcome, on)
	}
	if inForce == nil && (forecast.Outcome != Failed || r.isEnforced(on)) {
		forecast.Enforce = r.enforce.at(on).by.Item
	}
	return forecast
}

// Prospect is what a policy file would make of a rule if it were true, on any day and under any Standing.
type Prospect struct{ record record }

// Prospect matches the rule once.
func (f File) Prospect(stack string, rule Rule) Prospect {
	return Prospect{f.match(stack, targetOf(rule))}
}

func (p Prospect) in(own Standing) record {
	p.record.otherwise, p.record.onlyBlockWaives = own.Outcome, !own.Waivable
	return p.record
}

// FirstFailure returns the first instant, from one on, at which the rule fails, or Never. From then on
// it always fails, because an item of enforce does not end, and a waiver or a baseline does not start.
func (p Prospect) FirstFailure(own Standing, from time.Time) time.Time {
	r := p.in(own)
	if r.fails(from) {
		return from
	}
	return r.firstTime(from, r.fails)
}

// Enforce is the earliest item that is sure to enforce the rule, whether or not it has begun or is held off. It may be nil.
func (p Prospect) Enforce() *Item { return p.record.enforce.sure }

// Exceptions are the waivers and baselines that count at an instant, the strongest first.
func (p Prospect) Exceptions(at time.Time) []*Item {
	w, b := p.record.waiver, p.record.baseline
	return slices.DeleteFunc([]*Item{w.sure, b.sure, w.possible, b.possible}, func(i *Item) bool { return !i.InForce(at) })
}

// Matching returns the items of a stack that match a rule or may, whether or not they are in force.
func (f File) Matching(stack string, rule Rule) []*Item { return f.matching(stack, targetOf(rule)) }

// Matches reports whether the pattern of a waiver or a baseline is sure to match a rule.
func (p *Pattern) Matches(rule Rule) bool { return p.matches(targetOf(rule), Warned) == yes }

// Example returns a rule that the pattern matches, with a star for each wildcard.
func (p *Pattern) Example() Rule {
	code := strings.TrimSuffix(p.name.example()+"@"+p.subject.example(), "@")
	return Rule{Code: Of(code), Summary: Of(p.summary.example())}
}

// Literally returns the text that matches a stack or a subject and nothing else.
func Literally(text string) string { return strings.ReplaceAll(plain(text), "*", `\*`) }

// PatternFor returns the narrowest pattern that matches a code, or "" for a code that has no name.
func PatternFor(code string) string {
	name, subject, _ := strings.Cut(code, "@")
	switch {
	case name == "" || !isName(name):
		return ""
	case IsBlank(subject):
		return name
	default:
		return name + "@" + Literally(subject)
	}
}
