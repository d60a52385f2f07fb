package validation

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-uuid"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-validation/validation/internal/check"
)

// plan runs on every plan, changed or not. If it plans a change, the CLI runs it
// again during apply, when every value is known. So it alone needs to ask whether
// the state will fit.
func (k kind) plan(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	config, s := k.decode(configIn(d, k.schema)), settingsIn(meta)
	config.StateLimit = &stateLimit
	c, wrapped := collectorIn(ctx)
	if !wrapped {
		return k.planBare(d, config, s)
	}
	diags, settled := k.judge(config, s, check.ResourcePlan)
	id := textIn(d.GetRawState(), attrID).V // It is missing for a new check, and from a damaged state.
	c.diags, c.state = diags, k.state(config, s, d.GetRawState(), unknownUnless(id != "", cty.StringVal(id)), settled)
	return nil
}

// apply serves both create and update.
func (k kind) apply(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	id := d.Id()
	if id == "" {
		var err error
		if id, err = uuid.GenerateUUID(); err != nil {
			return diag.FromErr(err)
		}
	}
	return k.record(ctx, d, settingsIn(meta), id)
}

// record runs the check and, unless it fails, stores it under the given id.
func (k kind) record(ctx context.Context, d *schema.ResourceData, s settings, id string) diag.Diagnostics {
	config := k.decode(configIn(d, k.schema))
	diags, _ := k.judge(config, s, check.LastChance)
	if diags.HasError() {
		// The SDK would otherwise store the arguments of a failed update.
		d.Partial(true)
		return diags
	}
	d.SetId(id)
	if c, wrapped := collectorIn(ctx); wrapped {
		c.state = k.state(config, s, d.GetRawState(), cty.StringVal(id), true)
		return diags
	}
	return append(diags, diag.FromErr(k.setResults(d.Set, config, s))...)
}

// judge is the one path that every check takes, at plan and at apply, in every form.
// A check is not settled while something is left to judge at apply.
func (k kind) judge(config check.Config, s settings, when check.Moment) (diags diag.Diagnostics, settled bool) {
	if refusal := config.ValidateForPlan(); refusal != nil {
		return diagnostics(config, *refusal), false
	}
	verdicts, settled := s.policy.Judge(config, when)
	diags = diagnostics(config, check.Messages(verdicts)...)
	if s.report != nil {
		diags = append(diags, reportFailure(s.report, s.report.AddRules(k.name, verdicts, &s.policy))...)
	}
	return diags, settled
}
