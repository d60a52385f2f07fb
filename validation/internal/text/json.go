package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/go-json-experiment/json/jsontext"
)

func JSON(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // What is not UTF-8 is replaced.
	return SafeJSON(quoted)
}

// SafeJSON escapes more than JSON must: what a terminal or a CI runner would act on, and what YAML would refuse.
func SafeJSON(encoded []byte) string {
	var escaped strings.Builder
	for _, r := range string(encoded) {
		if unicode.IsPrint(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return withoutLogCommands(escaped.String(), `\u005b`)
}
