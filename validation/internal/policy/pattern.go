package policy

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

const PatternSyntax = "A pattern is a code, such as vpc.*, made of the wildcard *, " + rule.CodeAlphabet +
	"\nIt may end in @ and a subject, such as bucket.public@www" +
	"\nOr it is summary: and then a summary, such as summary:The cidr input*" +
	"\nA ! before a pattern excludes what it matches."

// Pattern picks out rules by their code or their summary.
type Pattern struct {
	Text     string
	Excludes bool
	// Unquoted is set for a pattern that stood in YAML without quotes.
	Unquoted bool
	// A pattern has either a summary or a name. A name with no subject takes every subject.
	summary, name, subject glob
}

func ParsePattern(written string) (p Pattern, ok bool) {
	p.Text = written
	written, p.Excludes = strings.CutPrefix(text.Plain(written), "!")
	if summary, found := strings.CutPrefix(text.Plain(written), "summary:"); found {
		p.summary = parseGlob(text.Plain(summary))
		return p, !text.IsBlank(summary)
	}
	name, subject, hasSubject := rule.SplitCode(text.Plain(written))
	p.name = parseGlob(name)
	if hasSubject {
		p.subject = parseEscapedGlob(subject)
	}
	return p, name != "" && rule.IsName(strings.ReplaceAll(name, "*", "")) && hasSubject == (subject != "")
}

// ParseInclusion reads a pattern in an item's rule. A problem completes a sentence that starts with the field's name.
func ParseInclusion(written string) (p Pattern, problem string) {
	p, ok := ParsePattern(written)
	if !ok {
		problem = fmt.Sprintf("is %.80q, and must be one pattern.\n\n%s", written, PatternSyntax)
	} else if p.Excludes {
		problem = fmt.Sprintf("is %.80q, an exclusion. It must name the rules that are meant.", written)
	}
	return p, problem
}

// PatternFor returns the narrowest pattern that matches a code, or "" for a code that has no name.
func PatternFor(code string) string {
	name, subject, _ := rule.SplitCode(code)
	switch {
	case name == "" || !rule.IsName(name):
		return ""
	case text.IsBlank(subject):
		return name
	default:
		return name + "@" + Literally(subject)
	}
}

// Spells reports whether the pattern is a whole code, with its subject if it has one.
func (p *Pattern) Spells(code string) bool {
	name, subject, _ := rule.SplitCode(code)
	isSubject := strings.Join(p.subject, "") == text.Plain(subject)
	return !p.HasWildcard() && slices.Equal(p.name, glob{name}) && isSubject
}

func (p *Pattern) HasWildcard() bool { return max(len(p.summary), len(p.name), len(p.subject)) > 1 }

// HasFreeText reports whether the pattern has a subject or a summary, which may hold any character.
func (p *Pattern) HasFreeText() bool { return p.subject != nil || p.summary != nil }

func (p *Pattern) IsForSummaries() bool { return p.summary != nil }

var star = glob{"", ""}

func (p *Pattern) IsStar() bool { return p.subject == nil && slices.Equal(p.name, star) }

// Example returns a rule that the pattern matches, with a star for each wildcard.
func (p *Pattern) Example() rule.Rule { return p.exampleWith("*") }

func (p *Pattern) exampleWith(wildcard string) rule.Rule {
	code := strings.Join(p.name, wildcard)
	if p.subject != nil {
		code += "@" + strings.Join(p.subject, wildcard)
	}
	return rule.Rule{Code: rule.Of(code), Summary: rule.Of(strings.Join(p.summary, wildcard))}
}

// wholeCode is one glob for NAME@SUBJECT, by which a pattern is filed. It matches at least what the pattern does.
func (p *Pattern) wholeCode() glob {
	last := len(p.name) - 1
	switch {
	case p.subject != nil:
		return slices.Concat(p.name[:last], glob{p.name[last] + "@" + p.subject[0]}, p.subject[1:])
	case p.name[last] != "":
		return slices.Concat(p.name[:last], glob{p.name[last] + "@", ""})
	default:
		return p.name
	}
}

// answer is ordered so that min is "and", and max is "or".
type answer int

const (
	no answer = iota
	// maybe waits on a code or a summary that is not known yet.
	maybe
	yes
)

func answerFor(holds bool) answer {
	if holds {
		return yes
	}
	return no
}

func (a answer) not() answer { return yes - a }

// target is what a pattern sees of a rule.
type target struct {
	severity      rule.Severity
	name, summary rule.Value[string]
	subject       string
	// summaryMatches stands in for a summary that is withheld.
	summaryMatches []string
}

func targetOf(r rule.Rule) *target {
	t := &target{severity: r.Severity, name: r.Code, summary: r.Summary, summaryMatches: r.SummaryMatches}
	t.name.V, t.subject, _ = rule.SplitCode(r.Code.V)
	t.summary.V, t.subject = text.Plain(t.summary.V), text.Plain(t.subject)
	return t
}

// Matches reports whether the pattern of a waiver or a baseline is sure to match a rule.
func (p *Pattern) Matches(r rule.Rule) bool { return p.matches(targetOf(r), Warned) == yes }

// matches takes no notice of Excludes. A bare * can make any rule fail, but lets pass
// only one that has a code: an author who gave none has not offered it.
func (p *Pattern) matches(t *target, toMake Outcome) answer {
	wanted, got := p.name, &t.name
	if p.summary != nil {
		wanted, got = p.summary, &t.summary
	}
	switch {
	case toMake == Failed && p.IsStar():
		return yes
	case got.Is == rule.Unknown:
		return maybe
	case p.summary != nil && got.Is == rule.Null:
		return answerFor(slices.Equal(p.summary, star) || slices.Contains(t.summaryMatches, text.Excerpt(p.Text)))
	case p.subject != nil && (t.subject == "" || !p.subject.matches(t.subject)):
		return no
	default:
		return answerFor((p.summary != nil || got.V != "") && wanted.matches(got.V))
	}
}
