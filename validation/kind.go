package validation

import "terraform-provider-validation/validation/internal/check"

// kind is what tells the types apart.
type kind struct {
	name string
	// severities are those that its rules can have. A list has a block for each.
	severities []check.Severity
	isList     bool
	// resourceOnly is for a kind that is neither a data source nor an ephemeral resource.
	resourceOnly bool
	// opaque is for a kind whose state tells nothing of its rules.
	opaque bool
	// firstFormat is the earliest state format that has the kind.
	firstFormat int
}

var kinds = byName(
	kind{
		name: "validation_rules", severities: []check.Severity{check.Error, check.Warning},
		isList: true, resourceOnly: true, opaque: true, firstFormat: 2,
	},
	kind{name: "validation_error", severities: []check.Severity{check.Error}},
	kind{name: "validation_warning", severities: []check.Severity{check.Warning}},
	kind{name: "validation_errors", severities: []check.Severity{check.Error}, isList: true},
	kind{name: "validation_warnings", severities: []check.Severity{check.Warning}, isList: true},
)

func byName(rows ...kind) map[string]kind {
	named := map[string]kind{}
	for _, k := range rows {
		named[k.name] = k
	}
	return named
}

// computed lists the attributes that the provider works out.
func (k kind) computed() []string {
	if k.opaque {
		return []string{attrID, attrRevision, attrTriggeredCodes}
	}
	return []string{attrID, attrTriggered, attrTriggeredCodes}
}
