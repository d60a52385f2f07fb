package module

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/rule"
)

// trap is a mistake that makes a rule pass in silence, or print a secret.
type trap struct {
	place  place
	reason string
}

func (v validator) traps(c cli, referenced map[string]bool) map[*findings.Topic]trap {
	traps := map[*findings.Topic]trap{}
	if ignored, found := v.ignoredChanges(); found {
		traps[findings.IgnoredChanges] = trap{place: ignored.place}
	}
	if v.isInCheck && slices.Contains(rule.Types[v.label(0)].Severities, rule.Error) {
		traps[findings.InCheck] = trap{place: v.place}
	}
	if v.kind == "ephemeral" && c == openTofu && !referenced[v.address()] {
		traps[findings.Unreferenced] = trap{place: v.place}
	}
	return traps
}

// addReferences adds the ephemeral resources and the locals to which something leads that is no local or depends_on.
func (f *folder) addReferences(referenced map[string]bool, blocks []*block) {
	for _, b := range blocks {
		for name, a := range b.arguments {
			if name != "depends_on" && b.kind != "locals" {
				f.followReferences(referenced, a)
			}
		}
		f.addReferences(referenced, b.blocks)
	}
}

func (f *folder) followReferences(referenced map[string]bool, a argument) {
	for _, reference := range a.expr.Variables() {
		names := append(namesIn(reference), "", "")
		if names[0] == "ephemeral" {
			referenced[strings.Join(names[:3], ".")] = true
		}
		address := names[0] + "." + names[1]
		if local, exists := f.locals[names[1]]; exists && names[0] == "local" && !referenced[address] {
			referenced[address] = true
			f.followReferences(referenced, local)
		}
	}
}

// secretTrap points to the first of a rule's texts that has a secret.
func (s scope) secretTrap(r ruleBlock) (t trap, found bool) {
	if r.dynamic != nil {
		iterator := strings.Trim(s.text(r.dynamic, "iterator"), "${}")
		s = s.within(r.dynamic, cmp.Or(iterator, r.dynamic.label(0)))
	}
	var used secrets
	for _, name := range []string{"summary", "details", "code"} {
		if used.isEmpty() {
			t.place = r.arguments[name].place
		}
		used = used.and(s.argument(r.block, name).all)
	}
	t.reason = "Uses " + strings.Join(union(used.sensitive, used.ephemeral), ", ")
	return t, !used.isEmpty()
}

// providerTrap returns a provider block that shuts out the settings of the module's callers, or nil.
// The folder that was named may be a root, whose block has settings of its own.
func (f *folder) providerTrap() (found *block) {
	for _, b := range f.all("provider") {
		if b.label(0) != "validation" || b.has("alias") {
			continue
		}
		if f.anyCall.callers == nil && len(b.arguments)+len(b.blocks) > 0 {
			return nil
		}
		found = cmp.Or(found, b)
	}
	return found
}
