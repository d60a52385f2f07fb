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
	ending    = &topic{"ending", "Ending within 30 days", "Fix each rule before the date, or move its expires."}
	unbound   = &topic{"unbound", "Not bound by the policy", "Plan each directory with VALIDATION_STACK set, and with provider 0.4.0 or later."}
	unmatched = &topic{"unmatched", "Matches no rule", "Look for a typing mistake in each pattern, or for a code that was renamed."}
	noStack   = &topic{"no_stack", "Matches no stack", "Look for a typing mistake, a stack that was renamed, or a report that is missing."}
	unneeded  = &topic{"unneeded", "No longer needed", "The rules of each pattern all pass or are gone. Ask its owner, and then delete it."}
	unjudged  = &topic{"unknown", "Unknown at plan", "The plan could not judge these rules, so each may still fire at apply."}
	fired     = &topic{"fired", "Fired", "Fix the rules that failed first. The others let their stack's plan pass."}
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
	if a.rules[ruleName{rule.Code.V, rule.Summary.V}] = true; line.Outcome == check.Passed {
		return nil
	}
	s.vague = s.vague || rule.Code.Is == check.Unknown || rule.Summary.Is == check.Unknown
	f, items := aboutRule(s.label(), rule, line.Outcome), a.need(s, rule, line.Matches)
	if line.Outcome == check.Pending {
		a.add(unjudged, f)
	} else {
		a.addFired(f, line, items)
	}
	return nil
}

// addFired finds the place and the contact of a rule's waiver, or else of what enforces it, among the items that match it.
func (a audit) addFired(f finding, line report.Line, items []*check.Item) {
	f.expires, f.reason = instant(line.Expires), orEmpty(line.Reason)
	setting := check.Kind(orEmpty(line.Setting))
	i := slices.IndexFunc(items, func(item *check.Item) bool {
		if line.Reason == nil {
			return line.Outcome == check.Failed && item.Kind == check.FileEnforce && !item.Pattern.Excludes && item.InForce(line.Time)
		}
		return check.Excerpt(item.Reason) == f.reason && instant(item.End()) == f.expires
	})
	if i >= 0 {
		f, setting = f.by(items[i]), items[i].Kind
	} else if line.Reason != nil && line.Matches == nil {
		// Only the full report has a line for the waiver itself.
		a.addEnd(finding{stack: f.stack, rule: f.rule, expires: f.expires, reason: f.reason}, setting, line.Expires)
	}
	f.state = map[check.Outcome]string{check.Failed: "Failed", check.Warned: "Warned", check.Ignored: "Ignored"}[line.Outcome]
	switch {
	case line.Reason != nil && (line.Expires == nil || line.Expires.After(line.Time)):
		f.waived, f.state = true, stateOf(setting, line.Expires, a.on)
	case line.Outcome == check.Warned && line.Setting != nil:
		f.waived, f.state, f.expires, f.reason = true, "Waived by a setting of the stack", "", ""
	case line.Reason != nil:
		f.state += ", and was waived until"
	}
	a.add(fired, f)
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
