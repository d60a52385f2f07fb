package rule

import "strings"

// CodeAlphabet is what the name in a code is made of, in words.
const CodeAlphabet = "ASCII letters, digits and the characters _ . -"

// NoCode is what a list shows for a rule that has no code.
const NoCode = "(no code)"

// SplitCode takes a code or a pattern apart at its first @.
func SplitCode(code string) (name, subject string, hasAt bool) { return strings.Cut(code, "@") }

// IsName reports whether a text may stand before the @ of a code.
func IsName(name string) bool {
	return strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-") == ""
}
