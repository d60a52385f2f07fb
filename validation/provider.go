package validation

import (
	"context"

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
			return newSettings(configIn(d, settingsSchema))
		},
	}
	for name, k := range kinds {
		provider.ResourcesMap[name] = newResource(k)
		if !k.resourceOnly {
			provider.DataSourcesMap[name] = newDataSource(k)
		}
	}
	return provider
}

func newResource(k kind) *schema.Resource {
	return &schema.Resource{
		Description:    k.description(),
		Schema:         k.schema(),
		SchemaVersion:  stateVersion,
		StateUpgraders: k.stateUpgraders(),
		CustomizeDiff:  k.plan,
		CreateContext:  k.apply,
		UpdateContext:  k.apply,
		// A refresh sees only the last run's condition, so it must not fire.
		ReadContext:   schema.NoopContext,
		DeleteContext: schema.NoopContext,
	}
}

const dataSourceID = "none"

func newDataSource(k kind) *schema.Resource {
	return &schema.Resource{
		Description: k.description(),
		Schema:      k.schema(),
		// The CLI puts off the read until every argument is known.
		ReadContext: func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			return k.record(ctx, d, settingsIn(meta), dataSourceID)
		},
	}
}
