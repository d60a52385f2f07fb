package validation

import "terraform-provider-validation/validation/internal/rule"

// validatorType is what tells the provider's types apart.
type validatorType struct {
	name string
	// severities are those that its rules can have. A list has a block for each.
	severities []rule.Severity
	isList     bool
	// resourceOnly is for a type that is neither a data source nor an ephemeral resource.
	resourceOnly bool
	// opaque is for a type whose state tells nothing of its rules.
	opaque bool
	// firstFormat is the earliest state format that has the type.
	firstFormat int
}

var validatorTypes = byName(
	validatorType{
		name: "validation_rules", severities: []rule.Severity{rule.Error, rule.Warning},
		isList: true, resourceOnly: true, opaque: true, firstFormat: 2,
	},
	validatorType{name: "validation_error", severities: []rule.Severity{rule.Error}},
	validatorType{name: "validation_warning", severities: []rule.Severity{rule.Warning}},
	validatorType{name: "validation_errors", severities: []rule.Severity{rule.Error}, isList: true},
	validatorType{name: "validation_warnings", severities: []rule.Severity{rule.Warning}, isList: true},
)

func byName(rows ...validatorType) map[string]validatorType {
	named := map[string]validatorType{}
	for _, vt := range rows {
		named[vt.name] = vt
	}
	return named
}

// computed lists the attributes that the provider works out.
func (vt validatorType) computed() []string {
	if vt.opaque {
		return []string{attrID, attrRevision, attrTriggeredCodes, attrErrorCodes}
	}
	return []string{attrID, attrTriggered, attrTriggeredCodes}
}
