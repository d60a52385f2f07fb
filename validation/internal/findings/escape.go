package findings

// This file keeps a user's text from acting on whatever shows it.

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"terraform-provider-validation/validation/internal/text"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Harmless keeps a user's text on its line, and from acting on a terminal or on a CI runner.
func Harmless(written string) string { return text.Escaped(strings.TrimSpace(written)) }

// cell bounds a user's text. The JSON format has all of it.
func cell(written string) string { return Harmless(text.Cut(written, 200)) }

// Quote returns a text as JSON has it, which YAML reads too.
func Quote(text string) string { return toJSON(text) }

// toJSON escapes more than JSON must: what a terminal or a CI runner would act on, and what YAML would refuse.
func toJSON[T string | jsonFinding](value T) string {
	var escaped strings.Builder
	encoded, _ := json.Marshal(value, jsontext.AllowInvalidUTF8(true)) // Text always encodes.
	for _, r := range string(encoded) {
		if unicode.IsPrint(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return text.WithoutLogCommands(escaped.String(), `\u005b`)
}
