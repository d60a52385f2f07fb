package validation

import "github.com/hashicorp/terraform-plugin-sdk/v2/diag"

// kind is what tells the types apart. Each kind is both a resource and a data source.
type kind struct {
	severity diag.Severity
	// block names the blocks of a list. It is empty for a type that is itself one rule.
	block string
}

var kinds = map[string]kind{
	"validation_error":    {severity: diag.Error},
	"validation_warning":  {severity: diag.Warning},
	"validation_errors":   {severity: diag.Error, block: "error"},
	"validation_warnings": {severity: diag.Warning, block: "warning"},
}

func (k kind) isList() bool { return k.block != "" }

// check judges a configuration. meta is what the provider was configured with.
func (k kind) check(d configReader, meta any) (outcome, diag.Diagnostics) {
	config := k.config(d)
	if refused := k.refuse(config); refused != nil {
		return outcome{}, refused
	}
	result := k.evaluate(config)
	// A provider that was never configured has the zero policy, which changes nothing.
	p, _ := meta.(policy)
	return result, render(p.apply(result.fired))
}
