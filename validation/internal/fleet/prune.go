package fleet

import (
	"fmt"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

// Pruning is what a fleet's whole runs show of a policy's baseline.
type Pruning struct {
	// Items are those to delete.
	Items []*policy.Item

	// These are worked out at once, so that the fleet's memory is free by the time that the files are parsed again.
	terms  map[*policy.Item]findings.Terms
	age    string
	result *findings.Result
}

// Prune finds the simple items of the baseline that are unneeded and, if asked, those that are gone.
func (f *Fleet) Prune(p Dated, alsoGone bool) Pruning {
	v, read := f.inventoryOf(p, p.Policy).withEvidence(), f.baselinesRead()
	pruning := Pruning{
		terms: map[*policy.Item]findings.Terms{}, age: f.Age(), result: findings.NewResult(findings.ByHand, findings.Pruned, findings.Gone),
	}
	var notWhole, older []string
	for _, item := range p.Items {
		if !isSimpleBaseline(item) {
			continue
		}
		name := item.Stacks[0]
		s := f.byID[stackID{name: name.Example()}]
		switch need := v.needOf(item, name); {
		case need == mayBeNeeded && (s == nil || s.kind() != whole && s.kind() != plain):
			notWhole = append(notWhole, name.Example())
		case need == mayBeNeeded:
		case !v.superseded[pair{item, name.Key()}] && !read[reading{s, pattern{string(item.Kind), item.Pattern.Text, item.Reason, item.End}}]:
			// The item may have been written for a violation that came after the run.
			older = append(older, name.Example())
		case need == gone && !alsoGone:
			pruning.result.Add(findings.Gone, aboutItem(item, name), v.termsOf(item, name))
		default:
			pruning.Items, pruning.terms[item] = append(pruning.Items, item), v.termsOf(item, name)
		}
	}
	f.noteInput(pruning.result)
	pruning.result.Note("These stacks keep their items, because the reports have no whole run of them:", notWhole)
	pruning.result.Note("These stacks keep some items that are newer than their latest run:", older)
	return pruning
}

// isSimpleBaseline reports whether an item names one rule in one stack, as those do that the baseline command writes.
func isSimpleBaseline(item *policy.Item) bool {
	isForOneRule := !item.IsListed && !item.Pattern.HasWildcard()
	return item.Kind == policy.PolicyBaseline && isForOneRule && len(item.Stacks) == 1 && !item.Stacks[0].HasWildcard()
}

// reading is a pattern that a stack's latest run read.
type reading struct {
	*stack
	pattern
}

func (f *Fleet) baselinesRead() map[reading]bool {
	read := map[reading]bool{}
	for _, s := range f.stacks {
		for _, p := range s.patterns {
			if p.setting == string(policy.PolicyBaseline) {
				read[reading{s, p}] = true
			}
		}
	}
	return read
}

// Result takes those of the items that could not be deleted, and whether the others really were.
func (p Pruning) Result(stuck map[*policy.Item]bool, done bool) *findings.Result {
	for _, item := range p.Items {
		topic, terms := findings.Pruned, p.terms[item]
		if stuck[item] {
			topic, terms.Delete = findings.ByHand, "item"
		}
		p.result.Add(topic, aboutItem(item, item.Stacks[0]), terms)
	}
	p.result.Sort()
	deleted := text.Count(len(p.Items)-len(stuck), "item")
	p.result.Summary = fmt.Sprintf("Deleted %s from the baseline.", deleted)
	if !done {
		p.result.Summary = fmt.Sprintf("Would delete %s from the baseline. No file was changed.", deleted)
	}
	p.result.Summary += p.age
	return p.result
}
