package findings

import (
	"slices"

	"terraform-provider-validation/validation/internal/rule"
)

// Listed has every rule of a module. The others are its problems.
var (
	Listed = &Topic{name: "rule"}
	Secret = &Topic{"secret", "Prints a secret",
		"Texts are printed unmasked. Take the secret out. If x is safe, write nonsensitive(sensitive(x))."}
	IgnoredChanges = &Topic{"ignored_changes", "Hidden by ignore_changes",
		"It can keep a rule from the provider, and the rule then passes. Delete the ignore_changes."}
	InCheck = &Topic{"in_check", "In a check block",
		"The CLI turns these errors into warnings. Move each data source out of its check block."}
	Unreferenced = &Topic{"unreferenced", "Unreferenced",
		"OpenTofu 1.12 skips these at apply. Refer to each ephemeral resource's id, as in a precondition."}
	ProviderBlock = &Topic{"provider_block", "Has its own provider block",
		"A module's provider \"validation\" block shuts out its callers' waivers. Delete the block."}
	Unread = &Topic{"unread", "Module not read",
		"Each of these module blocks may call a local module, whose rules are not listed."}
	Untested = &Topic{"untested", "Untested",
		"A rule is tested when the reports show it true and also show it false."}

	ruleProblems = []*Topic{Secret, IgnoredChanges, InCheck, Unreferenced, ProviderBlock, Unread, Untested}
)

// RuleRow is a finding of the command rules. One that is not about a rule has only a source and a reason.
type RuleRow struct {
	Code, Summary, Source, Reason string
	Severity                      rule.Severity
	// Pieces are those of the summary, literal and computed by turns.
	Pieces []string
}

type RuleList struct {
	Summary string
	Rows    map[*Topic][]RuleRow
}

func (l RuleList) HasProblems() bool {
	return slices.ContainsFunc(ruleProblems, func(t *Topic) bool { return l.Rows[t] != nil })
}
