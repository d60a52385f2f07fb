package validation

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// The calls in this file refuse bad input early. That catches it in "terraform
// validate", and stops oversized text while the request holds only one copy of it.
// No rule fires here: the CLI validates a block even when its count is 0.
//
// A check is screened in place of the SDK's validation, which would decode it again
// and find nothing more. So a ValidateFunc in a check's schema would not run.

func (s *server) ValidateResourceTypeConfig(_ context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return &tfprotov5.ValidateResourceTypeConfigResponse{Diagnostics: s.screenCheck(req.TypeName, req.Config, true)}, nil
}

func (s *server) ValidateDataSourceConfig(_ context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return &tfprotov5.ValidateDataSourceConfigResponse{Diagnostics: s.screenCheck(req.TypeName, req.Config, false)}, nil
}

func (s *server) ValidateEphemeralResourceConfig(_ context.Context, req *tfprotov5.ValidateEphemeralResourceConfigRequest) (*tfprotov5.ValidateEphemeralResourceConfigResponse, error) {
	return &tfprotov5.ValidateEphemeralResourceConfigResponse{Diagnostics: s.screenCheck(req.TypeName, req.Config, false)}, nil
}

// A provider block is screened before the SDK sees it, since for a null pattern the
// SDK would say only "Null value found in list".

func (s *server) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	if refused := s.screenSettings(req.Config); refused != nil {
		return &tfprotov5.PrepareProviderConfigResponse{Diagnostics: refused}, nil
	}
	return s.GRPCProviderServer.PrepareProviderConfig(ctx, req)
}

func (s *server) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	if refused := s.screenSettings(req.Config); refused != nil {
		return &tfprotov5.ConfigureProviderResponse{Diagnostics: refused}, nil
	}
	return s.GRPCProviderServer.ConfigureProvider(ctx, req)
}

func (s *server) screenCheck(typeName string, encoded *tfprotov5.DynamicValue, isResource bool) []*tfprotov5.Diagnostic {
	object, err := s.decode(typeName, encoded)
	if err != nil {
		return toProtocol(diag.FromErr(err))
	}
	for _, name := range computedAttributes {
		if !object.IsNull() && !object.GetAttr(name).IsNull() {
			return toProtocol(refusal(distinct(cty.GetAttrPath(name)), "Value for unconfigurable attribute",
				"The provider works out %q. Remove it from the configuration.", name))
		}
	}
	config := kinds[typeName].decode(object)
	config.ReadBack = isResource && config.Stored()
	if refusal := config.Refusal(); refusal != nil {
		return toProtocol(diagnostics(config, *refusal))
	}
	return nil
}

func (s *server) screenSettings(encoded *tfprotov5.DynamicValue) []*tfprotov5.Diagnostic {
	config, err := msgpack.Unmarshal(encoded.MsgPack, settingsType())
	if err != nil || config.IsNull() {
		return toProtocol(diag.FromErr(err))
	}
	var diags diag.Diagnostics
	for _, argument := range patternArguments {
		_, refused := argumentPatterns(argument, config.GetAttr(argument))
		diags = append(diags, refused...)
	}
	return toProtocol(diags)
}
