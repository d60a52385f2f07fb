package check

// Stacks are the stacks that an item of the policy file is for.
type Stacks glob

// ParseStacks reads the stack of a waiver.
func ParseStacks(text string) Stacks { return Stacks(parseEscapedGlob(text)) }

// isFor reports whether the item counts in a stack. Only * takes in a stack with no name.
func (i *Item) isFor(stack string) bool {
	return i.Stacks == nil || glob(i.Stacks).matches(plain(stack))
}
