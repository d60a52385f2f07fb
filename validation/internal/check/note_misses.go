package check

import (
	"fmt"
	"slices"
)

// nearMisses tell why a setting that seems to let a rule pass does not.
func (e explanation) nearMisses() (notes []string) {
	notes = append(e.missesOfTheFile(), e.otherSubjects()...)
	mayCover := func(w *Item) bool {
		return w.hasUnknown && w.InForce(e.Now) && (w.Pattern.Text == "" || w.matches(e.target) != no)
	}
	if !e.record.isEnforced(e.Now) && slices.ContainsFunc(e.Waivers, mayCover) {
		notes = append(notes, "A waiver that may cover this rule has an unknown value, so it waives nothing in this plan.")
	}
	if e.ruled.distrusted != "" {
		notes = append(notes, "This rule matches "+e.ruled.distrusted+", but that list has an unknown item, which may be an exclusion. "+
			"Only a resource is sure to be checked again once the item is known, so the list does not count here.")
	}
	return notes
}

func (e explanation) missesOfTheFile() []string {
	waiver, baseline := e.record.waiver.sure, e.record.baseline.sure
	switch {
	case waiver.InForce(e.Now):
		value := "false"
		if e.BlockLenient.Is == Unknown {
			value = "a value that is unknown at plan"
		}
		return []string{"VALIDATION_POLICY waives this rule, but the provider block sets errors_as_warnings to " + value + ". " +
			"So the policy's waiver only stops the policy from enforcing the rule, and it takes a waiver block to let the rule pass."}
	case baseline.InForce(e.Now):
		return []string{"This rule is in a baseline of VALIDATION_POLICY, but it would fail with no policy too, " +
			"and a baseline only delays enforce." + baseline.whereabouts()}
	case waiver != nil || baseline != nil:
		return nil
	}
	notes := e.elsewhere(FileWaiver, "waives this rule", "It is waived in")
	if e.wouldHelp(FileBaseline) {
		notes = append(notes, e.elsewhere(FileBaseline, "has a baseline for this rule", "The baseline is for")...)
	}
	return notes
}

// wouldHelp reports whether a waiver or a baseline of this kind would let the rule pass, if one matched it.
func (e explanation) wouldHelp(kind Kind) bool {
	return !e.record.renewing(Item{Kind: kind}).fails(e.Now)
}

// elsewhere tells of the other stacks in which an item of this kind covers the rule.
func (e explanation) elsewhere(kind Kind, covers, where string) []string {
	switch others := e.otherStacks(kind); {
	case others == "":
		return nil
	case e.Stack == "":
		return []string{fmt.Sprintf("VALIDATION_POLICY %s in some stacks, but VALIDATION_STACK is not set. %s %s.", covers, where, others)}
	default:
		return []string{fmt.Sprintf("VALIDATION_POLICY %s in other stacks, but not in this one, %s. %s %s.", covers, quoted(e.Stack), where, others)}
	}
}

func (e explanation) otherStacks(kind Kind) string {
	var names shortList
	for _, item := range e.File.Items {
		if item.Kind != kind || item.matches(e.target) != yes || !item.InForce(e.Now) {
			continue
		}
		for _, s := range item.Stacks {
			name := quoted(s.Text)
			if s.Matches(e.Stack) {
				name = "part of " + name // An exclusion takes this stack out.
			}
			if !s.Excludes && !names.add(name) {
				return names.String()
			}
		}
	}
	return names.String()
}
