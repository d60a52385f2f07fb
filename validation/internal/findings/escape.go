package findings

// This file keeps a user's text from acting on whatever shows it.

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"terraform-provider-validation/validation/internal/check"
)

// Harmless keeps a user's text on its line, and from acting on a terminal or on a CI
// runner. GitHub's takes :: at the start of a line for a command.
func Harmless(text string) string {
	text = check.Escaped(strings.TrimSpace(text))
	if rest, found := strings.CutPrefix(text, "::"); found {
		return `\x3a:` + rest
	}
	return text
}

// cell bounds a user's text. The JSON format has all of it.
func cell(text string) string { return Harmless(cut(text, 200)) }

// cut keeps so many characters.
func cut(text string, most int) string {
	for i := range text {
		if most--; most < 0 {
			return text[:i] + "..."
		}
	}
	return text
}

// Quote returns a text as JSON has it, which YAML reads too.
func Quote(text string) string { return toJSON(text) }

// toJSON escapes more than JSON must: what a terminal or a CI runner would act on, and what YAML would refuse.
func toJSON[T string | jsonFinding](value T) string {
	var encoded, escaped strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Text always encodes, and a builder takes all.
	for _, r := range strings.TrimSpace(encoded.String()) {
		if unicode.IsPrint(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return check.WithoutLogCommands(escaped.String(), `\u005b`)
}
