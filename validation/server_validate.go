package validation

import (
	"context"

	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// The calls in this file refuse bad input before the SDK sees it. That catches it
// in "terraform validate", stops oversized text while the request holds only one
// copy of it, and replaces the SDK's "Null value found in list" with a message
// that says what is accepted.
//
// No rule fires here: the CLI validates a block even when its count is 0.

func (s *server) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	if refused := s.screenCheck(req.TypeName, req.Config, true); refused != nil {
		return &tfprotov5.ValidateResourceTypeConfigResponse{Diagnostics: refused}, nil
	}
	return s.GRPCProviderServer.ValidateResourceTypeConfig(ctx, req)
}

func (s *server) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	if refused := s.screenCheck(req.TypeName, req.Config, false); refused != nil {
		return &tfprotov5.ValidateDataSourceConfigResponse{Diagnostics: refused}, nil
	}
	return s.GRPCProviderServer.ValidateDataSourceConfig(ctx, req)
}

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
	_, refused := argumentPatterns(config.GetAttr(argIgnoreWarnings))
	return toProtocol(refused)
}
