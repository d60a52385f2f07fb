package check

import "slices"

// File is the central team's policy, for all stacks. It may have been read from several files.
type File struct {
	Items []*Item
	// index holds the places in Items by stack, and then by code. Without it, a report
	// of a whole fleet would take each of its rules past each of the fleet's waivers.
	index map[string]map[codeKey][]int
}

// codeKey has "" for a part that a pattern does not spell out. So has a stack in the index.
type codeKey struct{ name, subject string }

// NewFile takes the items in the order in which they were read.
func NewFile(items []*Item) File {
	f := File{Items: items, index: map[string]map[codeKey][]int{}}
	for place, item := range items {
		key := codeKey{item.Pattern.name.literal(), item.Pattern.subject.literal()}
		stacks := item.Stacks
		if item.Kind == FileEnforce {
			stacks = []StackPattern{{}} // It applies to a stack with no name too.
		}
		for _, s := range stacks {
			if f.index[s.Literal()] == nil {
				f.index[s.Literal()] = map[codeKey][]int{}
			}
			f.index[s.Literal()][key] = append(f.index[s.Literal()][key], place)
		}
	}
	return f
}

// matching returns the items of a stack that match a rule or may, in order, whether or not they are in force.
func (f File) matching(stack string, t *target) (items []*Item) {
	var places []int
	for _, byCode := range []map[codeKey][]int{f.index[""], f.index[plain(stack)]} {
		if t.name.Is == Unknown {
			for _, found := range byCode {
				places = append(places, found...)
			}
		}
		for _, key := range []codeKey{{t.name.V, t.subject}, {name: t.name.V}, {subject: t.subject}, {}} {
			places = append(places, byCode[key]...)
		}
	}
	slices.Sort(places)
	for _, place := range slices.Compact(places) {
		if item := f.Items[place]; item.matches(t) != no && item.isFor(stack) {
			items = append(items, item)
		}
	}
	return items
}
