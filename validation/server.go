package validation

import (
	"context"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-version"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// server embeds the SDK's concrete type, because terraform-plugin-go looks for
// optional interfaces on it.
type server struct {
	*schema.GRPCProviderServer
	provider *schema.Provider
	// types holds the object type of each kind, which its resource and data source share.
	types map[string]cty.Type
}

var _ tfprotov5.ProviderServer = (*server)(nil)

// NewServer returns the provider as the released binary serves it, on protocol 5.
func NewServer() tfprotov5.ProviderServer {
	provider := Provider()
	types := map[string]cty.Type{}
	for name, resource := range provider.ResourcesMap {
		types[name] = resource.CoreConfigSchema().ImpliedType()
	}
	return &server{GRPCProviderServer: schema.NewGRPCProviderServer(provider), provider: provider, types: types}
}

func (s *server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	ctx, c := withCollector(ctx)
	resp, err := s.GRPCProviderServer.PlanResourceChange(ctx, req)
	if err != nil {
		return nil, err
	}
	if c.diags.HasError() {
		// The SDK has these same errors, folded into one.
		resp.Diagnostics = nil
	}
	resp.Diagnostics = append(resp.Diagnostics, toProtocol(c.diags)...)
	resp.PlannedState, err = c.stateOr(resp.PlannedState)
	return resp, err
}

func (s *server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	ctx, c := withCollector(ctx)
	resp, err := s.GRPCProviderServer.ApplyResourceChange(ctx, req)
	if err != nil {
		return nil, err
	}
	if showsPlanWarnings(s.provider.TerraformVersion) {
		// The CLI planned this resource again a moment ago, and has the warnings.
		resp.Diagnostics = slices.DeleteFunc(resp.Diagnostics, func(d *tfprotov5.Diagnostic) bool {
			return d.Severity == tfprotov5.DiagnosticSeverityWarning
		})
	}
	resp.NewState, err = c.stateOr(resp.NewState)
	return resp, err
}

func (s *server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	ctx, c := withCollector(ctx)
	resp, err := s.GRPCProviderServer.ReadDataSource(ctx, req)
	if err != nil {
		return nil, err
	}
	resp.State, err = c.stateOr(resp.State)
	return resp, err
}

// ReadResource has nothing to refresh, and the SDK would turn null text into "".
func (s *server) ReadResource(_ context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return &tfprotov5.ReadResourceResponse{NewState: req.CurrentState, Private: req.Private}, nil
}

// showsPlanWarnings is false when in doubt: a warning twice beats none.
func showsPlanWarnings(cliVersion string) bool {
	v, err := version.NewVersion(cliVersion)
	return err == nil && slices.Compare(v.Segments(), []int{1, 3}) >= 0
}
