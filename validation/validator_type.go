package validation

import "terraform-provider-validation/validation/internal/rule"

type validatorType struct {
	name string
	rule.Type
	// resourceOnly is for a type that is neither a data source nor an ephemeral resource.
	resourceOnly bool
	// opaque is for a type whose state tells nothing of its rules.
	opaque bool
	// firstFormat is the earliest state format that has the type.
	firstFormat int
}

var validatorTypes = byName(
	validatorType{name: "validation_rules", resourceOnly: true, opaque: true, firstFormat: 2},
	validatorType{name: "validation_error"},
	validatorType{name: "validation_warning"},
	validatorType{name: "validation_errors"},
	validatorType{name: "validation_warnings"},
)

func byName(rows ...validatorType) map[string]validatorType {
	named := map[string]validatorType{}
	for _, vt := range rows {
		vt.Type = rule.Types[vt.name]
		named[vt.name] = vt
	}
	return named
}

func (vt validatorType) computed() []string {
	if vt.opaque {
		return []string{attrID, attrRevision, attrTriggeredCodes, attrErrorCodes}
	}
	return []string{attrID, attrTriggered, attrTriggeredCodes}
}
