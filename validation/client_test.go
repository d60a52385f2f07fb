package validation

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

var (
	nullText   = cty.NullVal(cty.String)
	lateText   = cty.UnknownVal(cty.String)
	lateBool   = cty.UnknownVal(cty.Bool)
	past       = cty.StringVal("2001-01-01")
	future     = cty.StringVal("9999-01-01")
	unknownAll = cty.UnknownVal(cty.List(ruleType))
)

func ruleValue(condition cty.Value, summary string) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{
		argCondition: condition, argSummary: cty.StringVal(summary), argDetails: nullText, argCode: nullText,
	})
}

func with(object cty.Value, name string, value cty.Value) cty.Value {
	attributes := object.AsValueMap()
	attributes[name] = value
	return cty.ObjectVal(attributes)
}

// nulls is an object of this type in which nothing is set.
func nulls(ty cty.Type) cty.Value {
	attributes := map[string]cty.Value{}
	for name, attributeType := range ty.AttributeTypes() {
		attributes[name] = cty.NullVal(attributeType)
	}
	return cty.ObjectVal(attributes)
}

func withAll(object cty.Value, attributes map[string]cty.Value) cty.Value {
	for name, value := range attributes {
		object = with(object, name, value)
	}
	return object
}

// configOf is the configuration of a type that holds these rules, in its first severity.
func configOf(vt validatorType, rules ...cty.Value) cty.Value {
	config := nulls(objectType(vt.schema()))
	if !vt.IsList {
		return withAll(config, rules[0].AsValueMap())
	}
	for _, severity := range vt.Severities {
		config = withRules(config, severity)
	}
	return withRules(config, vt.Severities[0], rules...)
}

func withRules(config cty.Value, severity rule.Severity, rules ...cty.Value) cty.Value {
	if len(rules) == 0 {
		return with(config, string(severity), cty.ListValEmpty(ruleType))
	}
	return with(config, string(severity), cty.ListVal(rules))
}

// tooLargeToStore lowers the limit on a state for one test, and returns a list that exceeds it.
func tooLargeToStore(t *testing.T) cty.Value {
	saved := stateLimit
	t.Cleanup(func() { stateLimit = saved })
	stateLimit.MaxRequest = 1 << 20
	return configOf(validatorTypes["validation_errors"], ruleValue(cty.False, strings.Repeat("<", 200_000)))
}

// settingsOf is a provider block that sets only these arguments.
func settingsOf(arguments map[string]cty.Value) cty.Value {
	return withAll(with(nulls(settingsType()), blockWaiver, waivers()), arguments)
}

func waiver(rule string, expires cty.Value) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{argRule: cty.StringVal(rule), argReason: cty.StringVal("Why"), argExpires: expires, argQuiet: cty.NullVal(cty.Bool)})
}

func waivers(blocks ...cty.Value) cty.Value {
	if len(blocks) == 0 {
		return cty.ListValEmpty(waiver("", nullText).Type())
	}
	return cty.ListVal(blocks)
}

func stringList(items ...string) cty.Value { return encodeList(items, cty.String, cty.StringVal) }

func bareServer() tfprotov5.ProviderServer { return schema.NewGRPCProviderServer(Provider()) }

func bothServers() map[string]tfprotov5.ProviderServer {
	return map[string]tfprotov5.ProviderServer{"wrapped": NewServer(), "bare": bareServer()}
}

// describe writes each diagnostic as "severity|summary|detail".
func describe(diags diag.Diagnostics) []string {
	var lines []string
	for _, d := range diags {
		severity := map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning"}[d.Severity]
		lines = append(lines, fmt.Sprintf("%s|%s|%s", severity, d.Summary, d.Detail))
	}
	return lines
}

// fataler is what testing.TB and rapid.T have in common.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// client calls a server the way a CLI does, for one type.
type client struct {
	t        fataler
	server   tfprotov5.ProviderServer
	typeName string
}

// reply holds a state and the summaries of the diagnostics that came with it.
type reply struct {
	state            cty.Value
	errors, warnings []string
	replace          bool
	diags            []*tfprotov5.Diagnostic
}

func (c client) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatalf("%v", err)
	}
}

func (c client) encode(value cty.Value) *tfprotov5.DynamicValue {
	encoded, err := encodeForCLI(value)
	c.must(err)
	return encoded
}

