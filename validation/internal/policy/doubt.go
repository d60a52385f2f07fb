package policy

// This file finds patterns that are well formed, but may not do what their author meant.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

// Origin is where a list of patterns was written. Each place has its own ways to go wrong.
type Origin int

// Only a variable is ever refused for a doubt.
const (
	InArgument Origin = iota
	InVariable
	InFile
)

type Doubt struct {
	Index int
	Text  string
	// Refused is set if the list must not be used as it is.
	Refused bool
}

func (l List) Doubts(origin Origin, role Role) (doubts []Doubt) {
	add := func(i int, refused bool, format string) {
		doubts = append(doubts, Doubt{i, fmt.Sprintf(format, l.Name, text.Excerpt(l.Patterns[i].Text)), refused})
	}
	times := map[string]int{}
	for _, p := range l.Patterns {
		times[p.Text]++
	}
	// In a variable, a word such as "all" is in doubt only if it stands alone, as the value of a switch would.
	wordsCount := role.Outcome() == Failed && (origin == InFile || origin == InVariable && len(l.Patterns) == 1)
	for i, p := range l.Patterns {
		_, subject, _ := rule.SplitCode(p.Text)
		switch {
		case wordsCount && times[p.Text] == 1 && slices.Contains(wordsForAll, strings.ToLower(p.Text)):
			add(i, origin == InVariable, loneWord)
		case p.Unquoted && strings.Contains(p.Text, " - "):
			add(i, false, joinedItem)
		case p.subject != nil && secondPattern.MatchString(text.Plain(subject)):
			add(i, false, runOnSubject)
		case p.subject != nil && p.Unquoted && strings.Contains(subject, ","):
			add(i, false, commaInSubject)
		}
	}
	i := slices.IndexFunc(l.Patterns, Pattern.endsInFreeText)
	takesAll := func(p Pattern) bool { return !p.Excludes && p.IsStar() }
	if origin == InVariable && i >= 0 && slices.ContainsFunc(l.Patterns[i:], takesAll) {
		add(i, role != IgnoreWarnings, strayStar) // No error is at stake in a list that only drops warnings.
	}
	return doubts
}

var (
	wordsForAll = []string{"true", "1", "yes", "on", "all", ".*"}
	// secondPattern is a separator, and then an exclusion, a comment or a word that is written as patterns are.
	secondPattern = regexp.MustCompile(`[\s\p{Z};,]([!#]|[^\s\p{Z};,]*(@|\.\*))`)
)

func (p Pattern) endsInFreeText() bool {
	parts := slices.Concat(p.summary, p.subject)
	return !p.Excludes && len(parts) > 0 && parts[len(parts)-1] != ""
}

// LineDashesUp is the advice for a text of the policy file that seems to be two items.
const LineDashesUp = "YAML joins an item that is indented too far to the item before it, so line the dashes up. " +
	"If it is meant as one text, put it in quotes."

// Each of these takes the list's name and the pattern.
const (
	loneWord = "%s is a list of patterns, so %q would match only a code of that form. Write * for every rule. " +
		"If you do mean that code, write it twice: %[2]s,%[2]s"
	joinedItem   = "In %s, %.200q is one pattern. " + LineDashesUp
	runOnSubject = "In %s, %.200q is one pattern, and all that follows its first @ is the subject. " +
		"If the rest is a second pattern or a comment, move it out. " +
		"If the subject is meant, write * for the space, ; or comma in it, and this warning goes."
	commaInSubject = "In %s, %.200q is one pattern, and the comma is part of its subject. " +
		"Give each pattern an item of its own. If it is meant as one pattern, put it in quotes."
	strayStar = `In the environment variable %s, a bare * comes after "%[2]s". ` +
		"A comma or a line end starts a new pattern, so that * matches every code.\n\n" +
		"If you mean one text that goes on, write:\n  %[2]s*\nIf you mean every rule, put the * first:\n  *, %[2]s"
)
