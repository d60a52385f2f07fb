package check

import "strings"

// glob is the literal text before, between and after the wildcards.
type glob []string

func parseGlob(text string) glob {
	for strings.Contains(text, "**") {
		text = strings.ReplaceAll(text, "**", "*")
	}
	return strings.Split(text, "*")
}

// parseEscapedGlob reads \* as a literal star. A plain text has no word joiner, so one can hold its place.
func parseEscapedGlob(text string) glob {
	g := parseGlob(strings.ReplaceAll(plain(text), `\*`, wordJoiner))
	for i := range g {
		g[i] = strings.ReplaceAll(g[i], wordJoiner, "*")
	}
	return g
}

// literal is the one text that the glob matches, or "" if it has a wildcard.
func (g glob) literal() string {
	if len(g) != 1 {
		return ""
	}
	return g[0]
}

// example is a text that the glob matches, with a star for each wildcard.
func (g glob) example() string { return strings.Join(g, "*") }

// matches reads the text once. Taking each part at its first place leaves the
// most room for the rest, so there is nothing to try again.
func (g glob) matches(text string) bool {
	last := len(g) - 1
	if last == 0 {
		return text == g[0]
	}
	text, found := strings.CutSuffix(text, g[last])
	if found {
		text, found = strings.CutPrefix(text, g[0])
	}
	for i := 1; found && i < last; i++ {
		_, text, found = strings.Cut(text, g[i])
	}
	return found
}
