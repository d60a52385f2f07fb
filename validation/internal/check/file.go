package check

import "slices"

// File is the central team's policy, for all stacks. It may have been read from several files.
type File struct {
	Items []*Item
	// The items are filed by stack, and then by code. Otherwise a report of a whole
	// fleet would take each of its rules past each of the fleet's waivers.
	byStack stackIndex
	// nameless has the items that count where VALIDATION_STACK is not set.
	nameless byCode
}

// byCode holds places in File.Items.
type byCode map[codeKey][]int

// codeKey has "" for a part that has a wildcard, or that the pattern leaves out.
type codeKey struct{ name, subject string }

// NewFile takes the items in the order in which they were read.
func NewFile(items []*Item) File {
	f := File{items, newStackIndex(), byCode{}}
	everywhere := []StackPattern{ParseStack("*", false)}
	for place, item := range items {
		key, stacks := codeKey{item.Pattern.name.literal(), item.Pattern.subject.literal()}, item.Stacks
		if stacks == nil {
			stacks = everywhere
		}
		for _, s := range stacks {
			g := f.byStack.groupOf(s)
			g.items[key] = append(g.items[key], place)
		}
		if item.isFor("") {
			f.nameless[key] = append(f.nameless[key], place)
		}
	}
	return f
}

// candidates appends the places of the items that are worth trying on a rule.
func (b byCode) candidates(places []int, t *target) []int {
	if t.name.Is == Unknown {
		for _, found := range b {
			places = append(places, found...)
		}
		return places
	}
	for _, key := range []codeKey{{t.name.V, t.subject}, {name: t.name.V}, {subject: t.subject}, {}} {
		places = append(places, b[key]...)
	}
	return places
}

// matching returns the items of a stack that match a rule or may, in order, whether or not they are in force.
func (f File) matching(stack string, t *target) (items []*Item) {
	var included, excluded []int
	if stack = plain(stack); stack == "" {
		included = f.nameless.candidates(nil, t)
	} else {
		for g := range f.byStack.matching(stack) {
			if g.pattern.Excludes {
				excluded = g.items.candidates(excluded, t)
			} else {
				included = g.items.candidates(included, t)
			}
		}
	}
	slices.Sort(included)
	slices.Sort(excluded)
	for _, place := range slices.Compact(included) {
		if _, isExcluded := slices.BinarySearch(excluded, place); !isExcluded && f.Items[place].matches(t) != no {
			items = append(items, f.Items[place])
		}
	}
	return items
}

// StacksMatching returns the names and the exclusions, in the stack of any item, that match a name.
func (f File) StacksMatching(stack string) (keys []StackKey) {
	for g := range f.byStack.matching(plain(stack)) {
		keys = append(keys, g.pattern.Key())
	}
	return keys
}
