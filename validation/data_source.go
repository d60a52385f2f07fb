package validation

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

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
