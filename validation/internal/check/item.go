package check

import (
	"fmt"
	"time"
)

// Kind is what an item does. The values are those of the report's setting.
type Kind string

// All but the first are lists of the policy file.
const (
	BlockWaiver  Kind = "waiver"
	FileEnforce  Kind = "policy_enforce"
	FileWaiver   Kind = "policy_waiver"
	FileBaseline Kind = "policy_baseline"
)

// outcome is what an item of this kind is meant to make of the rules that it applies to.
func (k Kind) outcome() Outcome {
	if k == FileEnforce {
		return Failed
	}
	return Warned
}

// IsOfThePolicy reports whether the kind is a list of the policy file.
func (k Kind) IsOfThePolicy() bool { return k == FileEnforce || k == FileWaiver || k == FileBaseline }

// Noun is what a message calls an item that is not one of enforce.
func (k Kind) Noun() string {
	if k == FileBaseline {
		return "baseline"
	}
	return "waiver"
}

// Source is a line of a policy file.
type Source struct {
	File string
	Line int
}

// Where returns FILE:LINE, or just the file if there is no line.
func (s Source) Where() string {
	if s.Line == 0 {
		return s.File
	}
	return fmt.Sprint(s.File, ":", s.Line)
}

// Item is one pattern that counts for a time: that of a waiver block, or one of the policy file.
type Item struct {
	Kind Kind
	// Pattern has no Text while it is unknown.
	Pattern Pattern
	// Stacks is nil for an item that counts wherever it is read.
	Stacks          []StackPattern
	Reason, Contact string
	Source          Source
	// These are for a baseline. Place is its index in its file's list. IsListed is set
	// if it was written with several patterns, each of which became an Item.
	Place    int
	IsListed bool
	// The item is in force from the first instant, and until just before the second.
	from, end time.Time
	quiet     bool
	// hasUnknown is set if any value of a waiver block is unknown. Such a block waives nothing.
	hasUnknown bool
}

// Enforcing returns an item of enforce, which has no end.
func Enforcing(from time.Time) Item { return Item{Kind: FileEnforce, from: from, end: never} }

// End is the instant from which the item no longer counts, in UTC. It is nil for no end.
func (i *Item) End() *time.Time {
	if i.end.Equal(never) {
		return nil
	}
	return new(i.Until())
}

// From is the instant at which an item of enforce begins to count.
func (i *Item) From() time.Time { return i.from }

// Until is End with Never for no end.
func (i *Item) Until() time.Time { return i.end.Truncate(time.Second) }

// InForce is false for no item.
func (i *Item) InForce(now time.Time) bool {
	return i != nil && !now.Before(i.from) && now.Before(i.end)
}

// outlasts reports whether an item ends after another, which may be nil, or starts before it.
func (i *Item) outlasts(other *Item) bool {
	return other == nil || i.end.After(other.end) || i.from.Before(other.from)
}

func (i *Item) matches(t *target) answer { return i.Pattern.matches(t, i.Kind.outcome()) }

func (i *Item) cause() Cause { return Cause{Setting: string(i.Kind), Pattern: i.Pattern.Text, Item: i} }
