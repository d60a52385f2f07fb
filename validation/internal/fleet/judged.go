package fleet

import (
	"cmp"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/report"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

// judged is a rule as one plan saw it. It is kept small, since a fleet can have a million, and most of them are false.
type judged struct {
	code string
	// summary is nil if it is withheld and matched no pattern.
	summary *summary
	// firing is nil for a rule that is false.
	*firing
	codeIsUnknown, isError, isOfAResource bool
}

type summary struct {
	rule.Value[string]
	matches []string
}

// firing is what a plan made of a rule that is true or unknown.
type firing struct {
	outcome policy.Outcome
	own     policy.Standing
	setting string
	time    time.Time
	named   *namedItem
	// blocks are the patterns of the waiver blocks that match the rule.
	blocks []string
	// failsBySettings is set if the stack would fail the rule with no policy and no waiver block.
	failsBySettings bool
	// inRules is set for a rule of validation_rules, which a plan judges only once.
	inRules bool
	copy    copyID
}

// A user may pass one report twice. copyID keeps those copies from looking like two rules.
type copyID struct{ report, endingsBefore int }

// namedItem is a waiver or a baseline, as a rule's line has it.
type namedItem struct {
	// kind is "" if the line does not say.
	kind   policy.Kind
	reason string
	end    time.Time
}

// pattern is one that a plan read. Only a waiver or a baseline has a reason and an end.
type pattern struct {
	setting, text, reason string
	end                   time.Time
}

func (p pattern) item(kind policy.Kind) *policy.Item {
	parsed, _ := policy.ParsePattern(p.text)
	return &policy.Item{Kind: kind, Pattern: parsed, Reason: p.reason, End: p.end}
}

func judgedOf(line report.Line, id copyID) judged {
	written := line.AsRule()
	r := judged{
		code: written.Code.V, codeIsUnknown: written.Code.Is == rule.Unknown,
		isError: written.Severity == rule.Error, isOfAResource: line.IsOfAResource(),
	}
	if written.Summary.Is != rule.Null || written.SummaryMatches != nil {
		r.summary = &summary{written.Summary, written.SummaryMatches}
	}
	if line.Outcome == policy.Passed {
		return r
	}
	r.firing = &firing{
		outcome: line.Outcome, setting: orEmpty(line.Setting), time: line.Time, copy: id,
		inRules: line.Type == report.RulesType, failsBySettings: policy.FailsBySettings(line.Severity, line.Matches),
	}
	for _, match := range line.Matches {
		if policy.KindOf(match.Setting) == policy.BlockWaiver {
			r.blocks = append(r.blocks, match.Pattern)
		}
	}
	r.own, _ = line.Standing()
	if line.Reason != nil {
		r.named = &namedItem{line.KindNamed(), *line.Reason, endOf(line)}
	}
	return r
}

func endOf(line report.Line) time.Time { return cmp.Or(line.Expires, new(policy.Never())).UTC() }

func orEmpty(field *string) string { return *cmp.Or(field, new("")) }

func (r judged) isVague() bool {
	return r.codeIsUnknown || r.summary != nil && r.summary.Is == rule.Unknown
}

func (r judged) isWithheld() bool { return r.summary == nil || r.summary.Is == rule.Null }

func (r judged) hasFired() bool { return r.firing != nil && r.outcome.HasFired() }

// name is the rule as a pattern would name it: by its code, or else by the summary that its plan printed.
func (r judged) name() string {
	switch {
	case r.code != "":
		return r.code
	case !r.hasFired():
		return rule.NoCode
	case r.summary.Is == rule.Unknown:
		return "summary:" + text.Unknown
	default:
		return "summary:" + strings.TrimSpace(r.summary.V)
	}
}

// isSpared reports whether the rule passed its plan under a waiver or a baseline that was in force.
func (r judged) isSpared() bool {
	return r.named != nil && r.named.end.After(r.time) && r.outcome != policy.Failed
}

func (r judged) rule() rule.Rule {
	written := rule.Rule{Condition: rule.Of(r.firing != nil), Code: rule.Of(r.code), Severity: rule.Warning}
	if r.firing != nil && r.outcome == policy.Pending {
		written.Condition = rule.Late[bool]()
	}
	if r.codeIsUnknown {
		written.Code = rule.Late[string]()
	}
	if r.summary != nil {
		written.Summary, written.SummaryMatches = r.summary.Value, r.summary.matches
	}
	if r.isError {
		written.Severity = rule.Error
	}
	return written
}
