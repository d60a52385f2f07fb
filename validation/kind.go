package validation

import "terraform-provider-validation/validation/internal/check"

// kind is what tells the types apart. Each kind is a resource, a data source and an
// ephemeral resource.
type kind struct {
	name     string
	severity check.Severity
	// block names the blocks of a list. It is empty for a type that is itself one rule.
	block string
}

var kinds = byName(
	kind{name: "validation_error", severity: check.Error},
	kind{name: "validation_warning", severity: check.Warning},
	kind{name: "validation_errors", severity: check.Error, block: "error"},
	kind{name: "validation_warnings", severity: check.Warning, block: "warning"},
)

func byName(rows ...kind) map[string]kind {
	named := map[string]kind{}
	for _, k := range rows {
		named[k.name] = k
	}
	return named
}

func (k kind) isList() bool { return k.block != "" }
