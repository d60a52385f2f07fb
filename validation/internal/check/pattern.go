package check

import (
	"regexp"
	"strings"
)

// PatternSyntax is what a pattern is made of, in words.
const PatternSyntax = "A pattern is a code, such as vpc.*, made of the wildcard *, " + CodeAlphabet +
	"\nOr it is summary: and then a summary, such as summary:The cidr input*" +
	"\nA ! before either excludes what it matches."

var (
	codePattern = regexp.MustCompile(`^[A-Za-z0-9_.*-]+$`)
	wildcard    = regexp.MustCompile(`\*+`)
)

// Pattern picks out rules by their code or their summary.
type Pattern struct {
	Excludes  bool
	onSummary bool
	// parts is the literal text before, between and after the wildcards.
	parts []string
}

// ParsePattern prepares a pattern, and reports whether it is well formed.
func ParsePattern(text string) (p Pattern, ok bool) {
	text, p.Excludes = strings.CutPrefix(strings.TrimSpace(text), "!")
	text, p.onSummary = strings.CutPrefix(strings.TrimSpace(text), "summary:")
	text = strings.TrimSpace(text)
	p.parts = wildcard.Split(text, -1)
	return p, p.onSummary && text != "" || codePattern.MatchString(text)
}

// answer is ordered so that min is "and", and max is "or".
type answer int

const (
	no answer = iota
	// maybe waits on a code or a summary that is not known yet.
	maybe
	yes
)

// direction is what a list of patterns does to a rule. A bare * tightens any rule,
// but loosens only one that has a code: an author who gave none has not offered it.
type direction bool

const (
	tightening direction = true
	loosening  direction = false
)

// matches says whether a rule is included by one of a list's patterns and excluded by none.
func (s Setting) matches(r Rule, d direction) answer {
	summary := Value[string]{V: strings.TrimSpace(r.Summary.V), Is: r.Summary.Is}
	included, excluded := no, no
	for i := range s.Patterns {
		p, subject, got := &s.Patterns[i], &r.Code, no
		if p.onSummary {
			subject = &summary
		}
		switch {
		case d == tightening && p.matchesAnything():
			got = yes
		case subject.Is == Unknown:
			got = maybe
		case (p.onSummary || subject.V != "") && p.matchesText(subject.V):
			got = yes
		}
		if p.Excludes {
			excluded = max(excluded, got)
		} else {
			included = max(included, got)
		}
	}
	return min(included, yes-excluded)
}

func (p *Pattern) matchesAnything() bool {
	return len(p.parts) == 2 && p.parts[0] == "" && p.parts[1] == ""
}

// matchesText reads the text once. Taking each part at its first place leaves the
// most room for the rest, so there is nothing to try again.
func (p *Pattern) matchesText(text string) bool {
	last := len(p.parts) - 1
	if last == 0 {
		return text == p.parts[0]
	}
	text, found := strings.CutSuffix(text, p.parts[last])
	if found {
		text, found = strings.CutPrefix(text, p.parts[0])
	}
	for i := 1; found && i < last; i++ {
		_, text, found = strings.Cut(text, p.parts[i])
	}
	return found
}
