package validation

import (
	"context"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// The SDK has no ephemeral resources, so the calls in this file offer each data
// source as one. A CLI that has none passes over the extra schemas.

func (s *server) GetMetadata(
	ctx context.Context, req *tfprotov5.GetMetadataRequest,
) (*tfprotov5.GetMetadataResponse, error) {
	resp, err := s.GRPCProviderServer.GetMetadata(ctx, req)
	if err != nil {
		return nil, err
	}
	for _, source := range resp.DataSources {
		resp.EphemeralResources = append(resp.EphemeralResources, tfprotov5.EphemeralResourceMetadata(source))
	}
	return resp, nil
}

func (s *server) GetProviderSchema(
	ctx context.Context, req *tfprotov5.GetProviderSchemaRequest,
) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.GRPCProviderServer.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	resp.EphemeralResourceSchemas = resp.DataSourceSchemas
	return resp, nil
}

func (s *server) OpenEphemeralResource(
	ctx context.Context, req *tfprotov5.OpenEphemeralResourceRequest,
) (*tfprotov5.OpenEphemeralResourceResponse, error) {
	config, err := s.decode(req.TypeName, req.Config)
	if err != nil {
		return nil, err
	}
	c := s.runDataSource(ctx, req.TypeName, rule.Ephemeral, config)
	if !c.state.IsNull() {
		// The CLI stores none of the result, and insists that it repeats the
		// configuration, whatever store_rules says.
		result := config.AsValueMap()
		for _, name := range validatorTypes[req.TypeName].computed() {
			result[name] = c.state.GetAttr(name)
		}
		c.state = cty.ObjectVal(result)
	}
	result, err := c.stateOr(nil)
	return &tfprotov5.OpenEphemeralResourceResponse{Result: result, Diagnostics: toProtocol(c.diags)}, err
}

func (s *server) CloseEphemeralResource(
	context.Context, *tfprotov5.CloseEphemeralResourceRequest,
) (*tfprotov5.CloseEphemeralResourceResponse, error) {
	return &tfprotov5.CloseEphemeralResourceResponse{}, nil
}
