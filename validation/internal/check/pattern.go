package check

import (
	"slices"
	"strings"
)

// PatternSyntax is what a pattern is made of, in words.
const PatternSyntax = "A pattern is a code, such as vpc.*, made of the wildcard *, " + codeAlphabet +
	"\nIt may end in @ and a subject, such as bucket.public@www" +
	"\nOr it is summary: and then a summary, such as summary:The cidr input*" +
	"\nA ! before a pattern excludes what it matches."

// Pattern picks out rules by their code or their summary.
type Pattern struct {
	// Text is the pattern as it was written.
	Text     string
	Excludes bool
	// Unquoted is set for a pattern that stood in YAML without quotes.
	Unquoted bool
	// A pattern has either a summary or a name. A name with no subject takes every subject.
	summary, name, subject glob
}

// ParsePattern prepares a pattern, and reports whether it is well formed.
func ParsePattern(text string) (p Pattern, ok bool) {
	p.Text = text
	text, p.Excludes = strings.CutPrefix(plain(text), "!")
	if summary, found := strings.CutPrefix(plain(text), "summary:"); found {
		p.summary = parseGlob(plain(summary))
		return p, plain(summary) != ""
	}
	name, subject, hasSubject := strings.Cut(plain(text), "@")
	if p.name = parseGlob(name); hasSubject {
		p.subject = parseEscapedGlob(subject)
	}
	return p, name != "" && isName(strings.ReplaceAll(name, "*", "")) && hasSubject == (subject != "")
}

// plain drops what does not count in a comparison. A summary that was pasted from
// the CLI's output can hold the word joiner that shieldColourWords put there.
func plain(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, wordJoiner, "")) }

// IsBlank reports whether a text has nothing that counts.
func IsBlank(text string) bool { return plain(text) == "" }

// HasWildcard reports whether the pattern has a * that is not escaped.
func (p *Pattern) HasWildcard() bool { return max(len(p.summary), len(p.name), len(p.subject)) > 1 }

func (p *Pattern) isStar() bool { return p.subject == nil && slices.Equal(p.name, glob{"", ""}) }

// answer is ordered so that min is "and", and max is "or".
type answer int

const (
	no answer = iota
	// maybe waits on a code or a summary that is not known yet.
	maybe
	yes
)

func (a answer) not() answer { return yes - a }

// target is what policy sees of a rule.
type target struct {
	severity      Severity
	name, summary Value[string]
	subject       string
}

func targetOf(r Rule) *target {
	name, subject, _ := strings.Cut(r.Code.V, "@")
	return &target{r.Severity, Value[string]{name, r.Code.Is}, Value[string]{plain(r.Summary.V), r.Summary.Is}, plain(subject)}
}

// matches takes no notice of Excludes. A bare * can make any rule fail, but lets pass
// only one that has a code: an author who gave none has not offered it.
func (p *Pattern) matches(t *target, toMake Outcome) answer {
	wanted, text := p.name, &t.name
	if p.summary != nil {
		wanted, text = p.summary, &t.summary
	}
	switch {
	case toMake == Failed && p.isStar():
		return yes
	case text.Is == Unknown:
		return maybe
	case p.subject != nil && (t.subject == "" || !p.subject.matches(t.subject)):
		return no
	case (p.summary != nil || text.V != "") && wanted.matches(text.V):
		return yes
	default:
		return no
	}
}
