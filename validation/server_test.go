package validation

import (
	"context"
	"errors"
	"slices"
	"testing"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func TestApplyRepeatsAWarningOnlyForACLIThatMayHaveDroppedIt(t *testing.T) {
	t.Parallel()
	config := configOf(validatorTypes["validation_warning"], ruleValue(cty.True, "Old"))
	for cliVersion, repeats := range map[string]bool{
		"": true, "0.12.31": true, "0.13.7": true, "0.14.11": true,
		"0.15.0-rc1": false, "0.15.0": false, "0.15.5": false, "1.0.11": false, "1.2.9": false, "1.15.5": false, "2.0.0": false,
	} {
		c := client{t, NewServer(), "validation_warning"}
		c.configure(cliVersion, nil)
		if got := c.create(config).warnings; (got != nil) != repeats {
			t.Errorf("on %q, apply sent the warnings %q", cliVersion, got)
		}
	}
}

func TestOnlyBefore014IsARuleThatTurnsTrueAChangeInValidationRules(t *testing.T) {
	t.Parallel()
	config := func(rules ...cty.Value) cty.Value {
		return withRules(configOf(validatorTypes["validation_rules"]), rule.Warning, rules...)
	}
	old := ruleValue(cty.True, "Old")
	for cliVersion, changes := range map[string]bool{"": true, "0.12.31": true, "0.13.7": true, "0.14.0": false, "1.15.5": false} {
		c := client{t, NewServer(), "validation_rules"}
		c.configure(cliVersion, nil)
		prior := c.create(config(old)).state
		for name, next := range map[string]cty.Value{
			"another true rule": config(old, ruleValue(cty.True, "New")), "new details": config(with(old, argDetails, cty.StringVal("Why"))),
			"a new code": config(with(old, argCode, cty.StringVal("c"))), "a new summary": config(ruleValue(cty.True, "Older")),
		} {
			if c.plan(prior, next).state.RawEquals(prior) == changes {
				t.Errorf("on %q, want a change for %s: %t", cliVersion, name, changes)
			}
		}
		if !c.plan(prior, config(ruleValue(cty.False, "New"), old)).state.RawEquals(prior) {
			t.Errorf("on %q, a rule that passes is a change", cliVersion)
		}
		c.configure("1.15.5", nil)
		if !c.plan(prior, config()).state.RawEquals(prior) {
			t.Errorf("the move from %q to a newer CLI is a change", cliVersion)
		}
	}
}

func TestAnApplyThatNoPlanStoppedFailsAndKeepsTheOldState(t *testing.T) {
	t.Parallel()
	vt := validatorTypes["validation_error"]
	fine, failing := configOf(vt, ruleValue(cty.False, "Stop")), configOf(vt, ruleValue(cty.True, "Stop"))
	none := cty.NullVal(fine.Type())
	for name, server := range bothServers() {
		c := client{t, server, "validation_error"}
		created := c.create(fine).state
		for _, prior := range []cty.Value{none, created} {
			got := c.apply(prior, with(created, argCondition, cty.True), failing)
			if !slices.Equal(got.errors, []string{"Stop"}) || !got.state.RawEquals(prior) {
				t.Errorf("%s: from %#v got %#v", name, prior, got)
			}
		}
	}
}

func TestPlanningADestroyFiresNothing(t *testing.T) {
	t.Parallel()
	state := with(configOf(validatorTypes["validation_error"], ruleValue(cty.True, "Stop")), attrID, cty.StringVal("x"))
	got := client{t, NewServer(), "validation_error"}.plan(state, cty.NullVal(state.Type()))
	if got.errors != nil || !got.state.IsNull() {
		t.Fatalf("got %#v", got)
	}
}

func TestADataSourceSendsItsMessagesAndItsState(t *testing.T) {
	t.Parallel()
	config := configOf(validatorTypes["validation_error"], ruleValue(cty.True, "Stop"))
	for name, server := range bothServers() {
		if got := (client{t, server, "validation_error"}).read(config); !slices.Equal(got.errors, []string{"Stop"}) {
			t.Errorf("%s: an error gave %#v", name, got)
		}
		got := client{t, server, "validation_warning"}.read(config)
		if !slices.Equal(got.warnings, []string{"Stop"}) || got.errors != nil || got.state.GetAttr(attrTriggered).False() {
			t.Errorf("%s: a warning gave %#v", name, got)
		}
	}
}

func TestAMessagePointsAtItsRulesCondition(t *testing.T) {
	t.Parallel()
	yes, no := ruleValue(cty.True, "Yes"), ruleValue(cty.False, "No")
	both := withRules(configOf(validatorTypes["validation_rules"], no, no, yes), rule.Warning, no, yes)
	for i, got := range (client{t, NewServer(), "validation_rules"}).plan(cty.NullVal(both.Type()), both).diags[:2] {
		if path := got.Attribute.WithoutLastStep().WithoutLastStep().String(); path != []string{`AttributeName("error").ElementKeyInt(2)`, `AttributeName("warning").ElementKeyInt(1)`}[i] {
			t.Errorf("validation_rules: got the path %s", path)
		}
	}
	for typeName, c := range map[string]struct {
		rules []cty.Value
		want  string
	}{
		"validation_error":    {[]cty.Value{yes}, `AttributeName("condition")`},
		"validation_warnings": {[]cty.Value{no, yes}, `AttributeName("warning").ElementKeyInt(1).AttributeName("condition")`},
	} {
		cli, config := client{t, NewServer(), typeName}, configOf(validatorTypes[typeName], c.rules...)
		for _, got := range []reply{cli.plan(cty.NullVal(config.Type()), config), cli.read(config)} {
			if path := got.diags[0].Attribute.WithoutLastStep().String(); path != c.want {
				t.Errorf("%s: got the path %s", typeName, path)
			}
		}
	}
}

// Each instance gets a server of its own, as it does under its own provider block.
func TestNoTwoInstancesSendTheSameMessage(t *testing.T) {
	t.Parallel()
	vt, fine := validatorTypes["validation_errors"], ruleValue(cty.False, "a")
	for name, config := range map[string]cty.Value{
		"a true rule":    configOf(vt, ruleValue(cty.True, "Stop")),
		"a refused rule": configOf(vt, with(fine, argCode, cty.StringVal("a b"))),
	} {
		paths := map[string]bool{}
		for range 2 {
			for _, server := range bothServers() {
				c := client{t, server, "validation_errors"}
				for _, got := range []reply{c.plan(cty.NullVal(config.Type()), config), c.read(config)} {
					paths[got.diags[0].Attribute.String()] = true
				}
			}
		}
		if len(paths) != 8 {
			t.Errorf("%s: eight messages have the paths %v", name, paths)
		}
	}
}

func TestPlanAndApplyDeclareTheLegacyTypeSystem(t *testing.T) {
	t.Parallel()
	c, config := client{t, NewServer(), "validation_errors"}, configOf(validatorTypes["validation_errors"])
	req := c.planRequest(cty.NullVal(config.Type()), config)
	plan, err := c.server.PlanResourceChange(t.Context(), req)
	c.must(err)
	apply, err := c.server.ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{
		TypeName: c.typeName, PriorState: req.PriorState, PlannedState: plan.PlannedState, Config: req.Config,
	})
	c.must(err)
	if !plan.UnsafeToUseLegacyTypeSystem || !apply.UnsafeToUseLegacyTypeSystem { //nolint:staticcheck // Deprecated for all but SDKv2 providers.
		t.Fatalf("got %+v and %+v", plan, apply)
	}
}

