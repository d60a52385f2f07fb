package validation

import (
	"context"

	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// The calls in this file read the provider block in place of the SDK, which for a
// null pattern would say only "Null value found in list".

// PrepareProviderConfig is part of validate, which reads no environment. It leaves
// warnings to ConfigureProvider, since a plan makes both calls.
func (s *server) PrepareProviderConfig(_ context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	object, err := msgpack.Unmarshal(req.Config.MsgPack, settingsType())
	if err != nil {
		return nil, err
	}
	_, diags := blockPolicy(object)
	return &tfprotov5.PrepareProviderConfigResponse{PreparedConfig: req.Config, Diagnostics: toProtocol(onlyErrors(diags))}, nil
}

func (s *server) ConfigureProvider(_ context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	object, err := msgpack.Unmarshal(req.Config.MsgPack, settingsType())
	if err != nil {
		return nil, err
	}
	configured, diags := newSettings(object)
	configured.cliVersion = req.TerraformVersion
	if !diags.HasError() {
		s.provider.SetMeta(configured)
	}
	return &tfprotov5.ConfigureProviderResponse{Diagnostics: toProtocol(diags)}, nil
}
