package fleet

import (
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
)

type audit struct {
	filter StackFilter
	dated  Dated
	// given is the policy's items, and reported is the patterns that only the reports tell of.
	given, reported inventory
	result          *findings.Result
}

// Audit shows what fired where, and what has become of each item and pattern. If a policy is
// given, its items stand in for what the reports say of the policy, which may have changed since.
func (f *Fleet) Audit(p Dated, filter StackFilter) (*findings.Result, error) {
	shown, err := f.Only(filter)
	if err != nil {
		return nil, err
	}
	// What needs doing comes first.
	result := findings.NewResult(
		findings.Incomplete, findings.Unbound, findings.Ended, findings.Ending, findings.Upcoming, findings.Shared,
		findings.Unmatched, findings.NoStack, findings.Unneeded, findings.Gone, findings.Unjudged, findings.Fired,
	)
	a := audit{filter, p, f.inventoryOf(p, p.Policy).withRules(), f.reportedInventory(p).withRules(), result}
	shown.addIncomplete(result)
	for _, s := range shown.stacks {
		a.addStack(s)
	}
	for _, v := range []inventory{a.given, a.reported} {
		a.addEnds(v)
		a.addStale(v)
		if filter == nil { // Only the whole fleet can show that a pattern matches nothing.
			v.addMisses(result)
		}
	}
	result.Sort()
	result.Summary = a.summary(len(shown.stacks)) + shown.Age()
	shown.noteInput(result)
	return result, nil
}

func (a audit) horizon() time.Time { return a.dated.On.AddDate(0, 0, 30) }

func (a audit) addStack(s *stack) {
	if s.kind() == unbound || s.name == "" {
		state := "The plan had no rules, had a provider that is too old, or ran remotely"
		if s.name == "" {
			state = "VALIDATION_STACK is not set, or the provider is too old"
		}
		a.result.Add(findings.Unbound, findings.Finding{Stack: s.label()}, inState(state))
	}
	for r := range s.notFalse {
		a.addRule(s, r)
		a.addUpcoming(s, r)
	}
	a.addShared(s)
}

func (a audit) addEnds(v inventory) {
	for _, item := range v.items.Items {
		for _, name := range item.Names() {
			if !item.End.After(a.horizon()) && !v.isSuperseded(item, name) && v.concerns(a.filter, item, name) {
				a.addEnd(aboutItem(item, name), v.termsOf(item, name), item.End)
			}
		}
	}
}

func (a audit) addStale(v inventory) {
	for s := range v.stale {
		if !v.concerns(a.filter, s.item, s.name) {
			continue
		}
		found, terms := aboutItem(s.item, s.name), v.termsOf(s.item, s.name)
		if s.need == gone {
			a.result.Add(findings.Gone, found, terms)
			continue
		}
		var remarks []string
		if v.isSuperseded(s.item, s.name) {
			remarks = append(remarks, "Another item has the same rule and stack, and ends later.")
		}
		terms.Delete = s.part
		if s.part != "item" {
			remarks = append(remarks, "Delete only this "+s.part+" from the item, and keep the rest.")
		}
		if v.reported[s.item].hasExclusion {
			remarks = append(remarks, "If that leaves only exclusions in the list, make the list empty.")
		}
		a.result.Add(findings.Unneeded, found, terms.With(strings.Join(remarks, " ")))
	}
}

func (a audit) addEnd(found findings.Finding, terms findings.Terms, end time.Time) {
	switch {
	case end.Equal(policy.Never()):
	case !end.After(a.dated.On):
		a.result.Add(findings.Ended, found, terms)
	case !end.After(a.horizon()):
		a.result.Add(findings.Ending, found, terms)
	}
}
