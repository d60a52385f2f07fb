package rule

// Type says where a type of validator has its rules: in blocks, or else in its own arguments.
type Type struct {
	// Severities are those that its rules can have. A list has a block for each.
	Severities []Severity
	IsList     bool
}

var Types = map[string]Type{
	"validation_rules":    {[]Severity{Error, Warning}, true},
	"validation_errors":   {[]Severity{Error}, true},
	"validation_warnings": {[]Severity{Warning}, true},
	"validation_error":    {[]Severity{Error}, false},
	"validation_warning":  {[]Severity{Warning}, false},
}
