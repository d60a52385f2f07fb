package policy

import (
	"time"

	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

// Stack is all that decides the outcome of a rule in one stack. The zero Stack leaves each rule as its author wrote it.
type Stack struct {
	Name     string
	Settings Settings
	Hidden   []HiddenVariable
	Waivers  []*Item
	// BlockLenient is the provider block's own errors_as_warnings, for which no variable stands in.
	BlockLenient rule.Value[bool]
	// HidesWaiveErrors is set if the provider block would keep VALIDATION_WAIVE_ERRORS from counting.
	HidesWaiveErrors bool
	Policy           Policy
	Now              time.Time
}

// HiddenVariable is set, but counts for nothing because of these arguments.
type HiddenVariable struct {
	Setting   Setting
	Role      Role
	Arguments []string
}

// OnlyBlockWaives reports whether the provider block sets errors_as_warnings to false,
// or may. A root relies on that to keep a waiver from outside from letting an error pass.
func (s *Stack) OnlyBlockWaives() bool { return s.BlockLenient.Is != rule.Null && !s.BlockLenient.V }

// Judge returns a verdict for each rule of a validator, in order, and whether all are settled.
func (s *Stack) Judge(v rule.Validator, when Moment) (verdicts []Verdict, settled bool) {
	verdicts, settled = make([]Verdict, len(v.Rules)), true
	for i, r := range v.Rules {
		switch {
		case r.Condition.V:
			verdicts[i] = s.Match(r, when).On(s.Now)
			settled = settled && verdicts[i].settled
		case r.Condition.Is == rule.Unknown:
			verdicts[i], settled = Verdict{Rule: r, Outcome: Pending}, false
		default:
			verdicts[i] = Verdict{Rule: r, Outcome: Passed}
		}
	}
	return verdicts, settled
}

// Patterns lists the patterns that were read for this stack, exclusions and items that are not in force included.
func (s *Stack) Patterns() []Cause {
	return s.patternsThat(s.Policy.ItemsFor(s.Name), func(*Pattern, Outcome) bool { return true })
}

// Match is a pattern that matches a rule, and the setting that has it, as the full report has them.
type Match struct {
	Setting string `json:"setting"`
	Pattern string `json:"pattern"`
}

// Matches lists the patterns that match a rule, whether or not they decide anything.
// A switch that is on counts as the pattern *.
func (s *Stack) Matches(r rule.Rule) []Match {
	t, matches := targetOf(r), []Match{}
	isMatch := func(pattern *Pattern, outcome Outcome) bool { return pattern.matches(t, outcome) == yes }
	for _, c := range s.patternsThat(s.Policy.matching(s.Name, t), isMatch) {
		matches = append(matches, Match{c.Setting, text.Excerpt(c.Pattern)})
	}
	for _, setting := range s.Settings {
		if toggle, isSwitch := setting.(Switch); isSwitch && toggle.On.V {
			matches = append(matches, Match{toggle.Name, "*"})
		}
	}
	return matches
}

func (s *Stack) patternsThat(ofThePolicy []*Item, keep func(*Pattern, Outcome) bool) (found []Cause) {
	addItems := func(items []*Item, outcome Outcome) {
		for _, item := range items {
			if item.Kind.outcome() == outcome && !item.HasUnknown && keep(&item.Pattern, outcome) {
				found = append(found, item.cause())
			}
		}
	}
	addItems(ofThePolicy, Failed)
	for role, setting := range s.Settings {
		list, _ := setting.(List)
		for i := range list.Patterns {
			if keep(&list.Patterns[i], Role(role).Outcome()) {
				found = append(found, Cause{Setting: list.Name, Pattern: list.Patterns[i].Text})
			}
		}
	}
	addItems(ofThePolicy, Warned)
	addItems(s.Waivers, Warned)
	return found
}
