package policyfile

// JSON writes an emoji as two escapes, such as \ud83d\ude00, which the YAML library refuses. Only in double quotes
// are they escapes. So their backslashes are masked for the parser, and put right once the quotes are known.

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf16"

	"go.yaml.in/yaml/v4"
)

// mask is a noncharacter, which Unicode keeps for such a use. It takes one column, as the backslash does.
const mask = "\ufdd0"

var (
	surrogatePair = lazily(`\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)
	maskedPair    = lazily(mask + `u([[:xdigit:]]{4})` + mask + `u([[:xdigit:]]{4})`)
)

func maskSurrogates(content []byte) (masked []byte, found bool) {
	if !bytes.Contains(content, []byte(`\u`)) {
		return content, false
	}
	return surrogatePair().ReplaceAllFunc(content, func(pair []byte) []byte {
		return bytes.ReplaceAll(pair, []byte(`\`), []byte(mask))
	}), true
}

func unmaskSurrogates(node *yaml.Node) {
	node.Value = maskedPair().ReplaceAllStringFunc(node.Value, func(pair string) string {
		if node.Style&yaml.DoubleQuotedStyle == 0 {
			return strings.ReplaceAll(pair, mask, `\`)
		}
		digits := maskedPair().FindStringSubmatch(pair)
		high, _ := strconv.ParseInt(digits[1], 16, 32) // Both are four hexadecimal digits.
		low, _ := strconv.ParseInt(digits[2], 16, 32)
		return string(utf16.DecodeRune(rune(high), rune(low)))
	})
}
