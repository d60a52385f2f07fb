package validation

import (
	"strings"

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
	attrRevision       = "revision"
	attrTriggered      = "triggered"
	attrTriggeredCodes = "triggered_codes"
)

func ruleSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		argCondition: {
			Type:        schema.TypeBool,
			Required:    true,
			Description: "`true` fires the rule. `null` is refused.",
		},
		argSummary: {
			Type:        schema.TypeString,
			Required:    true,
			Description: "The headline of the message. Even a sensitive value is printed, so keep secrets out of it.",
		},
		argDetails: {
			Type:        schema.TypeString,
			Optional:    true,
			Description: "The body of the message. Keep secrets out of it too.",
		},
		argCode: {
			Type:     schema.TypeString,
			Optional: true,
			Description: "A stable name by which policy picks the rule, such as `vpc.old_cidr`, made of ASCII letters, digits, `_`, `.` and `-`. " +
				"It may end in `@` and a subject, which is any text that names one item, as in `bucket.public@www`.",
		},
	}
}

func (k kind) schema() map[string]*schema.Schema {
	attributes := ruleSchema()
	if k.isList {
		attributes = map[string]*schema.Schema{}
		for _, severity := range k.severities {
			attributes[string(severity)] = &schema.Schema{
				Type:        schema.TypeList,
				Optional:    true,
				Description: "One rule. There may be any number of these blocks, or none.",
				Elem:        &schema.Resource{Schema: ruleSchema()},
			}
		}
	}
	codes := &schema.Schema{
		Type: schema.TypeList, Elem: &schema.Schema{Type: schema.TypeString}, Computed: true,
		Description: "The code of each true rule, in order, with `\"\"` for one that has none. It is unknown while something is left to judge at apply.",
	}
	attributes[attrTriggeredCodes] = codes
	if k.opaque {
		codes.Description = "`null`, unless the provider block sets `record_codes`. Then it holds the codes of the true errors and, after those, of the true warnings, with `\"\"` for a rule that has none."
		attributes[attrRevision] = &schema.Schema{
			Type: schema.TypeString, Computed: true,
			Description: "Unknown while something is left to judge at apply, which brings the CLI back to the check. Its value means nothing.",
		}
		return attributes
	}
	// A Default would be planned, and so update every check that an earlier release stored.
	attributes[argStoreRules] = &schema.Schema{
		Type:        schema.TypeBool,
		Optional:    true,
		Description: "`false` keeps the rules out of the plan and the state. They fire all the same. The default is `true`.",
	}
	attributes[attrTriggered] = &schema.Schema{
		Type:        schema.TypeBool,
		Computed:    true,
		Description: "Whether a condition is true. A rule that policy waives or drops is still true.",
	}
	return attributes
}

func (k kind) description() string {
	var messages []string
	for _, severity := range k.severities {
		messages = append(messages, map[check.Severity]string{check.Error: "an error", check.Warning: "a warning"}[severity])
	}
	message := strings.Join(messages, " or ")
	if k.isList {
		return "Reports " + message + " for each rule whose condition is true."
	}
	return "Reports " + message + " when its condition is true."
}

// objectType is the type of a check with this schema, to which the SDK adds id.
func objectType(attributes map[string]*schema.Schema) cty.Type {
	return (&schema.Resource{Schema: attributes}).CoreConfigSchema().ImpliedType()
}
