package policy

import (
	"fmt"
	"slices"
	"time"
)

// Kind is the list that an item stands in. The values are those of the report's setting.
type Kind string

const (
	BlockWaiver    Kind = "waiver"
	PolicyEnforce  Kind = "policy_enforce"
	PolicyWaiver   Kind = "policy_waiver"
	PolicyBaseline Kind = "policy_baseline"
)

// KindOf takes the name of a setting in a report. It returns "" for one that is no list of items.
func KindOf(setting string) Kind {
	for _, kind := range []Kind{BlockWaiver, PolicyEnforce, PolicyWaiver, PolicyBaseline} {
		if setting == string(kind) {
			return kind
		}
	}
	return ""
}

// outcome is what an item of this kind is meant to make of the rules that it applies to.
func (k Kind) outcome() Outcome {
	if k == PolicyEnforce {
		return Failed
	}
	return Warned
}

func (k Kind) IsOfThePolicy() bool { return k != "" && k != BlockWaiver }

// Noun is what a message calls an item that is not one of enforce.
func (k Kind) Noun() string {
	if k == PolicyBaseline {
		return "baseline"
	}
	return "waiver"
}

type Source struct {
	File string
	Line int
}

func (s Source) Where() string {
	if s.Line == 0 {
		return s.File
	}
	return fmt.Sprint(s.File, ":", s.Line)
}

// Item is a waiver block, or an entry of the policy. An entry with several patterns becomes an Item for each.
type Item struct {
	Kind Kind
	// Pattern has no Text while it is unknown.
	Pattern Pattern
	// Stacks is nil for an item that counts wherever it is read.
	Stacks []StackPattern
	// The item is in force from the first instant, and until just before the second, which may be Never.
	From, End       time.Time
	Reason, Contact string
	Source          Source
	// Place is the index of a waiver's or a baseline's entry in its file's list.
	Place int
	// IsListed is set if that entry has other patterns too.
	IsListed bool
	Quiet    bool
	// HasUnknown is set if any value of a waiver block is unknown. Such a block waives nothing.
	HasUnknown bool
}

// Tightens reports whether an item stands in enforce, if only as an exclusion. Any other lets rules pass.
func (i *Item) Tightens() bool { return i.Kind == PolicyEnforce }

func (i *Item) Enforces() bool { return i.Tightens() && !i.Pattern.Excludes }

// Names returns the item's stack without its exclusions.
func (i *Item) Names() []StackPattern {
	if i.Stacks == nil {
		return []StackPattern{EveryStack()}
	}
	return slices.DeleteFunc(slices.Clone(i.Stacks), func(s StackPattern) bool { return s.Excludes })
}

func (i *Item) Exclusions() []StackPattern {
	return slices.DeleteFunc(slices.Clone(i.Stacks), func(s StackPattern) bool { return !s.Excludes })
}

// InForce is false for no item.
func (i *Item) InForce(day time.Time) bool {
	return i != nil && !day.Before(i.From) && day.Before(i.End)
}

// outlasts reports whether an item ends after another, which may be nil, or starts before it.
func (i *Item) outlasts(other *Item) bool {
	return other == nil || i.End.After(other.End) || i.From.Before(other.From)
}

func (i *Item) matches(t *target) answer { return i.Pattern.matches(t, i.Kind.outcome()) }

func (i *Item) cause() Cause { return Cause{Setting: string(i.Kind), Pattern: i.Pattern.Text, Item: i} }
