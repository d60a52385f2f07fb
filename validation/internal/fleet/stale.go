package fleet

import (
	"iter"
	"slices"

	"terraform-provider-validation/validation/internal/policy"
)

// staleItem is an item in one of its stacks, where it is unneeded or gone.
type staleItem struct {
	item *policy.Item
	name policy.StackPattern
	need need
	// part is what to delete of an entry that is unneeded: the whole item, one pattern or one stack.
	part string
}

// stale takes an entry with lists as a table of patterns and stacks. Only a whole row or a whole
// column can be deleted, so a cell is as needed as the less needed of its row and its column.
func (v inventory) stale(yield func(staleItem) bool) {
	for entry := range entries(v.items.Items) {
		// A report does not say which stacks an item of the policy names.
		if entry[0].Tightens() || v.reported != nil && entry[0].Kind.IsOfThePolicy() {
			continue
		}
		names := entry[0].Names()
		ofPattern, ofStack := make([]need, len(entry)), make([]need, len(names))
		for i, item := range entry {
			for j, name := range names {
				n := v.needOf(item, name)
				ofPattern[i] = max(ofPattern[i], n)
				ofStack[j] = max(ofStack[j], n)
			}
		}
		ofEntry := slices.Max(ofPattern)
		for i, item := range entry {
			for j, name := range names {
				s := staleItem{item, name, min(ofPattern[i], ofStack[j]), partToDelete(ofEntry, ofPattern[i])}
				if s.need <= gone && !yield(s) {
					return
				}
			}
		}
	}
}

func partToDelete(ofEntry, ofPattern need) string {
	switch unneeded {
	case ofEntry:
		return "item"
	case ofPattern:
		return "pattern"
	default:
		return "stack"
	}
}

// entries yields the items that were written as one, which stand together.
func entries(items []*policy.Item) iter.Seq[[]*policy.Item] {
	return func(yield func([]*policy.Item) bool) {
		for len(items) > 0 {
			first, length := items[0], 1
			for first.IsListed && length < len(items) && isOfOneEntry(first, items[length]) {
				length++
			}
			if !yield(items[:length]) {
				return
			}
			items = items[length:]
		}
	}
}

func isOfOneEntry(a, b *policy.Item) bool {
	return a.Source == b.Source && a.Kind == b.Kind && a.Place == b.Place
}
