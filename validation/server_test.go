package validation

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

func TestApplyRepeatsAWarningOnlyForACLIThatMayHaveDroppedIt(t *testing.T) {
	setEnv(t, nil)
	config := configOf(kinds["validation_warning"], ruleValue(cty.True, "Old"))
	for cliVersion, repeats := range map[string]bool{
		"": true, "0.12.31": true, "1.2.9": true, "1.3.0-beta1": false, "1.3.0": false, "1.15.5": false, "2.0.0": false,
	} {
		c := client{t, NewServer(), "validation_warning"}
		c.configure(cliVersion, nil)
		none := cty.NullVal(config.Type())
		if got := c.apply(none, c.plan(none, config).state, config).warnings; (got != nil) != repeats {
			t.Errorf("on %q, apply sent the warnings %q", cliVersion, got)
		}
	}
}

func TestAnApplyThatNoPlanStoppedFailsAndKeepsTheOldState(t *testing.T) {
	k := kinds["validation_error"]
	fine, failing := configOf(k, ruleValue(cty.False, "Stop")), configOf(k, ruleValue(cty.True, "Stop"))
	none := cty.NullVal(fine.Type())
	for name, server := range map[string]tfprotov5.ProviderServer{"wrapped": NewServer(), "bare": bareServer()} {
		c := client{t, server, "validation_error"}
		created := c.apply(none, c.plan(none, fine).state, fine).state
		for _, prior := range []cty.Value{none, created} {
			got := c.apply(prior, with(created, argCondition, cty.True), failing)
			if !slices.Equal(got.errors, []string{"Stop"}) || !got.state.RawEquals(prior) {
				t.Errorf("%s: from %#v got %#v", name, prior, got)
			}
		}
	}
}

func TestPlanningADestroyFiresNothing(t *testing.T) {
	state := with(configOf(kinds["validation_error"], ruleValue(cty.True, "Stop")), attrID, cty.StringVal("x"))
	got := client{t, NewServer(), "validation_error"}.plan(state, cty.NullVal(state.Type()))
	if got.errors != nil || !got.state.IsNull() {
		t.Fatalf("got %#v", got)
	}
}

// BenchmarkList measures the provider's part in a plan of an unchanged list: it is
// validated, then planned. Fired warnings share a summary, so they are merged.
func BenchmarkList(b *testing.B) {
	for _, load := range []struct {
		name, typeName string
		fired          bool
	}{
		{"none-fired", "validation_errors", false},
		{"errors-fired", "validation_errors", true},
		{"warnings-fired", "validation_warnings", true},
	} {
		for _, size := range []int{100, 1_000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", load.name, size), func(b *testing.B) {
				rules := make([]cty.Value, size)
				for i := range rules {
					rules[i] = with(ruleValue(cty.BoolVal(load.fired), "Disk is not encrypted"), argDetails, cty.StringVal(fmt.Sprint("Disk ", i)))
				}
				config := configOf(kinds[load.typeName], rules...)
				c := client{b, NewServer(), load.typeName}
				plan := c.planRequest(with(with(config, attrID, cty.StringVal("x")), attrTriggered, cty.BoolVal(load.fired)), config)
				validate := &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: load.typeName, Config: plan.Config}
				b.ReportAllocs()
				for b.Loop() {
					_, err := c.server.ValidateResourceTypeConfig(b.Context(), validate)
					c.must(err)
					resp, err := c.server.PlanResourceChange(b.Context(), plan)
					c.must(err)
					if (len(resp.Diagnostics) > 0) != load.fired {
						b.Fatalf("got %d diagnostics", len(resp.Diagnostics))
					}
				}
			})
		}
	}
}
