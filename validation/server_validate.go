package validation

import (
	"context"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// The calls in this file refuse bad input early. That catches it in "terraform
// validate", and stops oversized text while the request holds only one copy of it.
// No rule fires here: the CLI validates a block even when its count is 0.
//
// A validator is screened in place of the SDK's validation, which would decode it again
// and find nothing more. So a ValidateFunc in a validator's schema would not run.

func (s *server) ValidateResourceTypeConfig(
	_ context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest,
) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	diags := s.screen(req.TypeName, req.Config, &stateLimit)
	return &tfprotov5.ValidateResourceTypeConfigResponse{Diagnostics: diags}, nil
}

func (s *server) ValidateDataSourceConfig(
	_ context.Context, req *tfprotov5.ValidateDataSourceConfigRequest,
) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return &tfprotov5.ValidateDataSourceConfigResponse{Diagnostics: s.screen(req.TypeName, req.Config, nil)}, nil
}

func (s *server) ValidateEphemeralResourceConfig(
	_ context.Context, req *tfprotov5.ValidateEphemeralResourceConfigRequest,
) (*tfprotov5.ValidateEphemeralResourceConfigResponse, error) {
	return &tfprotov5.ValidateEphemeralResourceConfigResponse{Diagnostics: s.screen(req.TypeName, req.Config, nil)}, nil
}

// PrepareProviderConfig reads no environment. It leaves warnings to ConfigureProvider,
// since a plan makes both calls.
func (s *server) PrepareProviderConfig(
	_ context.Context, req *tfprotov5.PrepareProviderConfigRequest,
) (*tfprotov5.PrepareProviderConfigResponse, error) {
	object, err := msgpack.Unmarshal(req.Config.MsgPack, settingsType())
	if err != nil {
		return nil, err
	}
	_, diags := blockSettings(object)
	refusals := toProtocol(onlyErrors(diags))
	return &tfprotov5.PrepareProviderConfigResponse{PreparedConfig: req.Config, Diagnostics: refusals}, nil
}

func (s *server) screen(name string, config *tfprotov5.DynamicValue, limit *rule.StateLimit) []*tfprotov5.Diagnostic {
	object, err := s.decode(name, config)
	if err != nil {
		return toProtocol(diag.FromErr(err))
	}
	for _, result := range validatorTypes[name].computed() {
		if !attribute(object, result).IsNull() {
			return toProtocol(errorAt(distinct(cty.GetAttrPath(result)), "Value for unconfigurable attribute",
				"The provider works out %q. Remove it from the configuration.", result))
		}
	}
	validator := validatorTypes[name].decode(object)
	validator.StateLimit = limit
	if refusal := validator.Validate(); refusal != nil {
		return toProtocol(refused(validator, refusal))
	}
	return nil
}
