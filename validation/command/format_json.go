package command

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"terraform-provider-validation/validation/internal/report"
)

type jsonFinding struct {
	Finding string  `json:"finding"`
	Stack   *string `json:"stack"`
	Rule    *string `json:"rule"`
	Outcome *string `json:"outcome"`
	Expires *string `json:"expires"`
	Reason  *string `json:"reason"`
	Contact *string `json:"contact"`
	Source  *string `json:"source"`
}

func writeJSON(w io.Writer, r *result) {
	or := report.OrNull
	for _, t := range r.topics {
		for _, f := range r.findings[t] {
			say(w, "%s", toJSON(jsonFinding{
				t.name, or(f.stack), or(f.rule), or(string(f.outcome)), or(f.expires), or(f.reason), or(f.contact), or(f.source),
			}))
		}
	}
}

// toJSON escapes more than JSON must: what a terminal or GitHub's runner would act on, and what YAML would refuse.
func toJSON[T string | jsonFinding | []baselineItem](value T) string {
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
