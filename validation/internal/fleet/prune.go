package fleet

import (
	"cmp"
	"slices"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

type Selection struct {
	Stacks   StackFilter
	Rules    []policy.Pattern
	AlsoGone bool
}

type Pruning struct {
	Items []*policy.Item

	// These are worked out at once, so that the fleet's memory is free by the time that the files are parsed again.
	terms  map[*policy.Item]findings.Terms
	isGone map[*policy.Item]bool
	result *findings.Result
}

// Prune finds the selected items that are unneeded and, if asked, those that are gone.
func (f *Fleet) Prune(p Dated, only Selection) (Pruning, error) {
	items, err := f.selected(p, only)
	if err != nil {
		return Pruning{}, err
	}
	result := findings.NewResult(findings.ByHand, findings.Pruned, findings.PrunedGone, findings.Gone)
	result.Summary = f.Age()
	pruning := Pruning{nil, map[*policy.Item]findings.Terms{}, map[*policy.Item]bool{}, result}
	v, keeping := f.inventoryOf(p, p.Policy).withRules(), map[need][]string{}
	for _, item := range items {
		name := item.Stacks[0]
		need := v.needOf(item, name)
		isRetired := only.AlsoGone && v.stacksOf[name.Key()] == nil && slices.ContainsFunc(only.Stacks, name.Equals)
		if need == unseen && isRetired {
			need = gone
		}
		switch {
		case need > gone:
			keeping[need] = append(keeping[need], name.Example())
		case need == gone && !only.AlsoGone:
			result.Add(findings.Gone, aboutItem(item, name), v.termsOf(item, name))
		default:
			pruning.Items = append(pruning.Items, item)
			pruning.terms[item] = v.termsOf(item, name)
			pruning.isGone[item] = need == gone
		}
	}
	f.noteInput(result)
	result.Note("These stacks keep their items, because their latest plan is missing or proves nothing:", keeping[unseen])
	result.Note("These stacks keep some items that are newer than their latest plan:", keeping[unread])
	return pruning, nil
}

// selected returns only items that name one rule in one stack, as those do that the baseline command writes.
func (f *Fleet) selected(p Dated, only Selection) ([]*policy.Item, error) {
	var items []*policy.Item
	var stacks []string
	var rules []rule.Rule
	for _, item := range p.Items {
		isForOneRule := item.Kind == policy.PolicyBaseline && !item.IsListed && !item.Pattern.HasWildcard()
		if isForOneRule && len(item.Stacks) == 1 && !item.Stacks[0].HasWildcard() {
			items = append(items, item)
			stacks = append(stacks, item.Stacks[0].Example())
			rules = append(rules, item.Pattern.Example())
		}
	}
	filter, err := f.RuleFilter(only.Rules, rules...)
	items = slices.DeleteFunc(items, func(item *policy.Item) bool {
		return !only.Stacks.picks(item.Stacks[0].Example()) || !filter.mayPick(item.Pattern.Example())
	})
	return items, cmp.Or(err, only.Stacks.validate(f, stacks...))
}

// Result takes those of the items that could not be deleted, and whether the others really were.
func (p Pruning) Result(stuck map[*policy.Item]bool, done bool) *findings.Result {
	for _, item := range p.Items {
		topic, terms := findings.Pruned, p.terms[item]
		switch {
		case p.isGone[item] && stuck[item]:
			topic, terms = findings.Gone, terms.With("prune cannot cut it out of its file, so delete it by hand.")
		case p.isGone[item]:
			topic = findings.PrunedGone
		case stuck[item]:
			topic, terms.Delete = findings.ByHand, "item"
		}
		p.result.Add(topic, aboutItem(item, item.Stacks[0]), terms)
	}
	p.result.Sort()
	deleted := text.Count(len(p.Items)-len(stuck), "item")
	summary := "Deleted " + deleted + " from the baseline."
	if !done {
		summary = "Would delete " + deleted + " from the baseline. No file was changed."
	}
	p.result.Summary = summary + p.result.Summary
	return p.result
}
