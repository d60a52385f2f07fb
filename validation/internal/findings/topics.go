package findings

import "math"

// Topic is a kind of finding: its name in JSON, its heading, and the reader's next step.
type Topic struct{ name, heading, advice string }

// These tell what another policy would change.
var (
	WouldFail = &Topic{"fails", "Would fail", "Fix each violation, waive it in the policy, or delay its enforcement with the baseline command."}
	WouldPass = &Topic{"passes", "Would pass", "These rules fail before the change. Make sure that each of them is meant to pass."}
	MayFail   = &Topic{"unknown", "May fail at apply", "The plan does not know each rule's condition or code. Ask its stack's owner."}
	Weaker    = &Topic{"weaker", "Weaker than the base", "If one of these rules fired, it would pass on a day on which the base would fail it."}
	Unproven  = &Topic{"unproven", "New, with an effect that no report shows", "Read each item as it is written. It may be mistyped, or let rules pass that are still to come."}
	Broad     = &Topic{"broad", "New, and broader than one rule", "Read each item as it is written. It also covers the rules and stacks that are still to come."}
	Narrowed  = &Topic{"narrowed", "Enforce that is narrowed", "Read the change to each of these items of the base. It also acts on rules that are still to come."}
	LeftOut   = &Topic{"", "Left out", "These would fail before --expires. A baseline cannot hold them, so fix or waive each one."}
)

// These tell what a fleet's plans did.
var (
	Incomplete = &Topic{"incomplete", "Incomplete plans", "Mend each plan and record it again. Until then, its stack may have rules that are not shown."}
	Unbound    = &Topic{"unbound", "Not bound by the policy", "Plan each one with VALIDATION_STACK set and a current provider, on the machine that runs record."}
	Upcoming   = &Topic{"upcoming", "Enforced within 30 days", "These rules pass today. Fix each violation before the date, or ask for a waiver."}
	Shared     = &Topic{"shared", "One item for several rules", "A new violation may hide behind an old one. Give each rule a subject of its own."}
	Unjudged   = &Topic{"unknown", "Unknown at plan", "The plan could not judge these rules, so each may still fire at apply."}
	Fired      = &Topic{"fired", "Fired", "Start with the rules that failed. The others let their stack's plan pass."}
)

// These tell what has become of a policy's items.
var (
	Ended     = &Topic{"ended", "Ended", "Delete each one, or move its expires if its rule still needs it."}
	Ending    = &Topic{"ending", "Ending within 30 days", "Fix each violation before the date, or move its expires."}
	Unmatched = &Topic{"unmatched", "Matches no rule", "Look for a typing mistake in each pattern, or for a code that was renamed."}
	NoStack   = &Topic{"no_stack", "Matches no stack", "Look for a typing mistake, a stack that was renamed, or a report that is missing."}
	Unneeded  = &Topic{"unneeded", "No longer needed", "No plan needs these. Delete each one."}
	Pruned    = &Topic{"pruned", "Pruned", "No plan needs these items. A violation that comes back is now treated as a new one."}
	ByHand    = &Topic{"unneeded", "To delete by hand", "No plan needs these items, but prune cannot cut them out of their files."}
	Gone      = &Topic{"gone", "Not used in these reports", "An item here may be for a rule that was deleted, is still to come, or was put off until apply."}
)

// mostRows is the number of findings that the formats for people show. The list of all that fired calls for no action.
func (t *Topic) mostRows() int {
	if t == Fired {
		return 50
	}
	return math.MaxInt
}
