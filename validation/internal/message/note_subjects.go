package message

// This file points out a waiver whose subject may be mistyped.

import (
	"cmp"
	"slices"

	"github.com/agext/levenshtein"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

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
