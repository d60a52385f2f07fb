package check

// This file points out a waiver whose subject may be mistyped.

import (
	"cmp"
	"slices"
	"strings"
)

// otherSubjects names the stack's waivers that would let the rule pass but for their subject, the closest first.
func (e explanation) otherSubjects() []string {
	if e.Named != nil || e.target.name.V == "" {
		return nil
	}
	helps := map[Kind]bool{FileWaiver: e.wouldHelp(FileWaiver), BlockWaiver: e.wouldHelp(BlockWaiver)}
	unknown := Value[string]{Is: Unknown}
	type miss struct {
		*Item
		distance int
	}
	var misses []miss
	for _, w := range slices.Concat(e.File.matching(e.Stack, &target{name: unknown, summary: unknown}), e.Waivers) {
		if helps[w.Kind] && !w.hasUnknown && w.InForce(e.Now) && w.Pattern.differsOnlyInSubject(e.target) {
			misses = append(misses, miss{w, distance(w.Pattern.subject.example(), e.target.subject)})
		}
	}
	if misses == nil {
		return nil
	}
	slices.SortStableFunc(misses, func(a, b miss) int { return cmp.Compare(a.distance, b.distance) })
	var names shortList
	for _, m := range misses {
		if !names.add(quoted(m.Pattern.Text)) {
			break
		}
	}
	note := "No waiver covers this rule, but its code is waived with another subject: " + names.String() + "."
	if len(misses) == 1 {
		note += misses[0].whereabouts()
	}
	return []string{note}
}

// differsOnlyInSubject is false for a pattern such as *@www, which says nothing of the rule's code.
func (p *Pattern) differsOnlyInSubject(t *target) bool {
	return p.subject != nil && strings.Trim(p.name.example(), "*") != "" && p.name.matches(t.name.V) && p.matches(t, Warned) == no
}

// distance is what is left of two texts without the start and the end that they share. One slip of a finger leaves little.
func distance(a, b string) int {
	start := len(sharedPrefix(a, b))
	for a, b = a[start:], b[start:]; a != "" && b != "" && a[len(a)-1] == b[len(b)-1]; {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) + len(b)
}
