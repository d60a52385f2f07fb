package policyfile

// This file takes items out of a file's baseline, and proves that it took out nothing else.

import (
	"bytes"
	"reflect"
	"slices"

	"terraform-provider-validation/validation/internal/policy"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Without returns a file's content without some items of its baseline, and with every other byte as it was.
// It also returns the items that it had to leave in, such as all those of a file in JSON.
func Without(name string, content []byte, unwanted []*policy.Item) (rest []byte, stuck []*policy.Item) {
	before, saved := newReader(), encodingOf(content)
	root := before.parse(name, content)
	text, err := saved.NewDecoder().Bytes(content)
	isJSON := IsJSON(name) || jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true))
	if err != nil || before.faults > 0 || isJSON {
		return content, unwanted
	}
	list, found := findBaseline(root, text)
	if !found {
		return content, unwanted
	}
	places := map[int]bool{}
	for _, item := range unwanted {
		places[item.Place] = true
	}
	keepAnchorsInUse(root, list.node, places)
	rest, err = saved.NewEncoder().Bytes(list.without(places))

	after := newReader()
	after.parse(name, rest)
	isCut := func(item *policy.Item) bool { return item.Kind == policy.PolicyBaseline && places[item.Place] }
	kept := slices.DeleteFunc(before.items, isCut)
	if err != nil || after.faults > 0 || !slices.EqualFunc(kept, after.items, sayTheSame) {
		return content, unwanted
	}
	return rest, slices.DeleteFunc(slices.Clone(unwanted), isCut)
}

// encodingOf returns the encoding that writes a file back as it was, with its byte order mark.
func encodingOf(content []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(content, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(content, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(content, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	default:
		return encoding.Nop
	}
}

func sayTheSame(a, b *policy.Item) bool {
	moved := *a
	moved.Source, moved.Place = b.Source, b.Place
	return reflect.DeepEqual(&moved, b)
}

// keepAnchorsInUse takes out of places each item with an anchor that something which stays refers to.
// An alias comes after its anchor, so from the last item backwards each needs one look.
func keepAnchorsInUse(root, list *yaml.Node, places map[int]bool) {
	uses := map[*yaml.Node]int{}
	count := func(top *yaml.Node, change int) {
		walk(top, func(n *yaml.Node) {
			if n.Alias != nil {
				uses[n.Alias] += change
			}
		})
	}
	count(root, 1)
	for place, item := range slices.Backward(list.Content) {
		if !places[place] {
			continue
		}
		count(item, -1)
		walk(item, func(n *yaml.Node) { places[place] = places[place] && uses[n] == 0 })
		if !places[place] {
			count(item, 1)
		}
	}
}

func walk(node *yaml.Node, visit func(*yaml.Node)) {
	visit(node)
	for _, child := range node.Content {
		walk(child, visit)
	}
}
