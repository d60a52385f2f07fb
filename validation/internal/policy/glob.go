package policy

import (
	"strings"

	"terraform-provider-validation/validation/internal/text"
)

// glob is the literal text before, between and after the wildcards.
type glob []string

func parseGlob(written string) glob {
	for strings.Contains(written, "**") {
		written = strings.ReplaceAll(written, "**", "*")
	}
	return strings.Split(written, "*")
}

// parseEscapedGlob reads \* as a literal star. A plain text has no word joiner, so one can hold its place.
func parseEscapedGlob(written string) glob {
	g := parseGlob(strings.ReplaceAll(text.Plain(written), `\*`, text.WordJoiner))
	for i := range g {
		g[i] = strings.ReplaceAll(g[i], text.WordJoiner, "*")
	}
	return g
}

// Literally returns the pattern that matches a stack or a subject and nothing else.
func Literally(name string) string { return strings.ReplaceAll(text.Plain(name), "*", `\*`) }

// matches reads the text once. Taking each part at its first place leaves the
// most room for the rest, so there is nothing to try again.
func (g glob) matches(s string) bool {
	last := len(g) - 1
	if last == 0 {
		return s == g[0]
	}
	s, found := strings.CutSuffix(s, g[last])
	if found {
		s, found = strings.CutPrefix(s, g[0])
	}
	for i := 1; found && i < last; i++ {
		_, s, found = strings.Cut(s, g[i])
	}
	return found
}
