package module

// This file follows a name to what it stands for.

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// scope gives the names in an expression their meaning.
type scope struct {
	folder *folder
	// bound has the iterators and the variables of for expressions. Each finds the secrets in a part of its value.
	bound map[string]func(used part) []secret
}

func (s scope) with(name string, secrets func(used part) []secret) scope {
	bound := map[string]func(part) []secret{}
	maps.Copy(bound, s.bound)
	bound[name] = secrets
	return scope{s.folder, bound}
}

func (s scope) secretsInKeys(collection hclsyntax.Expression) []secret {
	return s.secretsIn(collection, part{theKeys})
}

func (s scope) secretsInElements(collection hclsyntax.Expression, used part) []secret {
	return s.secretsIn(collection, slices.Concat(part{anyElement}, used))
}

// withLoop adds the variables of a for expression.
func (s scope) withLoop(e *hclsyntax.ForExpr) scope {
	withKey := s.with(e.KeyVar, func(part) []secret { return s.secretsInKeys(e.CollExpr) })
	return withKey.with(e.ValVar, func(used part) []secret { return s.secretsInElements(e.CollExpr, used) })
}

// withIterator adds the object by which a block knows the key and the value from its for_each.
func (s scope) withIterator(name string, b *block) scope {
	collection := b.arguments["for_each"].expr
	return s.with(name, func(used part) []secret {
		switch {
		case len(used) > 0 && used[0] == "key":
			return s.secretsInKeys(collection)
		case len(used) > 0 && used[0] == "value":
			return s.secretsInElements(collection, used[1:])
		default:
			return s.secretsIn(collection, nil)
		}
	})
}

// secretsBehind takes the names in a reference, followed by the part of its value that is used.
func (s scope) secretsBehind(names []string) []secret {
	if secrets := s.bound[names[0]]; secrets != nil {
		return secrets(names[1:])
	}
	if len(names) < 2 || names[0] != "var" && names[0] != "local" {
		return nil
	}
	return s.folder.secretsOf(names[0], names[1], names[2:])
}

// lookup is a part of a variable or a local.
type lookup struct{ kind, name, part string }

// deepestPart ends the search in locals that refer to a part of each other. To look at more of a value is safe.
const deepestPart = 8

// secretsOf works each answer out once, since a chain of locals can have a great many ways to one variable.
func (f *folder) secretsOf(kind, name string, used part) []secret {
	used = used[:min(len(used), deepestPart)]
	key := lookup{kind, name, strings.Join(used, ".")}
	if found, isKnown := f.secrets[key]; isKnown {
		return found
	}
	f.secrets[key] = nil // This ends a cycle.
	var found []secret
	if kind == "local" {
		found = scope{folder: f}.secretsIn(f.locals[name].expr, used)
	} else {
		found = f.secretsOfVariable(name, used)
	}
	f.secrets[key] = distinct(found)
	return f.secrets[key]
}

// secretsOfVariable also looks at what a parent passes, since a child module need not mark its variable.
func (f *folder) secretsOfVariable(name string, used part) (found []secret) {
	if declared := f.variables[name]; declared != nil {
		if declared.text("sensitive") == "true" {
			found = append(found, secret{variable: name})
		}
		if declared.text("ephemeral") == "true" {
			found = append(found, secret{variable: name, isEphemeral: true})
		}
		if strings.Contains(declared.text("type"), "set(") {
			used = nil // The parent's list may become a set, whose keys are its elements.
		}
	}
	for _, c := range f.callers {
		s := scope{folder: c.folder}.withIterator("each", c.block)
		for _, passed := range s.secretsIn(c.block.arguments[name].expr, used) {
			found = append(found, secret{variable: name, isEphemeral: passed.isEphemeral})
		}
	}
	return found
}
