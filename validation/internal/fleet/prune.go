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

	// The terms are worked out at once, so that the fleet's memory is free by the time that the files are read again.
	terms  map[*policy.Item]findings.Terms
	result *findings.Result
}

// Prune finds the items of the baseline whose violation is fixed and, if asked, those whose rule is gone.
func (f *Fleet) Prune(p Dated, alsoGone bool) Pruning {
	// An item that people wrote for many rules or stacks may be needed in ways that no report shows.
	var simple []*policy.Item
	for _, item := range p.Items {
		oneRule, oneStack := !item.IsListed && !item.Pattern.HasWildcard(), len(item.Stacks) == 1 && !item.Stacks[0].HasWildcard()
		if item.Kind == policy.PolicyBaseline && oneRule && oneStack {
			simple = append(simple, item)
		}
	}
	v, read := f.inventoryOf(p, policy.New(simple)), f.baselinesRead()
	pruning := Pruning{terms: map[*policy.Item]findings.Terms{}, result: findings.NewResult(findings.ByHand, findings.Pruned, findings.Gone)}
	var notWhole, older []string
	for _, item := range simple {
		name := item.Stacks[0].Example()
		switch s := f.byID[stackID{name: name}]; {
		case s == nil || s.kind() != whole:
			notWhole = append(notWhole, name)
		case !v.unneeded[item]:
		case !read[reading{s, pattern{string(item.Kind), item.Pattern.Text, item.Reason, item.End.UTC()}}]:
			older = append(older, name)
		case v.uses[item] == gone && !alsoGone:
			pruning.result.Add(findings.Gone, aboutItem(item, item.Stacks[0]), v.termsOf(item, item.Stacks[0]))
		default:
			pruning.Items = append(pruning.Items, item)
			pruning.terms[item] = v.termsOf(item, item.Stacks[0])
		}
	}
	f.noteUnusedInput(pruning.result)
	pruning.result.Note("These stacks keep their items, because the reports have no whole run of them from the record command:", notWhole)
	pruning.result.Note("These stacks keep some items that are newer than their latest run:", older)
	return pruning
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
		topic := findings.Pruned
		if stuck[item] {
			topic = findings.ByHand
		}
		p.result.Add(topic, aboutItem(item, item.Stacks[0]), p.terms[item])
	}
	p.result.Sort()
	deleted := text.Count(len(p.Items)-len(stuck), "item")
	p.result.Summary = fmt.Sprintf("Deleted %s from the baseline.", deleted)
	if !done {
		p.result.Summary = fmt.Sprintf("Would delete %s from the baseline. No file was changed.", deleted)
	}
	return p.result
}
