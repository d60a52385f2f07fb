package validation

import (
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
