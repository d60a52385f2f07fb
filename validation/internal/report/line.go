package report

import (
	"cmp"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
)

// The first is the type of the usual validator. The others are for lines that are not about a rule.
const (
	RulesType   = "validation_rules"
	PatternType = "pattern"
	StartType   = "start"
	RunType     = "run"
)

// Line is one line of a report. Only that of a rule has a Rule and a Judgement.
type Line struct {
	Time      time.Time `json:"time"`
	Directory string    `json:"directory"`
	Stack     *string   `json:"stack"`
	Type      string    `json:"type"`
	*Rule
	Setting *string `json:"setting"`
	Pattern string  `json:"pattern,omitzero"`
	// These are null in a line that is about no waiver or baseline.
	Reason  *string    `json:"reason"`
	Expires *time.Time `json:"expires"`
	*Judgement
	// Run is the instant at which record began, and is nil in a line that it did not write.
	Run       *time.Time `json:"run,omitzero"`
	Succeeded *bool      `json:"succeeded,omitzero"`
}

type Rule struct {
	// Form is "" in a line from before version 0.6.0.
	Form    rule.Form `json:"form,omitzero"`
	Code    *string   `json:"code"`
	Summary *string   `json:"summary"`
	// SummaryUnknown is set for a rule that did not fire, whose summary is withheld.
	SummaryUnknown *bool          `json:"summary_unknown,omitzero"`
	Details        *string        `json:"details"`
	Severity       rule.Severity  `json:"severity"`
	Outcome        policy.Outcome `json:"outcome"`
}

// Judgement holds the fields that an earlier version's line may lack.
type Judgement struct {
	// ReasonFrom is the list of the policy that Reason and Expires are from. It is left out for a waiver block.
	ReasonFrom policy.Kind `json:"reason_from,omitzero"`
	Quiet      bool        `json:"quiet"`
	// Matches is nil unless the report is full.
	Matches []policy.Match `json:"matches,omitzero"`
	// With these, the rule can be judged again under another policy file.
	OutcomeWithoutPolicy *policy.Outcome `json:"outcome_without_policy"`
	Waivable             *bool           `json:"waivable"`
	CodeUnknown          *bool           `json:"code_unknown"`
}

// AsRule returns the rule of a line that has one, without its condition and its details.
// A summary or a code that is null was unknown, unless the line says otherwise.
func (l Line) AsRule() rule.Rule {
	r := rule.Rule{Severity: l.Severity, Summary: unknownIfNull(l.Summary), Code: unknownIfNull(l.Code)}
	if l.Code == nil && l.CodeUnknown != nil && !*l.CodeUnknown {
		r.Code = rule.Value[string]{}
	}
	if l.summaryIsWithheld() {
		r.Summary = rule.Value[string]{}
		for _, match := range l.Matches {
			if strings.Contains(match.Pattern, "summary:") {
				r.SummaryMatches = append(r.SummaryMatches, match.Pattern)
			}
		}
	}
	return r
}

// summaryIsWithheld is false for an old line, which has neither form nor summary_unknown.
func (l Line) summaryIsWithheld() bool {
	isUnknown := *cmp.Or(l.SummaryUnknown, new(l.Form == ""))
	return l.Summary == nil && !l.Outcome.HasFired() && !isUnknown
}

// IsOfAResource reports whether a rule's line is known to come from a resource, which the CLI never puts off.
func (l Line) IsOfAResource() bool { return l.Form == rule.Resource || l.Type == RulesType }

// KindNamed returns the kind of the waiver or the baseline that a rule's line names, or "" if the line does not say.
func (l Line) KindNamed() policy.Kind {
	setting := policy.KindOf(*cmp.Or(l.Setting, new("")))
	switch {
	case l.ReasonFrom != "" || setting == policy.PolicyEnforce:
		return l.ReasonFrom
	case setting.IsOfThePolicy():
		return setting
	default:
		return policy.BlockWaiver
	}
}

// Standing is not ok for a rule's line from before version 0.4.0.
func (l Line) Standing() (own policy.Standing, ok bool) {
	if l.OutcomeWithoutPolicy == nil || l.Waivable == nil || l.CodeUnknown == nil {
		return own, false
	}
	return policy.Standing{Outcome: *l.OutcomeWithoutPolicy, Waivable: *l.Waivable}, true
}

func unknownIfNull(field *string) rule.Value[string] {
	if field == nil {
		return rule.Late[string]()
	}
	return rule.Of(*field)
}
