package rule

import "strings"

const CodeAlphabet = "ASCII letters, digits and the characters _ . -"

const NoCode = "(no code)"

// SplitCode takes a code or a pattern apart at its first @.
func SplitCode(code string) (name, subject string, hasAt bool) { return strings.Cut(code, "@") }

func IsName(name string) bool {
	return strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-") == ""
}
