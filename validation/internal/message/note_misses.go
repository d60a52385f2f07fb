package message

// This file tells why a setting that seems to let a rule pass does not.

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"

	"github.com/agext/levenshtein"
)

func (e explanation) nearMisses() (notes []string) {
	notes = append(e.missesOfThePolicy(), e.otherSubjects()...)
	if !e.isEnforced() && slices.ContainsFunc(e.stack.Waivers, e.mayCoverOnceKnown) {
		notes = append(notes, "A waiver that may cover this rule has an unknown value, so it waives nothing in this plan.")
	}
	if e.Distrusted != "" {
		notes = append(notes, "This rule matches "+e.Distrusted+
			", but that list has an unknown item, which may be an exclusion. "+
			"Only a resource is sure to be judged again once the item is known, so the list does not count here.")
	}
	return notes
}

func (e explanation) mayCoverOnceKnown(waiver *policy.Item) bool {
	if !waiver.HasUnknown || !waiver.InForce(e.stack.Now) {
		return false
	}
	_, mayMatch := e.Case.Matches(waiver)
	return mayMatch || waiver.Pattern.Text == ""
}

func (e explanation) missesOfThePolicy() []string {
	waiver, baseline := e.Case.Item(policy.PolicyWaiver), e.Case.Item(policy.PolicyBaseline)
	switch {
	case waiver.InForce(e.stack.Now):
		value := "false"
		if e.stack.BlockLenient.Is == rule.Unknown {
			value = "a value that is unknown at plan"
		}
		return []string{"VALIDATION_POLICY waives this rule, but the provider block sets errors_as_warnings to " +
			value + ". So the policy's waiver only stops the policy from enforcing the rule, " +
			"and it takes a waiver block to let the rule pass."}
	case baseline.InForce(e.stack.Now):
		return []string{"This rule is in a baseline of VALIDATION_POLICY, but it would fail with no policy too, " +
			"and a baseline only delays enforce." + whereabouts(baseline)}
	case waiver != nil || baseline != nil:
		return nil
	}
	notes := e.elsewhere(policy.PolicyWaiver, "waives this rule", "It is waived in")
	if e.wouldHelp(policy.PolicyBaseline) {
		notes = append(notes, e.elsewhere(policy.PolicyBaseline, "has a baseline for this rule", "The baseline is for")...)
	}
	return notes
}

func (e explanation) wouldHelp(kind policy.Kind) bool {
	return !e.Case.Granting(kind).Fails(e.stack.Now)
}

func (e explanation) elsewhere(kind policy.Kind, covers, where string) []string {
	switch others := text.FirstThree(e.otherStacks(kind)); {
	case others == "":
		return nil
	case e.stack.Name == "":
		return []string{fmt.Sprintf("VALIDATION_POLICY %s in some stacks, but VALIDATION_STACK is not set. %s %s.",
			covers, where, others)}
	default:
		return []string{fmt.Sprintf("VALIDATION_POLICY %s in other stacks, but not in this one, %s. %s %s.",
			covers, text.Quoted(e.stack.Name), where, others)}
	}
}

func (e explanation) otherStacks(kind policy.Kind) iter.Seq[string] {
	return func(yield func(string) bool) {
		here := e.stack.Policy.StacksMatching(e.stack.Name)
		for _, item := range e.stack.Policy.Items {
			if item.Kind != kind {
				continue
			}
			if matches, _ := e.Case.Matches(item); !matches || !item.InForce(e.stack.Now) {
				continue
			}
			for _, s := range item.Stacks {
				name := text.Quoted(s.Text)
				if slices.Contains(here, s.Key()) {
					name = "part of " + name // An exclusion takes this stack out.
				}
				if !s.Excludes && !yield(name) {
					return
				}
			}
		}
	}
}

func (e explanation) otherSubjects() []string {
	if e.Named != nil || e.Code.V == "" {
		return nil
	}
	helps := map[policy.Kind]bool{
		policy.PolicyWaiver: e.wouldHelp(policy.PolicyWaiver),
		policy.BlockWaiver:  e.wouldHelp(policy.BlockWaiver),
	}
	var misses []*policy.Item
	distances := map[*policy.Item]int{}
	for _, w := range slices.Concat(e.stack.Policy.ItemsFor(e.stack.Name), e.stack.Waivers) {
		if helps[w.Kind] && !w.HasUnknown && w.InForce(e.stack.Now) && e.Case.MissesOnlyTheSubject(w) {
			misses = append(misses, w)
			distances[w] = levenshtein.Distance(subjectOf(w.Pattern.Text), subjectOf(e.Code.V), nil)
		}
	}
	if misses == nil {
		return nil
	}
	slices.SortStableFunc(misses, func(a, b *policy.Item) int { return cmp.Compare(distances[a], distances[b]) })
	patterns := text.FirstThree(func(yield func(string) bool) {
		for _, w := range misses {
			if !yield(text.Quoted(w.Pattern.Text)) {
				return
			}
		}
	})
	note := "No waiver covers this rule, but its code is waived with another subject: " + patterns + "."
	if len(misses) == 1 {
		note += whereabouts(misses[0])
	}
	return []string{note}
}

// subjectOf cuts a long subject, because the distance between two texts takes the product of their lengths to work out.
func subjectOf(code string) string {
	_, subject, _ := rule.SplitCode(code)
	return text.Cut(text.Plain(subject), 200)
}
