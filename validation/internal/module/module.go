// Package module reads a module's source, and finds its rules and the traps around them. It evaluates nothing.
//
// Data flows one way:
//
//	tree.go                     the module's folder, and those that it calls by a local path
//	  -> folder.go              the files of one folder, with override.go
//	  -> parse*.go              the blocks of one file, in either syntax
//	  -> validator.go           the rules in those blocks, whose texts are as written.go shows them
//	  -> traps.go               what makes a rule pass in silence, or print a secret (secrets.go, scope.go)
//
// fired.go holds the rules against reports.
package module

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/rule"
)

// Place is a line of a file, whose path is relative to the module and has forward slashes.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

func (p Place) compare(other Place) int {
	return cmp.Or(strings.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line))
}

// Rule is a rule as it is written, so a dynamic block is one rule.
type Rule struct {
	// Code is "" if the rule has none.
	Code     string
	Severity rule.Severity
	Summary  string
	Place    Place
	Traps    []Trap
}

// Name returns the code without its subject. It is not ok if that part is missing or computed.
func (r Rule) Name() (name string, ok bool) {
	name, _, _ = rule.SplitCode(r.Code)
	return name, name != "" && rule.IsName(name)
}

// Module is what the source of a module tells.
type Module struct {
	// Rules are sorted by code, and those that have none come last.
	Rules []Rule
	// Unfollowed are the module blocks whose source is computed, and may be a local path.
	Unfollowed []Place
}

// Read takes the path of a module's folder. Its error names the place that cannot be read.
func Read(dir string) (Module, error) {
	forTofu, err := readTree(dir, openTofu)
	if err != nil {
		return Module{}, err
	}
	trees := []*tree{forTofu}
	if forTofu.hasTofuFiles {
		// OpenTofu reads main.tofu in place of main.tf, so the two CLIs may see different rules.
		forTerraform, err := readTree(dir, terraform)
		if err != nil {
			return Module{}, err
		}
		trees = append(trees, forTerraform)
	}

	var m Module
	for _, t := range trees {
		m.add(t.rules())
		m.Unfollowed = append(m.Unfollowed, t.unfollowed...)
	}
	slices.SortStableFunc(m.Rules, compareRules)
	slices.SortFunc(m.Unfollowed, Place.compare)
	m.Unfollowed = slices.Compact(m.Unfollowed)
	return m, nil
}

// add takes the rules that one CLI sees. To a rule that the other CLI sees too, it adds only the kinds of trap that are new.
func (m *Module) add(rules []Rule) {
	type identity struct {
		folder, code, summary string
		severity              rule.Severity
	}
	identify := func(r Rule) identity { return identity{path.Dir(r.Place.File), r.Code, r.Summary, r.Severity} }
	known := map[identity][]int{}
	for i, r := range m.Rules {
		known[identify(r)] = append(known[identify(r)], i)
	}
	for _, r := range rules {
		id := identify(r)
		if len(known[id]) == 0 {
			m.Rules = append(m.Rules, r)
			continue
		}
		m.Rules[known[id][0]].addTraps(r.Traps)
		known[id] = known[id][1:]
	}
}

func (r *Rule) addTraps(traps []Trap) {
	for _, trap := range traps {
		if !slices.ContainsFunc(r.Traps, func(known Trap) bool { return known.Kind == trap.Kind }) {
			r.Traps = append(r.Traps, trap)
		}
	}
}

// compareRules looks at the place last, so that moving a rule does not change the list.
func compareRules(a, b Rule) int {
	if (a.Code == "") != (b.Code == "") {
		return strings.Compare(b.Code, a.Code)
	}
	return cmp.Or(
		strings.Compare(a.Code, b.Code), cmp.Compare(a.Severity, b.Severity), strings.Compare(a.Summary, b.Summary), a.Place.compare(b.Place),
	)
}
