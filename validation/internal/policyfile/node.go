package policyfile

// This file reads values from YAML's nodes, and puts what is wrong with them in a user's words.
// The library's own way into a struct stops at one fault, and is quadratic in the number of keys.

import (
	"cmp"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"

	"go.yaml.in/yaml/v4"
)

func resolved(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

func isNull(node *yaml.Node) bool { return resolved(node).ShortTag() == "!!null" }

// shape is the keys that a mapping may have, and a sentence that names them.
type shape struct {
	keys []string
	hint string
}

type fields map[string]*yaml.Node

// anchored is a mapping that aliases can stand for, read as one shape.
type anchored struct {
	node  *yaml.Node
	shape *shape
}

// fields returns nil for a node that is no mapping.
func (r *reader) fields(node *yaml.Node, s *shape) fields {
	mapping := resolved(node)
	if mapping.Kind != yaml.MappingNode {
		r.fault(node, "there must be keys and values here. %s", s.hint)
		return nil
	}
	if found, seen := r.anchors[anchored{mapping, s}]; seen {
		return found
	}
	found, lines := fields{}, map[string]int{}
	if mapping.Anchor != "" {
		r.anchors[anchored{mapping, s}] = found
	}
	for pair := range slices.Chunk(mapping.Content, 2) {
		switch key := resolved(pair[0]).Value; {
		case r.stopped:
			return nil
		case lines[key] > 0:
			r.fault(pair[0], "the key %.80q stands in line %d already. "+
				"If a new item starts between the two, it lacks its dash.", key, lines[key])
		case slices.Contains(s.keys, key):
			found[key], lines[key] = pair[1], pair[0].Line
		case pair[0].ShortTag() == "!!merge":
			lines[key] = pair[0].Line
			r.merge(found, pair[1], s)
		default:
			r.fault(pair[0], "the key %.80q is unknown. %s", key, s.hint)
		}
	}
	return found
}

// merge adds the keys that a mapping lacks so far, from the value of its <<. Its own later keys replace them.
func (r *reader) merge(found fields, value *yaml.Node, s *shape) {
	sources := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		sources = value.Content
	}
	for _, source := range sources {
		for key, value := range r.fields(source, s) {
			found[key] = cmp.Or(found[key], value)
		}
	}
}

func isList(node *yaml.Node) bool { return node != nil && resolved(node).Kind == yaml.SequenceNode }

// oneOrMore returns the items of a list, or the one value that stands in its place.
func oneOrMore(node *yaml.Node) []*yaml.Node {
	switch {
	case node == nil:
		return nil
	case isList(node):
		return resolved(node).Content
	default:
		return []*yaml.Node{node}
	}
}

// list takes one that is missing or null for an empty one.
func (r *reader) list(node *yaml.Node, key string) []*yaml.Node {
	if isList(node) {
		return oneOrMore(node)
	}
	if node != nil && !isNull(node) {
		r.fault(node, "%s is not a list. Start each of its items on a line of its own, with a dash.", key)
	}
	return nil
}

// textOf returns a value as it was written, even if YAML would take it for a date or a number.
// It returns "" for a value that is missing or refused.
func (r *reader) textOf(node *yaml.Node, key string) string {
	if node == nil || r.stopped {
		return ""
	}
	value := resolved(node)
	r.text += len(value.Value)
	switch {
	case r.text > maxText:
		r.stop(node.Line, "256 MiB of text, with each alias written out")
	case value.Kind != yaml.ScalarNode || value.Style&yaml.TaggedStyle != 0 || value.Tag == "!":
		r.fault(node, "YAML does not read %s as one text.%s", key, quoteIt)
	case isNull(value) || text.IsBlank(value.Value):
		r.fault(node, "%s is blank or null. If its text starts with #, put it in quotes.", key)
	default:
		return text.Normal(value.Value)
	}
	return ""
}

// freeTextOf is textOf for a value that people write as a sentence.
func (r *reader) freeTextOf(node *yaml.Node, key string) string {
	r.doubtComment(node, key, Doubt)
	return r.textOf(node, key)
}

// restOfText is a comment that reads as a ticket's number or a channel's name, such as #4711, # 4711 or #security.
var restOfText = lazily(`^#([^\s#]|\s*\d)`)

// doubtComment is for a value that may have a # in it, where YAML ends a text that has no quotes.
func (r *reader) doubtComment(node *yaml.Node, key string, level Level) {
	if node == nil || resolved(node).LineComment == "" {
		return
	}
	if value := resolved(node); isUnquoted(value) && value.Value != "" && restOfText().MatchString(value.LineComment) {
		r.report(level, value.Line, "%s is read as %.80q, because %.80q is a comment. "+
			"If that is part of the text, put the text in quotes. If it is a comment, give it a line of its own.",
			key, value.Value, value.LineComment)
	}
}

type parser[T policy.Pattern | time.Time] func(text string) (value T, problem string)

// parsed is not ok if the text is missing or refused.
func parsed[T policy.Pattern | time.Time](r *reader, node *yaml.Node, key string, parse parser[T]) (value T, ok bool) {
	text := r.textOf(node, key)
	if text == "" {
		return value, false
	}
	value, problem := parse(text)
	if problem != "" {
		r.fault(node, "%s %s", key, problem)
	}
	return value, problem == ""
}

func isUnquoted(node *yaml.Node) bool { return resolved(node).Style == 0 }
