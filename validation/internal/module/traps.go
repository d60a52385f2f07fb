package module

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"terraform-provider-validation/validation/internal/rule"
)

// TrapKind is a way in which a rule passes in silence, or prints a secret.
type TrapKind string

// Each is also the name of a finding.
const (
	Secret         TrapKind = "secret"
	IgnoredChanges TrapKind = "ignored_changes"
	InCheck        TrapKind = "in_check"
	Unreferenced   TrapKind = "unreferenced"
)

// Trap is a mistake in or around a rule.
type Trap struct {
	Kind TrapKind
	// Place is the line to change.
	Place Place
	// Variables are those that a Secret would print.
	Variables []string
}

// traps returns those that all the validator's rules are in.
func (v validator) traps(c cli, referenced map[string]bool) (traps []Trap) {
	if ignored, found := v.ignoredChanges(); found {
		traps = append(traps, Trap{Kind: IgnoredChanges, Place: ignored.place})
	}
	if v.isInCheck && slices.Contains(rule.Types[v.label(0)].Severities, rule.Error) {
		traps = append(traps, Trap{Kind: InCheck, Place: v.place})
	}
	if v.kind == "ephemeral" && c == openTofu && !referenced[v.address()] {
		traps = append(traps, Trap{Kind: Unreferenced, Place: v.place})
	}
	return traps
}

// references returns the addresses of the ephemeral resources that something other than a depends_on refers to.
func (f *folder) references() map[string]bool {
	referenced := map[string]bool{}
	for _, local := range f.locals {
		addReferences(referenced, local)
	}
	var visit func(blocks []*block)
	visit = func(blocks []*block) {
		for _, b := range blocks {
			for name, a := range b.arguments {
				if name != "depends_on" && b.kind != "locals" {
					addReferences(referenced, a)
				}
			}
			visit(b.blocks)
		}
	}
	visit(f.blocks)
	return referenced
}

func addReferences(referenced map[string]bool, a argument) {
	for _, reference := range hclsyntax.Variables(a.expr) {
		if names := namesIn(reference); len(names) >= 3 && names[0] == "ephemeral" {
			referenced[strings.Join(names[:3], ".")] = true
		}
	}
}

// secretTraps returns one trap, at the first text that has a secret, or none.
func secretTraps(f *folder, v validator, r ruleBlock) []Trap {
	s := scope{folder: f}.withIterator("each", v.block)
	if r.dynamic != nil {
		s = s.withIterator(iteratorOf(r.dynamic), r.dynamic)
	}
	trap := Trap{Kind: Secret}
	for _, name := range []string{"summary", "details", "code"} {
		text := r.arguments[name]
		for _, found := range s.secretsIn(text.expr, nil) {
			if trap.Variables == nil {
				trap.Place = text.place
			}
			trap.Variables = append(trap.Variables, "var."+found.variable)
		}
	}
	if trap.Variables == nil {
		return nil
	}
	trap.Variables = slices.Compact(slices.Sorted(slices.Values(trap.Variables)))
	return []Trap{trap}
}

// iteratorOf returns the name by which a dynamic block's content knows each element.
func iteratorOf(dynamic *block) string {
	return cmp.Or(strings.TrimSpace(dynamic.arguments["iterator"].source), dynamic.label(0))
}
