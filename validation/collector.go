package validation

import (
	"context"
	"errors"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// collector carries what the SDK would lose, from a callback up to the wrapper,
// for the length of one call.
type collector struct {
	diags diag.Diagnostics
	state cty.Value
	// form goes the other way. It tells a ReadContext whether it runs as a data source.
	form rule.Form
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

var errEmptyCollector = errors.New(
	"the validator gave neither a state nor an error, which is a bug in terraform-provider-validation")

// stateOr returns the collected state, or after a failure the given one. A callback
// that neither failed nor left a state has judged nothing, and the CLI would take
// its silence for a pass.
func (c *collector) stateOr(afterFailure *tfprotov5.DynamicValue) (*tfprotov5.DynamicValue, error) {
	if c.diags.HasError() {
		return afterFailure, nil
	}
	if c.state.IsNull() {
		return nil, errEmptyCollector
	}
	return encodeForCLI(c.state)
}
