package validation

import "terraform-provider-validation/validation/internal/check"

// kind is what tells the types apart. Each kind is a resource, a data source and an
// ephemeral resource.
type kind struct {
	name string
	// severities are those that its rules can have. A list has a block for each.
	severities []check.Severity
	isList     bool
}

var kinds = byName(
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
