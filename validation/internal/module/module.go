// Package module reads a module's source, and finds its rules and the traps around them.
//
// Data flows one way:
//
//	tree.go             the module's folder, and those that it calls by a local path
//	  -> folder.go      the files of one folder, with override.go
//	  -> parse*.go      the blocks of one file, in either syntax
//	  -> validator.go   the rules in those blocks, with their texts (written.go, constant.go)
//	  -> traps.go       what makes a rule pass in silence, or print a secret
//	  -> coverage.go    which rules the reports prove tested
//
// To find a secret, secrets.go works each expression out into a shape (shape.go, functions.go, scope.go).
package module

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/text"
)

// place is a line of a file, whose path is relative to the module and has forward slashes.
type place struct {
	file string
	line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

func (p place) compare(other place) int {
	return cmp.Or(strings.Compare(p.file, other.file), cmp.Compare(p.line, other.line))
}

// listedRule is a rule as it is written, so a dynamic block is one rule.
type listedRule struct {
	findings.RuleRow
	// code has a gap for each computed piece.
	code         string
	place        place
	isAlwaysTrue bool
	seenBy       cli
	traps        map[*findings.Topic]trap
}

type Module struct {
	rules []*listedRule
	// These have a place once for each CLI that sees it.
	providerBlocks, unread []place
	// elsewhere has the module blocks whose source is no local path.
	elsewhere map[string]bool
}

// Read takes the path of a module's folder. Its error names the place that cannot be read.
func Read(dir string) (*Module, error) {
	m := &Module{elsewhere: map[string]bool{}}
	for _, c := range []cli{openTofu, terraform} {
		t := &tree{Module: m, cli: c, byPath: map[string]*folder{}}
		if _, err := t.read(dir, "cannot read the module "+dir); err != nil {
			return nil, err
		}
		m.add(t.findRules())
		if !t.dependsOnCLI {
			break
		}
	}
	slices.SortStableFunc(m.rules, compareRules)
	return m, nil
}

// add takes the rules that one CLI sees. To a rule that the other CLI sees too, it adds the kinds of trap that are new.
func (m *Module) add(rules []*listedRule) {
	identify := func(r *listedRule) [4]string {
		return [4]string{path.Dir(r.place.file), r.Code, r.Summary, string(r.Severity)}
	}
	known := map[[4]string][]*listedRule{}
	for _, r := range m.rules {
		known[identify(r)] = append(known[identify(r)], r)
	}
	for _, r := range rules {
		id := identify(r)
		if len(known[id]) == 0 {
			m.rules = append(m.rules, r)
			continue
		}
		twin := known[id][0]
		known[id] = known[id][1:]
		twin.seenBy |= r.seenBy
		twin.isAlwaysTrue = twin.isAlwaysTrue && r.isAlwaysTrue
		maps.Copy(r.traps, twin.traps)
		twin.traps = r.traps
	}
}

// compareRules puts the rules with no code last. It looks at the place last, so that moving a rule changes no table.
func compareRules(a, b *listedRule) int {
	if (a.Code == "") != (b.Code == "") {
		return strings.Compare(b.Code, a.Code)
	}
	return cmp.Or(
		strings.Compare(a.Code, b.Code), cmp.Compare(a.Severity, b.Severity),
		strings.Compare(a.Summary, b.Summary), a.place.compare(b.place),
	)
}

// Findings takes nil if no report was given.
func (m *Module) Findings(coverage Coverage) findings.RuleList {
	rows := map[*findings.Topic][]findings.RuleRow{}
	add := func(topic *findings.Topic, row findings.RuleRow, at place, reason string) {
		row.Source = at.String()
		row.Reason = reason
		rows[topic] = append(rows[topic], row)
	}
	var shown map[*listedRule]evidence
	if coverage != nil {
		shown = coverage.judge(m.rules)
	}
	traps := 0
	for _, r := range m.rules {
		add(findings.Listed, r.RuleRow, r.place, "")
		if reason := r.lacks(shown[r]); coverage != nil && reason != "" {
			add(findings.Untested, r.RuleRow, r.place, reason)
		}
		for topic, t := range r.traps {
			add(topic, r.RuleRow, t.place, t.reason)
			traps++
		}
	}
	addBlocks := func(topic *findings.Topic, places []place, reason string) {
		slices.SortFunc(places, place.compare)
		for _, at := range slices.Compact(slices.Clone(places)) {
			add(topic, findings.RuleRow{}, at, reason)
		}
	}
	addBlocks(findings.ProviderBlock, m.providerBlocks, "")
	addBlocks(findings.Unread, m.unread, `Write its path out, as in source = "./db".`)
	traps += len(rows[findings.ProviderBlock])

	summary := fmt.Sprintf("The module has %s and %s.", text.Count(len(m.rules), "rule"), text.Count(traps, "trap"))
	if coverage != nil {
		tested := len(m.rules) - len(rows[findings.Untested])
		summary += fmt.Sprintf(" The reports prove %d of %d tested.", tested, len(m.rules))
	}
	if calls := len(m.elsewhere); calls > 0 {
		summary += "\nNot read: " + text.Count(calls, "call") + " of modules from elsewhere, such as a registry."
	}
	return findings.RuleList{Summary: summary, Rows: rows}
}
