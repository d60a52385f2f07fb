package validation

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// collector carries what the SDK would lose, from a resource up to the server,
// for the length of one call.
type collector struct {
	diags diag.Diagnostics
	state cty.Value
}

type collectorKey struct{}

func withCollector(ctx context.Context) (context.Context, *collector) {
	c := &collector{}
	return context.WithValue(ctx, collectorKey{}, c), c
}

// collectorIn finds none when the provider is served without the wrapper.
func collectorIn(ctx context.Context) (*collector, bool) {
	c, found := ctx.Value(collectorKey{}).(*collector)
	return c, found
}

// stateOr returns the collected state. There is none after a failure or a destroy.
func (c *collector) stateOr(fallback *tfprotov5.DynamicValue) (*tfprotov5.DynamicValue, error) {
	if c.state.IsNull() {
		return fallback, nil
	}
	encoded, err := msgpack.Marshal(c.state, c.state.Type())
	return &tfprotov5.DynamicValue{MsgPack: encoded}, err
}

// toProtocol stands in for the SDK's converter, which is internal.
func toProtocol(diags diag.Diagnostics) []*tfprotov5.Diagnostic {
	var converted []*tfprotov5.Diagnostic
	for _, d := range diags {
		severity := tfprotov5.DiagnosticSeverityError
		if d.Severity == diag.Warning {
			severity = tfprotov5.DiagnosticSeverityWarning
		}
		converted = append(converted, &tfprotov5.Diagnostic{
			Severity:  severity,
			Summary:   d.Summary,
			Detail:    d.Detail,
			Attribute: toProtocolPath(d.AttributePath),
		})
	}
	return converted
}

func toProtocolPath(path cty.Path) *tftypes.AttributePath {
	if len(path) == 0 {
		return nil
	}
	steps := make([]tftypes.AttributePathStep, len(path))
	for i, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			steps[i] = tftypes.AttributeName(step.Name)
		case cty.IndexStep:
			index, _ := step.Key.AsBigFloat().Int64()
			steps[i] = tftypes.ElementKeyInt(index)
		}
	}
	return tftypes.NewAttributePathWithSteps(steps)
}
