package check

import "time"

// Kind is what an item does. The values are those of the report's setting.
type Kind string

// All but the first are lists of the policy file.
const (
	BlockWaiver Kind = "waiver"
	FileEnforce Kind = "policy_enforce"
	FileWaiver  Kind = "policy_waiver"
)

// outcome is what an item of this kind makes of the rules that it applies to.
func (k Kind) outcome() Outcome {
	if k == FileEnforce {
		return Failed
	}
	return Warned
}

// Item is one pattern that counts for a time: that of a waiver block, or one of the policy file.
type Item struct {
	Kind Kind
	// Pattern has no Text while it is unknown.
	Pattern Pattern
	// Stacks is nil for an item that counts wherever it is read.
	Stacks Stacks
	Reason string
	end    time.Time
	quiet  bool
	// hasUnknown is set if any value of a waiver block is unknown. Such a block waives nothing.
	hasUnknown bool
}

// Enforcing returns the item of enforce that has only a pattern.
func Enforcing(pattern Pattern) Item { return Item{Kind: FileEnforce, Pattern: pattern, end: never} }

// End is the instant from which the item no longer counts, in UTC, if it has one.
func (i *Item) End() (end time.Time, ends bool) { return i.end, !i.end.Equal(never) }

// inForce is false for no item.
func (i *Item) inForce(now time.Time) bool { return i != nil && now.Before(i.end) }

func (i *Item) matches(t *target) answer { return i.Pattern.matches(t, i.Kind.outcome()) }

func (i *Item) cause() Cause { return Cause{Setting: string(i.Kind), Pattern: i.Pattern.Text, Item: i} }
