package module

// This file follows a name to what it stands for, also into and out of a child module.

import (
	"maps"
	"strings"
)

// instance is a folder, with the values that some module blocks pass to it.
type instance struct {
	*folder
	callers []caller
	known   map[string]*shape
	// children keep a secret that one module block passes out of the outputs of another.
	children map[*block]*instance
}

type caller struct {
	parent *instance
	call   *block
}

// mostInstances is a limit for one folder, since modules that each call the next twice have very many.
const mostInstances = 1000

func (f *folder) newInstance(callers ...caller) *instance {
	f.instances++
	return &instance{f, callers, map[string]*shape{}, map[*block]*instance{}}
}

type scope struct {
	*instance
	// bound has the iterators and the variables of for expressions.
	bound map[string]*shape
}

func (s scope) with(name string, value *shape) scope {
	bound := map[string]*shape{}
	maps.Copy(bound, s.bound)
	bound[name] = value
	return scope{s.instance, bound}
}

func (s scope) argument(b *block, name string) *shape { return s.shape(b.arguments[name].expr) }

// within adds the object by which a block knows the key and the value from its for_each.
func (s scope) within(b *block, iterator string) scope {
	source := s.argument(b, "for_each")
	return s.with(iterator, object(map[string]*shape{"key": source.key(), "value": source.element()}))
}

func (s scope) reference(names []string) *shape {
	if value := s.bound[names[0]]; value != nil {
		return value.at(names[1:]...)
	}
	if len(names) < 2 {
		return plain
	}
	name, path := names[1], names[2:]
	address := names[0] + "." + name
	value := plain
	switch call := s.named[address]; {
	case names[0] == "local":
		value = s.once(address, func(top scope) *shape { return top.shape(s.locals[name].expr) })
	case names[0] == "var":
		value = s.once(address, func(scope) *shape { return s.variable(name) })
	case call != nil && call.child != nil:
		value = s.module(call, path)
	}
	return value.at(path...)
}

func (i *instance) once(address string, work func(top scope) *shape) *shape {
	if i.known[address] == nil {
		i.known[address] = plain // This ends a cycle, which the CLI would refuse.
		i.known[address] = work(scope{instance: i})
	}
	return i.known[address]
}

func (c caller) passed(name string) *shape {
	return scope{instance: c.parent}.within(c.call, "each").argument(c.call, name)
}

// variable also looks at what a parent passes, since a child module need not mark its variable.
func (i *instance) variable(name string) *shape {
	value := nothing
	if i.callers == nil {
		value = plain
	}
	for _, c := range i.callers {
		value = value.or(c.passed(name))
	}
	return i.marked(value, i.block("variable."+name), "var."+name)
}

// marked adds the type and the marks of a variable or an output to its value, and gives each secret in it one name.
func (f *folder) marked(value *shape, declared *block, name string) *shape {
	// Read as a value, a type is unknown at each set and each any, which is where a list may become a set.
	if written := f.text(declared, "type"); strings.Contains(written, "set(") || strings.Contains(written, "(any)") {
		value = value.or(scope{instance: f.uncalled}.argument(declared, "type"))
	}
	names := []string{name}
	if f.isTrue(declared, "ephemeral") {
		value = value.or(opaque(secrets{ephemeral: names}))
	} else if f.isTrue(declared, "sensitive") {
		value = opaque(value.all.and(secrets{sensitive: names}))
	}
	return value.changed(func(s secrets) secrets {
		return secrets{names[:min(len(s.sensitive), 1)], names[:min(len(s.ephemeral), 1)]}
	})
}

// module works out only the output that the path names, if it names one, since a module's input may use another.
func (i *instance) module(call *block, path []string) *shape {
	instances := shape{isList: call.has("count"), isObject: call.has("for_each")}
	isRepeated := instances.isList || instances.isObject
	if isRepeated && len(path) > 0 {
		path = path[1:]
	}
	wanted := strings.Join(path[:min(len(path), 1)], "")
	return i.once(call.address()+"."+wanted, func(scope) *shape {
		parts := map[string]*shape{}
		outputs := []*block{call.child.block("output." + wanted)}
		if wanted == "" {
			outputs = call.child.all("output")
		}
		for _, output := range outputs {
			name := output.label(0)
			parts[name] = call.child.marked(i.output(call, output), output, call.address()+"."+name)
		}
		if !isRepeated {
			return object(parts)
		}
		instances.rest = object(parts)
		return collection(instances)
	})
}

func (i *instance) output(call, output *block) *shape {
	c := caller{i, call}
	if i.children[call] == nil && call.child.instances < mostInstances {
		i.children[call] = call.child.newInstance(c)
	}
	work := func(top scope) *shape { return top.argument(output, "value") }
	if child := i.children[call]; child != nil {
		return child.once(output.address(), work)
	}
	// Past the limit, a module counts as an unknown function.
	value := call.child.uncalled.once(output.address(), work)
	for name := range call.arguments {
		value = value.chosenBy(c.passed(name))
	}
	return value
}
