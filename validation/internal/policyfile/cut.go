package policyfile

// This file finds the bytes of a list's items. The library tells only where a node starts, and cannot write
// a file back as it was. A mistake here loses nothing, since Without reads the result before it returns it.

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"terraform-provider-validation/validation/internal/text"

	"go.yaml.in/yaml/v4"
)

var (
	lazily = text.Lazily
	// YAML counts a line at each of these.
	lineBreak = lazily("\r\n|[\n\r\u0085\u2028\u2029]")
	dashLine  = lazily(`^ *-(\s|$)`)
	// idleLine holds nothing of an item: it is blank, a comment, or the end of the document.
	idleLine = lazily(`^(\s*|\s*#.*\s*|(---|\.\.\.)(\s.*)?\s*)$`)
	// flowValue is a value inside brackets, with its anchor. The others are what may follow it.
	flowValue  = lazily(`^(&[^\s,\[\]{}]+(\s|#.*)*)?("(\\(?s:.)|[^"\\])*"|'(''|[^'])*'|([^\s,\]}]|\s+[^\s,\]}#])*)`)
	upToBrace  = lazily(`^(#[^\r\n]*|[^}#])*\}`)
	comma      = lazily(`^\s*,[ \t]*`)
	restOfLine = lazily(`^[ \t]*(#[^\r\n]*)?(\r\n|\n|\r)`)
)

// listText is the baseline of a file, in that file's text.
type listText struct {
	text []byte
	// starts has the offset of each line by its number, and then the length of the text.
	starts    []int
	key, node *yaml.Node
	// endLine is the first line of what follows the list.
	endLine int
}

// findBaseline does not find a list that comes from an alias or a merge.
func findBaseline(root *yaml.Node, text []byte) (l listText, found bool) {
	l = listText{text: text, starts: []int{0, 0}}
	for _, at := range lineBreak().FindAllIndex(text, -1) {
		l.starts = append(l.starts, at[1])
	}
	l.endLine = len(l.starts)
	l.starts = append(l.starts, len(text))
	for pair := range slices.Chunk(root.Content, 2) {
		if l.node != nil {
			l.endLine = pair[0].Line
			break
		}
		if pair[0].Value == "baseline" && pair[1].Kind == yaml.SequenceNode {
			l.key, l.node = pair[0], pair[1]
		}
	}
	return l, l.node != nil
}

func (l listText) line(number int) []byte { return l.text[l.starts[number]:l.starts[number+1]] }

// cursor finds where nodes start. It goes on from the node before, since a whole list may stand in one line.
type cursor struct{ line, column, offset int }

// moveTo takes a node that does not come before the last one. Its column counts characters.
func (c *cursor) moveTo(n *yaml.Node, l listText) int {
	if n.Line != c.line {
		*c = cursor{n.Line, 1, l.starts[n.Line]}
	}
	for ; c.column < n.Column; c.column++ {
		_, size := utf8.DecodeRune(l.text[c.offset:])
		c.offset += size
	}
	return c.offset
}

func lastValue(n *yaml.Node) *yaml.Node {
	for len(n.Content) > 0 {
		n = n.Content[len(n.Content)-1]
	}
	return n
}

func (l listText) without(places map[int]bool) []byte {
	if l.node.Style&yaml.FlowStyle != 0 {
		return l.withoutFlowItems(places)
	}
	var rest []byte
	done, kept := 0, 0
	for place := range l.node.Content {
		if !places[place] {
			kept++
			continue
		}
		first, end := l.linesOf(place)
		rest = append(rest, l.text[done:l.starts[first]]...)
		done = l.starts[end]
	}
	rest = append(rest, l.text[done:]...)
	if kept > 0 {
		return rest
	}
	key := new(cursor).moveTo(l.key, l)
	return slices.Insert(rest, key+bytes.IndexByte(rest[key:], ':')+1, []byte(" []")...)
}

// linesOf returns the line of an item's dash, and the line after its last value. Comments on these lines go with it.
func (l listText) linesOf(place int) (first, end int) {
	item := l.node.Content[place]
	first, end = l.dashOf(item), l.endLine
	if place+1 < len(l.node.Content) {
		end = l.dashOf(l.node.Content[place+1])
	}
	// In a text after | or >, a line that starts with # is no comment.
	isText := func(line []byte) bool {
		isBlock := lastValue(item).Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
		return isBlock && bytes.IndexByte(line, '#') >= item.Content[0].Column
	}
	for end > first+1 && idleLine().Match(l.line(end-1)) && !isText(l.line(end-1)) {
		end--
	}
	return first, end
}

func (l listText) dashOf(item *yaml.Node) int {
	number := item.Line
	for number > l.key.Line && !dashLine().Match(l.line(number)) {
		number--
	}
	return number
}

func (l listText) withoutFlowItems(places map[int]bool) (rest []byte) {
	var c cursor
	done := 0
	for place, item := range l.node.Content {
		if !places[place] {
			continue
		}
		rest = append(rest, l.text[done:max(c.moveTo(item, l), done)]...)
		done = l.endOfFlowItem(item, c.moveTo(lastValue(item), l))
		unindented, after := bytes.TrimRight(rest, " \t"), restOfLine().Find(l.text[done:])
		switch {
		case after != nil && bytes.HasSuffix(unindented, []byte("\n")):
			rest, done = unindented, done+len(after) // The item had its lines to itself.
		case place == len(l.node.Content)-1:
			rest = bytes.TrimSuffix(unindented, []byte(","))
		}
	}
	before, after := bytes.TrimRight(rest, " \t\r\n"), bytes.TrimLeft(l.text[done:], " \t\r\n")
	if bytes.HasSuffix(before, []byte("[")) && bytes.HasPrefix(after, []byte("]")) {
		return append(before, after...)
	}
	return append(rest, l.text[done:]...)
}

// endOfFlowItem goes from an item's last value past the brace of each mapping that holds it, and past the item's comma.
func (l listText) endOfFlowItem(item *yaml.Node, at int) int {
	at += len(flowValue().Find(l.text[at:]))
	for n := item; len(n.Content) > 0; n = n.Content[len(n.Content)-1] {
		if n.Kind == yaml.MappingNode {
			at += len(upToBrace().Find(l.text[at:]))
		}
	}
	return at + len(comma().Find(l.text[at:]))
}
