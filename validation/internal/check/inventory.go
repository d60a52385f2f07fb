package check

// This file lists a policy's patterns, for the full report.

// Patterns lists the patterns that were read for this stack, exclusions and items that are not in force included.
func (p *Policy) Patterns() []Cause {
	return p.patternsThat(p.File.Items, func(*Pattern, Outcome) bool { return true })
}

// Matches lists the patterns that match a rule, whether or not they decide anything.
func (p *Policy) Matches(r Rule) []Cause {
	t := targetOf(r)
	return p.patternsThat(p.File.matching(p.Stack, t), func(pattern *Pattern, outcome Outcome) bool {
		return pattern.matches(t, outcome) == yes
	})
}

func (p *Policy) patternsThat(fileItems []*Item, keep func(*Pattern, Outcome) bool) (found []Cause) {
	addItems := func(items []*Item, outcome Outcome) {
		for _, item := range items {
			if item.Kind.outcome() == outcome && !item.hasUnknown && item.isFor(p.Stack) && keep(&item.Pattern, outcome) {
				found = append(found, item.cause())
			}
		}
	}
	addItems(fileItems, Failed)
	for role, setting := range p.Settings {
		list, _ := setting.(List)
		for i := range list.Patterns {
			if keep(&list.Patterns[i], Role(role).Outcome()) {
				found = append(found, Cause{Setting: list.Name, Pattern: list.Patterns[i].Text})
			}
		}
	}
	addItems(fileItems, Warned)
	addItems(p.Waivers, Warned)
	return found
}
