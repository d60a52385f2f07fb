package findings

import "math"

// Topic is a kind of finding: its name in JSON, its heading, and the reader's next step.
type Topic struct{ name, heading, advice string }

// These tell what another policy would change.
var (
	WouldFail = &Topic{"fails", "Would fail",
		"Fix each violation, waive it in the policy, or move its date more than 14 days ahead."}
	FailsLater = &Topic{"upcoming", "Would fail later",
		"Each stack's owner has at least 14 days to fix the violation, so tell them now."}
	WouldPass = &Topic{"passes", "Would pass",
		"These rules fail before the change. Make sure that each of them is meant to pass."}
	MayFail = &Topic{"unknown", "May fail at apply",
		"The plan could not tell whether these rules fire or match. Ask each stack's owner."}
	Weaker = &Topic{"weaker", "Weaker than before",
		"The change lets these rules pass for longer than before. Make sure that this is meant."}
	Loosened = &Topic{"loosened", "Loosened",
		"Check which rules and stacks each pattern matches. Future rules will match it too."}
	LeftOut = &Topic{"", "Left out",
		"The baseline has no item for these rules. Fix each violation, or waive it in the policy."}
	HasItem = &Topic{"", "Covered until an earlier date",
		"Each has a waiver or a baseline already. For more time, extend its expires date."}
)

// These tell what a fleet's plans did.
var (
	Incomplete = &Topic{"incomplete", "Incomplete plans",
		"Fix each plan, and rerun the record command. Until then, the plan may hide violations."}
	Unbound = &Topic{"unbound", "Not reached by the policy",
		"Plan each one with VALIDATION_STACK set and a current provider, on the machine that runs record."}
	Upcoming = &Topic{"upcoming", "Enforced within 30 days",
		"These rules pass today. Fix each violation before the date, or ask for a waiver."}
	Shared = &Topic{"shared", "One waiver or baseline for several rules",
		"A new violation may hide behind an old one. Give each rule a subject of its own."}
	Unjudged = &Topic{"unknown", "Unknown at plan",
		"The plan could not judge these rules, so each may still fire at apply."}
	Fired = &Topic{"fired", "Fired",
		"These are violations. Only those under Failed stop their stack's plan."}
)

// These tell what has become of a policy's items.
var (
	Ended = &Topic{"ended", "Ended",
		"Delete each one, or extend its expires date if its rule still needs it."}
	Ending = &Topic{"ending", "Ending within 30 days",
		"Fix each violation before the date, or extend its expires date."}
	Unmatched = &Topic{"unmatched", "Matches no rule",
		"Look for a typing mistake in each pattern, or for a rule whose code was renamed."}
	NoStack = &Topic{"no_stack", "Matches no stack",
		"Look for a typing mistake, a stack that was renamed, or a report that is missing."}
	Unneeded = &Topic{"unneeded", "No longer needed",
		"No plan needs these. Delete each one."}
	Gone = &Topic{"gone", "Not used in these reports",
		"The plans did not use these. Keep one if its rule is not released yet, or runs only at apply."}
	Pruned = &Topic{"pruned", "Pruned",
		"No plan needs these items. Without them, a violation that comes back counts as new."}
	PrunedGone = &Topic{"pruned", "Pruned without proof",
		"Deleted because of --gone. Put one back if its rule is not released yet, or runs only at apply."}
	ByHand = &Topic{"unneeded", "To delete by hand",
		"No plan needs these items, but prune cannot cut them out of their files."}
)

// mostRows is how many findings the formats for people show. The list of all that fired calls for no action.
func (t *Topic) mostRows() int {
	if t == Fired {
		return 50
	}
	return math.MaxInt
}
