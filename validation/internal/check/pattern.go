package check

import (
	"regexp"
	"strings"
)

// PatternSyntax is what a pattern is made of, in words.
const PatternSyntax = "A pattern is a code, such as vpc.*, made of the wildcard *, " + CodeAlphabet +
	"\nIt may end in @ and a subject, such as bucket.public@www" +
	"\nOr it is summary: and then a summary, such as summary:The cidr input*" +
	"\nA ! before a pattern excludes what it matches."

var (
	namePattern = regexp.MustCompile(`^[A-Za-z0-9_.*-]+$`)
	wildcard    = regexp.MustCompile(`\*+`)
)

// Pattern picks out rules by their code or their summary.
type Pattern struct {
	// Text is the pattern as it was written.
	Text      string
	Excludes  bool
	onSummary bool
	// glob is for the summary, or for the name in a code. With no subject, any will do.
	glob, subject glob
}

// ParsePattern prepares a pattern, and reports whether it is well formed.
func ParsePattern(text string) (p Pattern, ok bool) {
	p.Text = text
	text, p.Excludes = strings.CutPrefix(plain(text), "!")
	text, p.onSummary = strings.CutPrefix(plain(text), "summary:")
	if text = plain(text); p.onSummary {
		p.glob = wildcard.Split(text, -1)
		return p, text != ""
	}
	name, subject, hasSubject := strings.Cut(text, "@")
	p.glob = wildcard.Split(name, -1)
	if hasSubject {
		// The text has no word joiner left, so one can hold the place of a literal star.
		for _, part := range wildcard.Split(strings.ReplaceAll(plain(subject), `\*`, wordJoiner), -1) {
			p.subject = append(p.subject, strings.ReplaceAll(part, wordJoiner, "*"))
		}
	}
	return p, namePattern.MatchString(name) && hasSubject == (subject != "")
}

// plain drops what does not count in a comparison. A summary that was pasted from
// the CLI's output can hold the word joiner that shieldColourWords put there.
func plain(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, wordJoiner, "")) }

// IsBareStar reports whether the pattern takes in every code.
func (p Pattern) IsBareStar() bool { return !p.Excludes && !p.onSummary && p.isStar() }

// EndsInFreeText reports whether the pattern takes in rules by a text that could go on after a comma.
func (p Pattern) EndsInFreeText() bool {
	text := p.subject
	if p.onSummary {
		text = p.glob
	}
	return !p.Excludes && text != nil && text[len(text)-1] != ""
}

func (p *Pattern) isStar() bool {
	return len(p.glob) == 2 && p.glob[0] == "" && p.glob[1] == "" && p.subject == nil
}

// answer is ordered so that min is "and", and max is "or".
type answer int

const (
	no answer = iota
	// maybe waits on a code or a summary that is not known yet.
	maybe
	yes
)

// target is what patterns see of a rule.
type target struct {
	name, summary Value[string]
	subject       string
}

func targetOf(r Rule) *target {
	name, subject, _ := strings.Cut(r.Code.V, "@")
	return &target{Value[string]{name, r.Code.Is}, Value[string]{plain(r.Summary.V), r.Summary.Is}, plain(subject)}
}

// matches takes no notice of Excludes. A bare * tightens any rule, but loosens only
// one that has a code: an author who gave none has not offered it.
func (p *Pattern) matches(t *target, role Role) answer {
	text := &t.name
	if p.onSummary {
		text = &t.summary
	}
	switch {
	case role.Tightens() && p.isStar():
		return yes
	case text.Is == Unknown:
		return maybe
	case p.subject != nil && (t.subject == "" || !p.subject.matches(t.subject)):
		return no
	case (p.onSummary || text.V != "") && p.glob.matches(text.V):
		return yes
	default:
		return no
	}
}

// glob is the literal text before, between and after the wildcards.
type glob []string

// matches reads the text once. Taking each part at its first place leaves the
// most room for the rest, so there is nothing to try again.
func (g glob) matches(text string) bool {
	last := len(g) - 1
	if last == 0 {
		return text == g[0]
	}
	text, found := strings.CutSuffix(text, g[last])
	if found {
		text, found = strings.CutPrefix(text, g[0])
	}
	for i := 1; found && i < last; i++ {
		_, text, found = strings.Cut(text, g[i])
	}
	return found
}
