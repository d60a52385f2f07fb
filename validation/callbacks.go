package validation

import (
	"context"

	"terraform-provider-validation/validation/internal/message"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-uuid"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// plan runs on every plan, changed or not. If it plans a change, the CLI runs it
// again during apply, when every value is known. So it alone needs to ask whether
// the state will fit.
func (vt validatorType) plan(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	validator, s := vt.decode(configIn(d, vt.schema)), setupIn(meta)
	validator.Form, validator.StateLimit = rule.Resource, &stateLimit
	c, wrapped := collectorIn(ctx)
	if !wrapped {
		return vt.planBare(d, validator, s)
	}
	diags, settled := vt.judge(validator, s, policy.ResourcePlan)
	id := textIn(d.GetRawState(), attrID).V // It is missing for a new validator, and from a damaged state.
	c.diags = diags
	c.state = vt.state(validator, s, d.GetRawState(), unknownUnless(id != "", cty.StringVal(id)), settled)
	return nil
}

func (vt validatorType) apply(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	id := d.Id()
	if id == "" {
		var err error
		if id, err = uuid.GenerateUUID(); err != nil {
			return diag.FromErr(err)
		}
	}
	return vt.judgeAndStore(ctx, d, setupIn(meta), rule.Resource, id)
}

const dataSourceID = "none"

// read serves a data source and, through the wrapper, an ephemeral resource.
// The CLI puts it off until every argument is known.
func (vt validatorType) read(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	form := rule.Data
	if c, wrapped := collectorIn(ctx); wrapped {
		form = c.form
	}
	return vt.judgeAndStore(ctx, d, setupIn(meta), form, dataSourceID)
}

func (vt validatorType) judgeAndStore(
	ctx context.Context, d *schema.ResourceData, s setup, form rule.Form, id string,
) diag.Diagnostics {
	validator := vt.decode(configIn(d, vt.schema))
	validator.Form = form
	diags, _ := vt.judge(validator, s, policy.LastChance)
	if diags.HasError() {
		// The SDK would otherwise store the arguments of a failed update.
		d.Partial(true)
		return diags
	}
	d.SetId(id)
	if c, wrapped := collectorIn(ctx); wrapped {
		c.state = vt.state(validator, s, d.GetRawState(), cty.StringVal(id), true)
		return diags
	}
	return append(diags, diag.FromErr(vt.setResults(d.Set, validator, s))...)
}

// judge is the one path that every validator takes, at plan and at apply, in every form.
// It also reports whether the validator is settled, with nothing left to judge at apply.
func (vt validatorType) judge(validator rule.Validator, s setup, when policy.Moment) (diag.Diagnostics, bool) {
	if refusal := validator.ValidateForPlan(); refusal != nil {
		return refused(validator, refusal), false
	}
	verdicts, settled := s.stack.Judge(validator, when)
	diags := diagnostics(validator, message.For(&s.stack, verdicts)...)
	if s.report != nil {
		diags = append(diags, reportFailure(s.report, s.report.AddRules(vt.name, validator.Form, verdicts, &s.stack))...)
	}
	return diags, settled
}
