package check

// File is the central team's policy, for all stacks.
type File struct{ Items []*Item }
