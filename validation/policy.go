package validation

import (
	"path"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// policy is what the caller of a module wants done with the rules that fire.
type policy struct {
	ignoreWarnings []string
	// Each of these holds the name of the argument or variable that turned it on,
	// and is empty when off.
	warningsAsErrors, errorsAsWarnings string
}

// apply drops the ignored warnings and settles the severity of the other rules.
func (p policy) apply(fired []rule) []rule {
	kept := make([]rule, 0, len(fired))
	for _, r := range fired {
		switch {
		case r.severity == diag.Error:
			if p.errorsAsWarnings != "" {
				r.severity = diag.Warning
				r.note = "This error is reported as a warning because " + p.errorsAsWarnings + " is true."
			}
		case p.ignores(r.code):
			continue
		case r.codeUnknown && len(p.ignoreWarnings) > 0:
			// The code may turn out to be ignored, so this stays a warning until apply.
		case p.warningsAsErrors != "" && p.errorsAsWarnings == "":
			r.severity = diag.Error
			r.note = "This warning is reported as an error because " + p.warningsAsErrors + " is true."
		}
		kept = append(kept, r)
	}
	return kept
}

func (p policy) ignores(code string) bool {
	return code != "" && slices.ContainsFunc(p.ignoreWarnings, func(pattern string) bool {
		// Of the characters special to path.Match, patternSyntax admits only *.
		matched, _ := path.Match(pattern, code)
		return matched
	})
}
