package findings

import (
	"io"

	"terraform-provider-validation/validation/internal/report"
	"terraform-provider-validation/validation/internal/text"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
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

	FailsFrom *string `json:"fails_from"`
	Count     *int    `json:"count"`
	Delete    *string `json:"delete"`
}

func writeJSON(w io.Writer, r *Result) {
	or := report.OrNull
	for _, t := range r.topics {
		for _, f := range r.findings[t] {
			line := jsonFinding{
				t.name, or(f.Stack), or(f.Rule), or(string(f.Outcome)),
				or(f.Expires), or(f.Reason), or(f.Contact), or(f.Source), or(f.FailsFrom), nil, or(f.Delete),
			}
			if f.Count > 0 {
				line.Count = new(f.Count)
			}
			encoded, _ := json.Marshal(line, jsontext.AllowInvalidUTF8(true)) // Text always encodes.
			say(w, "%s", text.SafeJSON(encoded))
		}
	}
}
