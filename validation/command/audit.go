package command

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/report"
)

var (
	ended     = &topic{"ended", "Ended", "Delete each one, or move its expires if its rule still needs it."}
	ending    = &topic{"ending", "Ending within 30 days", "Fix each violation before the date, or move its expires."}
	unbound   = &topic{"unbound", "Not bound by the policy", "Plan each directory with VALIDATION_STACK set and a current provider."}
	unmatched = &topic{"unmatched", "Matches no rule", "Look for a typing mistake in each pattern, or for a code that was renamed."}
	noStack   = &topic{"no_stack", "Matches no stack", "Look for a typing mistake, a stack that was renamed, or a report that is missing."}
	unneeded  = &topic{"unneeded", "No longer needed", "No rule that fires matches these. Ask the owner of each one, and then delete it."}
	unjudged  = &topic{"unknown", "Unknown at plan", "The plan could not judge these rules, so each may still fire at apply."}
	fired     = &topic{"fired", "Fired", "Start with the rules that failed. The others let their stack's plan pass."}
)

// audit takes the reports line by line. What it finds about patterns is in audit_patterns.go.
type audit struct {
	*job
	*result
	usage
}

func runAudit(j *job) (int, error) {
	if j.policyPath != "" {
		if err := j.loadPolicy(); err != nil {
			return notDone, err
		}
	}
	// What needs doing comes first, since the list of all that fired is long.
	a := audit{j, newResult(ended, ending, unbound, unmatched, noStack, unneeded, unjudged, fired), newUsage()}
	if err := j.readReports(a.take); err != nil {
		return notDone, err
	}
	for _, s := range j.stacks {
		if s.name == "" {
			a.add(unbound, finding{stack: s.directory})
		}
	}
	a.judgePatterns()
	a.sort()
	a.summary = a.counts()
	a.notes = j.noteOn("These stacks were planned without VALIDATION_REPORT_ALL=true. So nothing is listed as "+
		"no longer needed there, and no pattern is listed as matching no rule:", func(s *stack) bool { return s.partial })
	j.show(a.result)
	return allIsWell, nil
}

func (a audit) take(s *stack, line report.Line) error {
	if line.Rule == nil {
		a.takePattern(s, line)
		return nil
	}
	rule := line.AsRule()
	a.rules[ruleName{rule.Code.V, rule.Summary.V}] = true
	if line.Outcome == check.Passed {
		return nil
	}
	s.vague = s.vague || rule.Code.Is == check.Unknown || rule.Summary.Is == check.Unknown
	f, items := aboutRule(s.label(), rule, line.Outcome), a.need(s, rule, line.Matches)
	switch {
	case line.Outcome == check.Pending:
		a.add(unjudged, f)
	case line.Reason != nil:
		a.add(fired, a.withWaiver(f, line, items))
	default:
		by := a.policy.File.Foretell(s.name, rule, check.Standing{Outcome: line.Outcome}, line.Time).Enforce
		if by != nil && line.Outcome == check.Failed {
			f = f.by(by)
		}
		a.add(fired, withNoWaiver(f, line))
	}
	return nil
}

// withNoWaiver takes a rule that no waiver in force lets pass.
func withNoWaiver(f finding, line report.Line) finding {
	if line.Outcome == check.Warned && line.Setting != nil {
		f.waived = true
		return f.in("Waived by a setting of the stack")
	}
	return f.in(map[check.Outcome]string{check.Failed: "Failed", check.Warned: "Warned", check.Ignored: "Ignored"}[line.Outcome])
}

// withWaiver takes a line that names a waiver or a baseline, and looks for that among the policy's items that match the rule.
func (a audit) withWaiver(f finding, line report.Line, items []*check.Item) finding {
	kind := check.Kind(orEmpty(line.Setting))
	f.expires, f.reason = instant(line.Expires), *line.Reason
	hasItsTerms := func(item *check.Item) bool {
		return check.Excerpt(item.Reason) == f.reason && instant(item.End()) == f.expires
	}
	if i := slices.IndexFunc(items, hasItsTerms); i >= 0 {
		f, kind = f.by(items[i]), items[i].Kind
	} else if line.Matches == nil {
		// Only the full report has a line for the waiver itself.
		a.addEnd(finding{stack: f.stack, rule: f.rule, expires: f.expires, reason: f.reason}, kind, line.Expires)
	}
	if line.Expires == nil || line.Expires.After(line.Time) {
		f.waived = true
		return f.in(stateOf(kind, line.Expires, a.on))
	}
	f = withNoWaiver(f, line)
	return f.in(f.state + ". Its exception ended")
}

// addEnd takes a waiver or a baseline.
func (a audit) addEnd(f finding, kind check.Kind, end *time.Time) {
	switch f.state = stateOf(kind, end, a.on); {
	case end == nil:
	case !end.After(a.on):
		a.add(ended, f)
	case !end.After(a.on.AddDate(0, 0, 30)):
		a.add(ending, f)
	}
}

func (a audit) counts() string {
	waived, others := 0, map[check.Outcome]int{}
	for _, f := range a.findings[fired] {
		if f.waived {
			waived++
		} else {
			others[f.outcome]++
		}
	}
	return fmt.Sprintf("In %s, %s fired: %d failed, %d waived, %d warned and %d ignored.", count(len(a.stacks), "stack"),
		count(len(a.findings[fired]), "rule"), others[check.Failed], waived, others[check.Warned], others[check.Ignored])
}

func orEmpty(field *string) string { return *cmp.Or(field, new("")) }
