package check

// The names that the report gives to the two keys of the policy file.
const (
	PolicyEnforce = "policy_enforce"
	policyWaiver  = "policy_waiver"
)

// File is the central team's policy, as it applies to one stack.
type File struct {
	Enforce List
	Waivers []Waiver
	// elsewhere are the waivers of other stacks, which serve only to explain an error.
	elsewhere []Waiver
}

// Add takes a waiver of the file.
func (f *File) Add(w Waiver, forThisStack bool) {
	w.inFile = true
	if forThisStack {
		f.Waivers = append(f.Waivers, w)
	} else {
		f.elsewhere = append(f.elsewhere, w)
	}
}

// MatchesStack reports whether a waiver's stack takes in this one. Only * takes in a stack with no name.
func MatchesStack(pattern, stack string) bool { return parseEscapedGlob(pattern).matches(plain(stack)) }
