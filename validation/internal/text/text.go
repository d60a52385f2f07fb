// Package text compares, escapes and shortens what users write, for messages and findings alike.
package text

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const Unknown = "(known after apply)"

// WordJoiner has no width. Printable puts it in, so a text that was pasted from the CLI's output can hold it.
const WordJoiner = "\u2060"

// Plain drops what does not count in a comparison.
func Plain(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, WordJoiner, "")) }

func IsBlank(text string) bool { return Plain(text) == "" }

// Normal returns the Unicode normal form in which the CLI sends a rule's code and summary.
func Normal(text string) string { return norm.NFC.String(text) }

func JoinParagraphs(paragraphs []string) string {
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
}
