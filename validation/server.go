package validation

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// server embeds the SDK's concrete type, because terraform-plugin-go looks for
// optional interfaces on it.
type server struct {
	*schema.GRPCProviderServer
	provider *schema.Provider
	// types holds the object type of each type, which its resource and data source share.
	types map[string]cty.Type
}

// NewServer returns the provider as the released binary serves it, on protocol 5.
func NewServer() tfprotov5.ProviderServer {
	provider := Provider()
	types := map[string]cty.Type{}
	for name, resource := range provider.ResourcesMap {
		types[name] = objectType(resource.Schema)
	}
	return &server{GRPCProviderServer: schema.NewGRPCProviderServer(provider), provider: provider, types: types}
}

// ConfigureProvider reads the provider block in place of the SDK, which for a null
// pattern would say only "Null value found in list".
func (s *server) ConfigureProvider(
	_ context.Context, req *tfprotov5.ConfigureProviderRequest,
) (*tfprotov5.ConfigureProviderResponse, error) {
	object, err := msgpack.Unmarshal(req.Config.MsgPack, settingsType())
	if err != nil {
		return nil, err
	}
	configured, diags := newSetup(object)
	configured.cliVersion = req.TerraformVersion
	if !diags.HasError() {
		s.provider.SetMeta(configured)
	}
	return &tfprotov5.ConfigureProviderResponse{Diagnostics: toProtocol(diags)}, nil
}

// The next three calls run a callback on a resource with no schema. Given one, the
// SDK would work out a state that we then replace, which adds 11 to 25% to a plan.

func (s *server) PlanResourceChange(
	ctx context.Context, req *tfprotov5.PlanResourceChangeRequest,
) (*tfprotov5.PlanResourceChangeResponse, error) {
	if destroy, err := req.ProposedNewState.IsNull(); destroy || err != nil {
		return &tfprotov5.PlanResourceChangeResponse{PlannedState: req.ProposedNewState}, err
	}
	config, configErr := s.decode(req.TypeName, req.Config)
	prior, priorErr := s.decode(req.TypeName, req.PriorState)
	if err := errors.Join(configErr, priorErr); err != nil {
		return nil, err
	}
	ctx, c := withCollector(ctx)
	resource := schema.Resource{CustomizeDiff: s.provider.ResourcesMap[req.TypeName].CustomizeDiff}
	state := &terraform.InstanceState{RawConfig: config, RawState: prior}
	if _, err := resource.SimpleDiff(ctx, state, &terraform.ResourceConfig{}, s.provider.Meta()); err != nil {
		return nil, err
	}
	planned, err := c.stateOr(nil)
	return &tfprotov5.PlanResourceChangeResponse{
		PlannedState:   planned,
		PlannedPrivate: req.PriorPrivate,
		Diagnostics:    toProtocol(c.diags),
		// Without this the CLI rejects a plan whose arguments differ from the configuration,
		// as ours do on purpose: see validatorType.state. It is meant for SDKv2 providers, and the
		// SDK sets it on every plan and apply of its own.
		UnsafeToUseLegacyTypeSystem: true,
	}, err
}

func (s *server) ApplyResourceChange(
	ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest,
) (*tfprotov5.ApplyResourceChangeResponse, error) {
	if destroy, err := req.PlannedState.IsNull(); destroy || err != nil {
		return &tfprotov5.ApplyResourceChangeResponse{NewState: req.PlannedState}, err
	}
	config, configErr := s.decode(req.TypeName, req.Config)
	prior, priorErr := s.decode(req.TypeName, req.PriorState)
	if err := errors.Join(configErr, priorErr); err != nil {
		return nil, err
	}
	ctx, c := withCollector(ctx)
	full := s.provider.ResourcesMap[req.TypeName]
	resource := schema.Resource{CreateContext: full.CreateContext, UpdateContext: full.UpdateContext}
	diff := &terraform.InstanceDiff{RawConfig: config, RawState: prior}
	_, c.diags = resource.Apply(ctx, &terraform.InstanceState{ID: textIn(prior, attrID).V}, diff, s.provider.Meta())
	if showsPlanWarnings(setupIn(s.provider.Meta()).cliVersion) {
		// The CLI planned this resource again a moment ago, and has the warnings.
		c.diags = onlyErrors(c.diags)
	}
	state, err := c.stateOr(req.PriorState)
	return &tfprotov5.ApplyResourceChangeResponse{
		NewState:                    state,
		Private:                     req.PlannedPrivate,
		Diagnostics:                 toProtocol(c.diags),
		UnsafeToUseLegacyTypeSystem: true,
	}, err
}

func (s *server) ReadDataSource(
	ctx context.Context, req *tfprotov5.ReadDataSourceRequest,
) (*tfprotov5.ReadDataSourceResponse, error) {
	config, err := s.decode(req.TypeName, req.Config)
	if err != nil {
		return nil, err
	}
	c := s.runDataSource(ctx, req.TypeName, rule.Data, config)
	state, err := c.stateOr(nil)
	return &tfprotov5.ReadDataSourceResponse{State: state, Diagnostics: toProtocol(c.diags)}, err
}

func (s *server) runDataSource(ctx context.Context, typeName string, form rule.Form, config cty.Value) *collector {
	ctx, c := withCollector(ctx)
	c.form = form
	source := schema.Resource{ReadContext: s.provider.DataSourcesMap[typeName].ReadContext}
	_, c.diags = source.ReadDataApply(ctx, &terraform.InstanceDiff{RawConfig: config}, s.provider.Meta())
	return c
}

// ReadResource has nothing to refresh, and the SDK would turn null text into "".
func (s *server) ReadResource(
	_ context.Context, req *tfprotov5.ReadResourceRequest,
) (*tfprotov5.ReadResourceResponse, error) {
	return &tfprotov5.ReadResourceResponse{NewState: req.CurrentState, Private: req.Private}, nil
}

// UpgradeResourceState comes for every stored validator on every plan. State that is
// already current needs only decoding, which is a third of what the SDK does to it.
func (s *server) UpgradeResourceState(
	ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest,
) (*tfprotov5.UpgradeResourceStateResponse, error) {
	if ty, found := s.types[req.TypeName]; found && req.Version == stateVersion {
		if state, err := ctyjson.Unmarshal(req.RawState.JSON, ty); err == nil {
			upgraded, err := encodeForCLI(state)
			return &tfprotov5.UpgradeResourceStateResponse{UpgradedState: upgraded}, err
		}
	}
	return s.GRPCProviderServer.UpgradeResourceState(ctx, req)
}

func (s *server) decode(typeName string, value *tfprotov5.DynamicValue) (cty.Value, error) {
	ty, found := s.types[typeName]
	if !found {
		return cty.NilVal, fmt.Errorf("unknown type %q", typeName)
	}
	return msgpack.Unmarshal(value.MsgPack, ty)
}