func TestACallbackThatLeavesTheCollectorEmptyFailsTheCall(t *testing.T) {
	t.Parallel()
	s := NewServer().(*server)
	c, config := client{t, s, "validation_errors"}, configOf(validatorTypes["validation_errors"])
	s.provider.ResourcesMap[c.typeName].CustomizeDiff = func(context.Context, *schema.ResourceDiff, any) error { return nil }
	s.provider.ResourcesMap[c.typeName].CreateContext = schema.NoopContext
	s.provider.DataSourcesMap[c.typeName].ReadContext = schema.NoopContext

	req := c.planRequest(cty.NullVal(config.Type()), config)
	_, planErr := s.PlanResourceChange(t.Context(), req)
	_, applyErr := s.ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{
		TypeName: c.typeName, PriorState: req.PriorState, PlannedState: req.Config, Config: req.Config,
	})
	_, readErr := s.ReadDataSource(t.Context(), &tfprotov5.ReadDataSourceRequest{TypeName: c.typeName, Config: c.encode(config)})
	for call, err := range map[string]error{"plan": planErr, "apply": applyErr, "read": readErr} {
		if !errors.Is(err, errEmptyCollector) {
			t.Errorf("%s returned %v", call, err)
		}
	}
}

func TestPolicyDoesNotSoftenARefusal(t *testing.T) {
	t.Parallel()
	c := client{t, NewServer(), "validation_error"}
	c.configure("", map[string]cty.Value{argErrorsAsWarnings: cty.True})
	got := c.read(configOf(validatorTypes[c.typeName], ruleValue(cty.NullVal(cty.Bool), "a")))
	if !slices.Equal(got.errors, []string{"Missing required argument"}) {
		t.Fatalf("got %#v", got)
	}
}