func (c client) reply(state *tfprotov5.DynamicValue, ty cty.Type, diags []*tfprotov5.Diagnostic) (r reply) {
	r.diags = diags
	for _, d := range diags {
		if d.Severity == tfprotov5.DiagnosticSeverityError {
			r.errors = append(r.errors, d.Summary)
		} else {
			r.warnings = append(r.warnings, d.Summary)
		}
	}
	if state != nil {
		var err error
		r.state, err = msgpack.Unmarshal(state.MsgPack, ty)
		c.must(err)
	}
	return r
}

func (c client) configure(cliVersion string, arguments map[string]cty.Value) {
	resp, err := c.server.ConfigureProvider(context.Background(), &tfprotov5.ConfigureProviderRequest{
		TerraformVersion: cliVersion, Config: c.encode(settingsOf(arguments)),
	})
	c.must(err)
	if len(resp.Diagnostics) > 0 {
		c.t.Fatalf("configure: %+v", resp.Diagnostics[0])
	}
}

func (c client) planRequest(prior, config cty.Value) *tfprotov5.PlanResourceChangeRequest {
	proposed := config
	if !prior.IsNull() && !config.IsNull() {
		for _, name := range validatorTypes[c.typeName].computed() {
			proposed = with(proposed, name, prior.GetAttr(name))
		}
	}
	return &tfprotov5.PlanResourceChangeRequest{
		TypeName: c.typeName, PriorState: c.encode(prior), Config: c.encode(config), ProposedNewState: c.encode(proposed),
	}
}

func (c client) plan(prior, config cty.Value) reply {
	resp, err := c.server.PlanResourceChange(context.Background(), c.planRequest(prior, config))
	c.must(err)
	r := c.reply(resp.PlannedState, config.Type(), resp.Diagnostics)
	r.replace = !prior.IsNull() && len(resp.RequiresReplace) > 0
	return r
}

func (c client) apply(prior, planned, config cty.Value) reply {
	resp, err := c.server.ApplyResourceChange(context.Background(), &tfprotov5.ApplyResourceChangeRequest{
		TypeName: c.typeName, PriorState: c.encode(prior), PlannedState: c.encode(planned), Config: c.encode(config),
	})
	c.must(err)
	return c.reply(resp.NewState, config.Type(), resp.Diagnostics)
}

func (c client) refresh(state cty.Value) reply {
	resp, err := c.server.ReadResource(context.Background(), &tfprotov5.ReadResourceRequest{
		TypeName: c.typeName, CurrentState: c.encode(state),
	})
	c.must(err)
	return c.reply(resp.NewState, state.Type(), resp.Diagnostics)
}

func (c client) read(config cty.Value) reply {
	resp, err := c.server.ReadDataSource(context.Background(), &tfprotov5.ReadDataSourceRequest{TypeName: c.typeName, Config: c.encode(config)})
	c.must(err)
	return c.reply(resp.State, config.Type(), resp.Diagnostics)
}

// create plans and applies a new resource.
func (c client) create(config cty.Value) reply {
	none := cty.NullVal(config.Type())
	return c.apply(none, c.plan(none, config).state, config)
}

// open reads a resource's attributes from a state file of the given format.
func (c client) open(format int64, attributes string) reply {
	resp, err := c.server.UpgradeResourceState(context.Background(), &tfprotov5.UpgradeResourceStateRequest{
		TypeName: c.typeName, Version: format, RawState: &tfprotov5.RawState{JSON: []byte(attributes)},
	})
	c.must(err)
	return c.reply(resp.UpgradedState, objectType(validatorTypes[c.typeName].schema()), resp.Diagnostics)
}

// validate returns the reply for each form of the type.
func (c client) validate(config cty.Value) map[string]reply {
	resource, err := c.server.ValidateResourceTypeConfig(context.Background(), &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: c.typeName, Config: c.encode(config)})
	c.must(err)
	if validatorTypes[c.typeName].resourceOnly {
		return map[string]reply{"resource": c.reply(nil, cty.NilType, resource.Diagnostics)}
	}
	data, err := c.server.ValidateDataSourceConfig(context.Background(), &tfprotov5.ValidateDataSourceConfigRequest{TypeName: c.typeName, Config: c.encode(config)})
	c.must(err)
	ephemeral, err := c.server.ValidateEphemeralResourceConfig(context.Background(), &tfprotov5.ValidateEphemeralResourceConfigRequest{TypeName: c.typeName, Config: c.encode(config)})
	c.must(err)
	return map[string]reply{
		"ephemeral": c.reply(nil, cty.NilType, ephemeral.Diagnostics),
		"resource":  c.reply(nil, cty.NilType, resource.Diagnostics),
		"data":      c.reply(nil, cty.NilType, data.Diagnostics),
	}
}
