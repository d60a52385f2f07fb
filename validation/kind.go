package validation

import "terraform-provider-validation/validation/internal/check"

// kind is what tells the types apart. Each kind is both a resource and a data source.
type kind struct {
	severity check.Severity
	// block names the blocks of a list. It is empty for a type that is itself one rule.
	block string
}

var kinds = map[string]kind{
	"validation_error":    {severity: check.Error},
	"validation_warning":  {severity: check.Warning},
	"validation_errors":   {severity: check.Error, block: "error"},
	"validation_warnings": {severity: check.Warning, block: "warning"},
}

func (k kind) isList() bool { return k.block != "" }
