package validation

import (
	"strings"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

const (
	argCondition       = "condition"
	argSummary         = "summary"
	argDetails         = "details"
	argCode            = "code"
	argStoreRules      = "store_rules"
	attrID             = "id"
	attrRevision       = "revision"
	attrTriggered      = "triggered"
	attrTriggeredCodes = "triggered_codes"
	attrErrorCodes     = "error_codes"
)

func required(ty schema.ValueType, description string) *schema.Schema {
	return &schema.Schema{Type: ty, Required: true, Description: description}
}

func optional(ty schema.ValueType, description string) *schema.Schema {
	return &schema.Schema{Type: ty, Optional: true, Description: description}
}

func computed(ty schema.ValueType, description string) *schema.Schema {
	return &schema.Schema{Type: ty, Computed: true, Description: description}
}

func blocks(block map[string]*schema.Schema, description string) *schema.Schema {
	list := optional(schema.TypeList, description)
	list.Elem = &schema.Resource{Schema: block}
	return list
}

func codeList(description string) *schema.Schema {
	list := computed(schema.TypeList, description)
	list.Elem = &schema.Schema{Type: schema.TypeString}
	return list
}

func ruleSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		argCondition: required(schema.TypeBool, "`true` fires the rule. `null` is refused."),
		argSummary:   required(schema.TypeString, "The headline of the message."),
		argDetails:   optional(schema.TypeString, "The body of the message."),
		argCode: optional(schema.TypeString,
			"A stable name by which settings and the policy pick the rule, such as `vpc.old_cidr` or `bucket.public@www`."),
	}
}

func (vt validatorType) schema() map[string]*schema.Schema {
	attributes := ruleSchema()
	if vt.IsList {
		attributes = map[string]*schema.Schema{}
		for _, severity := range vt.Severities {
			attributes[string(severity)] = blocks(ruleSchema(), "One rule. There may be any number of these blocks, or none.")
		}
	}
	codes := "The code of each true rule, in order, with `\"\"` for one that has none. " +
		"It is unknown while something is left to judge at apply."
	if vt.opaque {
		codes = "`null`, unless the provider block sets `record_codes`. " +
			strings.Replace(codes, "in order", "the errors first", 1)
		attributes[attrRevision] = computed(schema.TypeString,
			"Unknown while something is left to judge at apply, which brings the CLI back to the resource. "+
				"Its value means nothing.")
		attributes[attrErrorCodes] = codeList(
			"The part of `triggered_codes` whose rules are `error` blocks, whatever the settings make of them. " +
				"It is `null` or unknown when `triggered_codes` is. " +
				"In a state that lacks it, it is `null` until an apply changes or replaces the resource.")
	} else {
		// A Default would be planned, and so update every validator that an earlier release stored.
		attributes[argStoreRules] = optional(schema.TypeBool, "`false` keeps the rules out of the plan and the state. "+
			"The default is `true`.")
		attributes[attrTriggered] = computed(schema.TypeBool,
			"Whether a condition is true. A rule that is waived or ignored is still true.")
	}
	attributes[attrTriggeredCodes] = codeList(codes)
	return attributes
}

func (vt validatorType) description() string {
	var messages []string
	for _, severity := range vt.Severities {
		messages = append(messages, map[rule.Severity]string{rule.Error: "an error", rule.Warning: "a warning"}[severity])
	}
	message := strings.Join(messages, " or ")
	if vt.IsList {
		return "Reports " + message + " for each rule whose condition is true."
	}
	return "Reports " + message + " when its condition is true."
}

// objectType is the type of a validator with this schema, to which the SDK adds id.
func objectType(attributes map[string]*schema.Schema) cty.Type {
	return (&schema.Resource{Schema: attributes}).CoreConfigSchema().ImpliedType()
}
