package policy

// This file lets a command judge a rule from a report again, without the stack's own settings.

import (
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

// Standing sums up a stack's own settings for one true rule. A report keeps it.
type Standing struct {
	// Outcome is what becomes of the rule with no policy.
	Outcome Outcome
	// Waivable is set if a waiver of the policy can let the rule pass.
	Waivable bool
}

func (c Case) Standing(day time.Time) Standing {
	c.waiver, c.baseline, c.enforce = matched{}, matched{}, matched{}
	return Standing{c.decide(day).outcome, !c.onlyBlockWaives && c.settings[Enforce].applies != yes}
}

// Given puts a standing in the place of the stack's own settings.
// If only a waiver block lets the rule pass there, it also takes that block, and else nil.
func (c Case) Given(own Standing, block *Item) *Case {
	c.otherwise, c.onlyBlockWaives = own.Outcome, !own.Waivable
	if block != nil {
		c.otherwise, c.block.sure = Failed, block
	}
	return &c
}

// AtWorst returns the case as it is if what is unknown of the rule turns out to match enforce, and nothing else.
func (c Case) AtWorst() *Case {
	c.enforce.takeForSure()
	c.waiver.possible, c.baseline.possible = nil, nil
	return &c
}

func (c Case) AtBest() *Case {
	c.waiver.takeForSure()
	c.baseline.takeForSure()
	return &c
}

func (m *matched) takeForSure() {
	if m.possible != nil {
		m.add(m.possible, yes)
	}
}

// FailsBySettings takes what Stack.Matches gave for a rule. It reports whether
// the rule would fail if it were true, with no policy and no waiver block.
func FailsBySettings(severity rule.Severity, matches []Match) bool {
	c := Case{otherwise: Outcome(severity)}
	var isExcluded [roles]bool
	for _, match := range matches {
		if role, found := RoleOf(match.Setting); found && role.actsOn(severity) {
			isExcluded[role] = isExcluded[role] || strings.HasPrefix(text.Plain(match.Pattern), "!")
			c.settings[role] = step{applies: answerFor(!isExcluded[role]), outcome: role.Outcome()}
		}
	}
	return c.Fails(never)
}
