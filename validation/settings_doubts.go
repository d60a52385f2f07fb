package validation

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/policy"
)

const invalidPattern, ambiguousPattern = "Invalid pattern", "Ambiguous pattern"

// doubtList speaks of a list whose patterns are well formed, but would not do what their author meant.
func doubtList(path cty.Path, l policy.List, origin policy.Origin, role policy.Role) (diags diag.Diagnostics) {
	// Such a list reads as "all but these". An unknown item may be the one that includes.
	if !l.HasUnknown && l.OnlyExcludes() {
		diags = errorAt(path, "Only exclusions in "+l.Name,
			"Every pattern in %s starts with !, so it matches no rule. Add a pattern for what to include, such as *.", l.Name)
	}
	for _, doubt := range l.Doubts(origin, role) {
		tell := warningAt
		if doubt.Refused {
			tell = errorAt
		}
		diags = append(diags, tell(path, ambiguousPattern, "%s", doubt.Text)...)
	}
	return diags
}
