package findings

// This file keeps a user's text from acting on whatever shows it.

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"terraform-provider-validation/validation/internal/check"
)

// Harmless keeps a user's text on its line, and from acting on a terminal or on GitHub's
// runner, which takes :: at the start of a line and ##[ anywhere for a command.
func Harmless(text string) string {
	text = strings.ReplaceAll(check.Escaped(strings.TrimSpace(text)), "##[", `##\x5b`)
	if rest, found := strings.CutPrefix(text, "::"); found {
		return `\x3a:` + rest
	}
	return text
}

// cell bounds a user's text. The JSON format has all of it.
func cell(text string) string {
	const most = 200
	if utf8.RuneCountInString(text) > most {
		text = string([]rune(text)[:most]) + "..."
	}
	return Harmless(text)
}

// Quote returns a text as JSON has it, which YAML reads too.
func Quote(text string) string { return toJSON(text) }

// toJSON escapes more than JSON must: what a terminal or GitHub's runner would act on, and what YAML would refuse.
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
	return strings.ReplaceAll(escaped.String(), "##[", `##\u005b`)
}
