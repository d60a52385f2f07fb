package validation

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-validation/validation/internal/check"
)

const (
	argCondition       = "condition"
	argSummary         = "summary"
	argDetails         = "details"
	argCode            = "code"
	argStoreRules      = "store_rules"
	attrID             = "id"
	attrTriggered      = "triggered"
	attrTriggeredCodes = "triggered_codes"
)

var computedAttributes = []string{attrID, attrTriggered, attrTriggeredCodes}

func ruleSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		argCondition: {
			Type:        schema.TypeBool,
			Required:    true,
			Description: "The rule fires when this is true.",
		},
		argSummary: {
			Type:        schema.TypeString,
			Required:    true,
			Description: "The headline of the message. It is printed and stored, so keep secrets out of it.",
		},
		argDetails: {
			Type:        schema.TypeString,
			Optional:    true,
			Description: "The body of the message. It is printed and stored, so keep secrets out of it.",
		},
		argCode: {
			Type:        schema.TypeString,
			Optional:    true,
			Description: "A stable name for the rule, such as vpc.old_cidr, made of " + check.CodeAlphabet + ".",
		},
	}
}

func (k kind) schema() map[string]*schema.Schema {
	attributes := ruleSchema()
	if k.isList() {
		attributes = map[string]*schema.Schema{k.block: {
			Type:        schema.TypeList,
			Optional:    true,
			Description: "One rule. There may be any number of these blocks, or none.",
			Elem:        &schema.Resource{Schema: ruleSchema()},
		}}
	}
	// A Default would be planned, and so update every check that an earlier release stored.
	attributes[argStoreRules] = &schema.Schema{
		Type:        schema.TypeBool,
		Optional:    true,
		Description: "`false` keeps the rules out of the plan and the state. They fire all the same. The default is `true`.",
	}
	attributes[attrTriggeredCodes] = &schema.Schema{
		Type:        schema.TypeList,
		Elem:        &schema.Schema{Type: schema.TypeString},
		Computed:    true,
		Description: "The code of each true rule, in order, with `\"\"` for one that has none. Policy does not affect it.",
	}
	attributes[attrTriggered] = &schema.Schema{
		Type:        schema.TypeBool,
		Computed:    true,
		Description: "Whether a condition is true, whatever the provider's policy then does with it.",
	}
	return attributes
}

func (k kind) description() string {
	message := "an error"
	if k.severity == check.Warning {
		message = "a warning"
	}
	if k.isList() {
		return "Reports " + message + " for each rule whose condition is true."
	}
	return "Reports " + message + " when its condition is true."
}

// objectType is the type of a check with this schema, to which the SDK adds id.
func objectType(attributes map[string]*schema.Schema) cty.Type {
	return (&schema.Resource{Schema: attributes}).CoreConfigSchema().ImpliedType()
}
