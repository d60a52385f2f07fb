package check

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// ParseStackName returns a name in the Unicode normal form in which the policy is read.
// A problem completes a sentence that starts with the name of the variable or the flag.
func ParseStackName(text string) (name, problem string) {
	if !utf8.ValidString(text) {
		return "", fmt.Sprintf("is %.80q, which is not UTF-8. Neither a policy nor a report could spell that name.", text)
	}
	return norm.NFC.String(strings.TrimSpace(text)), ""
}

// StackPattern picks out stacks by their names.
type StackPattern struct {
	// Text is the pattern as it was written.
	Text     string
	Excludes bool
	name     glob
}

// ParseStack prepares a pattern. Only in a list does ! start an exclusion, because
// a single text that starts with it has always been a name.
func ParseStack(text string, inList bool) StackPattern {
	s := StackPattern{Text: text}
	if inList {
		text, s.Excludes = strings.CutPrefix(plain(text), "!")
	}
	s.name = parseEscapedGlob(text)
	return s
}

// StackNamed returns the pattern that matches one name.
func StackNamed(name string) StackPattern { return StackPattern{Text: name, name: glob{plain(name)}} }

// StackKey is a StackPattern that can be compared.
type StackKey string

// Key is equal for patterns that mean the same, however they were spaced. A plain text has no word joiner, so one can mark a wildcard.
func (s StackPattern) Key() StackKey {
	sign := "+"
	if s.Excludes {
		sign = "!"
	}
	return StackKey(sign + strings.Join(s.name, wordJoiner))
}

// Matches takes no notice of Excludes.
func (s StackPattern) Matches(stack string) bool { return s.name.matches(plain(stack)) }

// Literal is the one name that the pattern matches, or "" if it has a wildcard.
func (s StackPattern) Literal() string { return s.name.literal() }

// Example returns a name that the pattern matches, with a star for each wildcard.
func (s StackPattern) Example() string { return s.name.example() }

// isFor reports whether the item counts in a stack. For a stack with no name the doubt goes against the stack.
func (i *Item) isFor(stack string) bool {
	return plain(stack) == "" && i.Kind == FileEnforce || Covers(i.Stacks, stack)
}

// Covers reports whether a list includes a stack and does not exclude it. A nil list covers every stack.
func Covers(stacks []StackPattern, stack string) bool {
	included := stacks == nil
	stack = plain(stack)
	for _, s := range stacks {
		matches := s.name.matches(stack)
		if s.Excludes && (matches || stack == "") {
			return false
		}
		included = included || matches
	}
	return included
}
