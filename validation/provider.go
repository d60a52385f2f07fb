package validation

import (
	"context"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Provider returns the plain SDK provider, as resource.UnitTest's
// ProviderFactories expects it. Served this way, a resource's errors still stop
// the plan, folded into one message, and its warnings wait for create or update.
// [NewServer] has neither limit.
func Provider() *schema.Provider {
	provider := &schema.Provider{
		Schema:         settingsSchema(),
		ResourcesMap:   map[string]*schema.Resource{},
		DataSourcesMap: map[string]*schema.Resource{},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return newSetup(configIn(d, settingsSchema))
		},
	}
	for name, vt := range validatorTypes {
		provider.ResourcesMap[name] = newResource(vt)
		if !vt.resourceOnly {
			provider.DataSourcesMap[name] = newDataSource(vt)
		}
	}
	return provider
}

func newResource(vt validatorType) *schema.Resource {
	return &schema.Resource{
		Description:    vt.description(),
		Schema:         vt.schema(),
		SchemaVersion:  stateVersion,
		StateUpgraders: vt.stateUpgraders(),
		CustomizeDiff:  vt.plan,
		CreateContext:  vt.apply,
		UpdateContext:  vt.apply,
		// A refresh sees only the last run's condition, so it must not fire.
		ReadContext:   schema.NoopContext,
		DeleteContext: schema.NoopContext,
	}
}

func newDataSource(vt validatorType) *schema.Resource {
	return &schema.Resource{Description: vt.description(), Schema: vt.schema(), ReadContext: vt.read}
}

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
