package validation

import "terraform-provider-validation/validation/internal/check"

// kind is what tells the types apart.
type kind struct {
	name string
	// severities are those that its rules can have. A list has a block for each.
	severities []check.Severity
	isList     bool
	// opaque is for a kind that is only a resource, and whose state tells nothing of its
	// rules. Any other is a data source and an ephemeral resource too.
	opaque bool
}

var kinds = byName(
	kind{name: "validation_rules", severities: []check.Severity{check.Error, check.Warning}, isList: true, opaque: true},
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
