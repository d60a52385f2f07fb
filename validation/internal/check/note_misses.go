package check

import (
	"slices"
	"strings"
)

// nearMisses tell why a setting that seems to let a rule pass does not.
func (e explanation) nearMisses() (notes []string) {
	if note := e.missOfTheFile(); note != "" {
		notes = append(notes, note)
	}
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

func (e explanation) missOfTheFile() string {
	const waives = "VALIDATION_POLICY waives this rule"
	waiver, baseline := e.record.waiver.sure, e.record.baseline.sure
	switch {
	case waiver.InForce(e.Now):
		value := "false"
		if e.BlockLenient.Is == Unknown {
			value = "a value that is unknown at plan"
		}
		return waives + ", but the provider block sets errors_as_warnings to " + value + ". " +
			"So the policy's waiver only stops the policy from enforcing the rule, and it takes a waiver block to let the rule pass."
	case baseline.InForce(e.Now):
		return "This rule is in a baseline of VALIDATION_POLICY, but it would fail with no policy too, and a baseline only delays enforce." +
			baseline.whereabouts()
	case waiver != nil || baseline != nil:
		return ""
	}
	switch others := e.otherStacks(); {
	case others == "":
		return ""
	case e.Stack == "":
		return waives + " in some stacks, but VALIDATION_STACK is not set. It is waived in " + others + "."
	default:
		return waives + " in other stacks, but not in this one, " + quoted(e.Stack) + ". It is waived in " + others + "."
	}
}

// otherStacks names a few of the stacks that have a waiver for the rule, or a baseline if that would help here.
func (e explanation) otherStacks() string {
	const most = 3
	var names []string
	baselineHelps := !e.record.renewing(Item{Kind: FileBaseline}).fails(e.Now)
	for _, item := range e.File.Items {
		helps := item.Kind == FileWaiver || item.Kind == FileBaseline && baselineHelps
		if !helps || item.matches(e.target) != yes || !item.InForce(e.Now) {
			continue
		}
		for _, s := range item.Stacks {
			name := quoted(s.Text)
			if s.Matches(e.Stack) {
				name = "part of " + name // An exclusion takes this stack out.
			}
			switch {
			case s.Excludes || slices.Contains(names, name):
			case len(names) == most:
				return strings.Join(names, ", ") + " and more"
			default:
				names = append(names, name)
			}
		}
	}
	return strings.Join(names, ", ")
}
