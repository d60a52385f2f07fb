package policy

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"terraform-provider-validation/validation/internal/text"
)

// ParseStackName returns a name as the policy knows it.
// A problem completes a sentence that starts with the name of the variable or the flag.
func ParseStackName(written string) (name, problem string) {
	if !utf8.ValidString(written) {
		return "", fmt.Sprintf("is %.80q, which is not UTF-8. Neither a policy nor a report could spell that name.", written)
	}
	return text.Normal(strings.TrimSpace(written)), ""
}

type StackPattern struct {
	Text     string
	Excludes bool
	name     glob
}

// ParseStack prepares a pattern. Only in a list does ! start an exclusion.
func ParseStack(written string, inList bool) StackPattern {
	s := StackPattern{Text: written}
	if inList {
		written, s.Excludes = strings.CutPrefix(text.Plain(written), "!")
	}
	s.name = parseEscapedGlob(written)
	return s
}

// EveryStack stands for the stack of an item that has none. It has no Text.
func EveryStack() StackPattern { return StackPattern{name: star} }

func StackNamed(name string) StackPattern {
	return StackPattern{Text: name, name: glob{text.Plain(name)}}
}

type StackKey string

// Key is equal for patterns that mean the same, however they were spaced. It has a word joiner for each wildcard.
func (s StackPattern) Key() StackKey {
	sign := "+"
	if s.Excludes {
		sign = "!"
	}
	return StackKey(sign + strings.Join(s.name, text.WordJoiner))
}

func (s StackPattern) Equals(other StackPattern) bool { return s.Key() == other.Key() }

func (s StackPattern) HasWildcard() bool { return len(s.name) > 1 }

// Matches takes no notice of Excludes.
func (s StackPattern) Matches(name string) bool { return s.name.matches(text.Plain(name)) }

// Example returns a name that the pattern matches, with a star for each wildcard.
func (s StackPattern) Example() string { return strings.Join(s.name, "*") }
