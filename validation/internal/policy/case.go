package policy

import (
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/rule"
)

// Moment tells whether a validator can count on being judged again.
type Moment int

// Only the plan of a resource can bring the CLI back at apply.
const (
	ResourcePlan Moment = iota
	LastChance
)

// Case is what each setting and each list of items says of one rule. It can be asked about any day.
type Case struct {
	rule     rule.Rule
	target   *target
	when     Moment
	settings [roles]step
	// These are the waiver blocks, and the lists of the policy.
	block, waiver, baseline, enforce matched
	onlyBlockWaives                  bool
	// otherwise is the outcome if no setting applies.
	otherwise Outcome
}

// matched holds the items of one kind that count for the longest time: one of those
// that are sure to match the rule, and one of those that may.
type matched struct{ sure, possible *Item }

// Match returns the case of a rule in a stack that has no settings of its own.
func (p *Policy) Match(stack string, r rule.Rule) *Case {
	// This function is short enough to be inlined, so a case that is not kept is not allocated.
	c := new(Case)
	c.match(p, stack, r)
	return c
}

func (c *Case) match(p *Policy, stack string, r rule.Rule) {
	c.rule, c.target, c.otherwise = r, targetOf(r), Outcome(r.Severity)
	items, exclusionsIn := p.matching(stack, c.target), map[string][]Pattern{}
	for _, item := range items {
		if item.Pattern.Excludes {
			exclusionsIn[item.Source.File] = append(exclusionsIn[item.Source.File], item.Pattern)
		}
	}
	for _, item := range items {
		if item.Kind != PolicyEnforce {
			c.of(item.Kind).add(item, item.matches(c.target))
		} else if !item.Pattern.Excludes {
			// An item of enforce forms a list with the exclusions of its own file.
			list := List{Patterns: append(exclusionsIn[item.Source.File], item.Pattern)}
			c.enforce.add(item, list.ask(c.target, Failed).applies)
		}
	}
}

// Match returns the case of a rule under the policy and the stack's own settings.
func (s *Stack) Match(r rule.Rule, when Moment) *Case {
	c := s.Policy.Match(s.Name, r)
	c.when, c.onlyBlockWaives = when, s.OnlyBlockWaives()
	for role, setting := range s.Settings {
		c.settings[role] = Role(role).ask(setting, c.target)
	}
	for _, w := range s.Waivers {
		if !w.HasUnknown {
			c.block.add(w, w.matches(c.target))
		}
	}
	return c
}

func (c *Case) of(kind Kind) *matched {
	switch kind {
	case BlockWaiver:
		return &c.block
	case PolicyWaiver:
		return &c.waiver
	case PolicyBaseline:
		return &c.baseline
	default:
		return &c.enforce
	}
}

func (m *matched) add(item *Item, matches answer) {
	if matches == yes && item.outlasts(m.sure) {
		m.sure = item
	} else if matches == maybe && item.outlasts(m.possible) {
		m.possible = item
	}
}

// Item returns the item of a kind that is sure to match the rule, in force or not, or nil.
// Of several, it is the one that counts for the longest time.
func (c *Case) Item(kind Kind) *Item { return c.of(kind).sure }

// Sparing returns the policy's waivers and baselines that count for the rule on a day, the strongest first.
func (c *Case) Sparing(day time.Time) []*Item {
	items := []*Item{c.waiver.sure, c.baseline.sure, c.waiver.possible, c.baseline.possible}
	return slices.DeleteFunc(items, func(item *Item) bool { return !item.InForce(day) })
}

// Setting returns the setting in a role with its pattern for the rule, and whether it is sure to apply.
func (c *Case) Setting(role Role) (by Cause, applies bool) {
	return c.settings[role].by, c.settings[role].applies == yes
}

// Matches reports whether the pattern of any item is sure to match the rule, and whether it may.
func (c *Case) Matches(item *Item) (sure, possible bool) {
	got := item.matches(c.target)
	return got == yes, got != no
}

// MissesOnlyTheSubject is false for a pattern such as *@www, which says nothing of the rule's code.
func (c *Case) MissesOnlyTheSubject(item *Item) bool {
	p := &item.Pattern
	namesTheCode := p.subject != nil && !slices.Equal(p.name, star) && p.name.matches(c.target.name.V)
	return namesTheCode && item.matches(c.target) == no
}

// With returns the case as it would be with another setting in one role.
func (c Case) With(role Role, setting Setting) *Case {
	c.settings[role] = role.ask(setting, c.target)
	return &c
}

// Granting returns the case as it would be with a waiver or a baseline that matches the rule and has no end.
func (c Case) Granting(kind Kind) *Case {
	c.of(kind).sure = &Item{Kind: kind, End: never}
	return &c
}
