package validation

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"pgregory.net/rapid"
)

func TestValidateRefusesBadInputAndFiresNothing(t *testing.T) {
	t.Parallel()
	c := client{t, NewServer(), "validation_errors"}
	for name, test := range map[string]struct {
		rule cty.Value
		want []string
	}{
		"a true rule passes":                        {ruleValue(cty.True, "Stop"), nil},
		"an unknown block passes":                   {cty.UnknownVal(ruleType), nil},
		"a bad code is refused, on an unknown rule": {with(ruleValue(lateBool, "a"), argCode, cty.StringVal("a b")), []string{"Invalid code"}},
	} {
		for form, got := range c.validate(configOf(validatorTypes[c.typeName], test.rule)) {
			if !slices.Equal(got.errors, test.want) {
				t.Errorf("%s: the %s form gave %q", name, form, got.errors)
			}
		}
	}
}

func TestValidateRefusesAllThatTheSDKWould(t *testing.T) {
	t.Parallel()
	forEachType(t, func(t *rapid.T, typeName string) {
		config := configOf(validatorTypes[typeName], ruleValue(cty.True, "Fine"))
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(config.AsValueMap()))).Draw(t, "attribute")
		value := drawValue(t, config.Type().AttributeType(name))
		if rapid.IntRange(0, 3).Draw(t, "unknown at 3") == 3 {
			value = cty.UnknownVal(value.Type())
		}
		config = with(config, name, value)
		ours, sdks := client{t, NewServer(), typeName}.validate(config), client{t, bareServer(), typeName}.validate(config)
		for ourForm, sdkForm := range map[string]string{"resource": "resource", "data": "data", "ephemeral": "data"} {
			if sdks[sdkForm].errors != nil && ours[ourForm].errors == nil {
				t.Fatalf("the %s form accepts %#v, where the SDK says %q", ourForm, config, sdks[sdkForm].errors)
			}
		}
	})
}

func TestANullPatternIsRefusedInOurWordsAndNotTheSDKs(t *testing.T) {
	t.Parallel()
	c := client{t: t, server: NewServer()}
	null := cty.ListVal([]cty.Value{nullText})
	block := c.encode(settingsOf(map[string]cty.Value{argIgnoreWarnings: null, argPromoteWarnings: null, argWaiveErrors: null}))
	prepared, err := c.server.PrepareProviderConfig(t.Context(), &tfprotov5.PrepareProviderConfigRequest{Config: block})
	c.must(err)
	configured, err := c.server.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{Config: block})
	c.must(err)
	got := c.reply(nil, cty.NilType, slices.Concat(prepared.Diagnostics, configured.Diagnostics))
	if !slices.Equal(got.errors, slices.Repeat([]string{"Invalid pattern"}, 2*3)) {
		t.Fatalf("got %q", got.errors)
	}
}

func TestOnlyStoredRulesOfAResourceMustFitARequestAsJSON(t *testing.T) {
	t.Parallel()
	c := client{t, NewServer(), "validation_errors"}
	config := tooLargeToStore(t)
	validated, planned := c.validate(config), c.plan(cty.NullVal(config.Type()), config)
	for _, got := range []reply{validated["resource"], planned} {
		if !slices.Equal(got.errors, []string{"Text too long"}) {
			t.Fatalf("the resource gave %q", got.errors)
		}
	}
	if validated["data"].errors != nil {
		t.Errorf("the data source gave %q", validated["data"].errors)
	}
	if got := c.validate(with(config, argStoreRules, cty.False))["resource"]; got.errors != nil {
		t.Errorf("unstored rules gave %q", got.errors)
	}
	if validated["resource"].diags[0].Attribute.Equal(planned.diags[0].Attribute) {
		t.Error("two refusals of a whole list have one path, so a CLI would drop one")
	}
}

func TestAnUnknownStoreRulesPassesValidateButNotPlan(t *testing.T) {
	t.Parallel()
	config := with(configOf(validatorTypes["validation_errors"]), argStoreRules, lateBool)
	for name, server := range bothServers() {
		c := client{t, server, "validation_errors"}
		if got := c.validate(config)["resource"].errors; got != nil {
			t.Errorf("%s: validate gave %q", name, got)
		}
		if got := c.plan(cty.NullVal(config.Type()), config).errors; len(got) != 1 || !strings.HasPrefix(got[0], "Invalid store_rules") {
			t.Errorf("%s: plan gave %q", name, got)
		}
	}
}

func TestABadWaiverIsRefusedAtConfigureAndByTheWrapperAtValidate(t *testing.T) {
	t.Parallel()
	for field, value := range map[string]string{argRule: "!a", argReason: " ", argExpires: "1993"} {
		for name, server := range bothServers() {
			c := client{t: t, server: server}
			block := c.encode(settingsOf(map[string]cty.Value{blockWaiver: waivers(waiver("a", future), with(waiver("a", past), field, cty.StringVal(value)))}))
			prepared, err := server.PrepareProviderConfig(t.Context(), &tfprotov5.PrepareProviderConfigRequest{Config: block})
			c.must(err)
			configured, err := server.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{Config: block})
			c.must(err)
			replies := [][]*tfprotov5.Diagnostic{configured.Diagnostics}
			if name == "wrapped" {
				replies = append(replies, prepared.Diagnostics)
			}
			for _, got := range replies {
				if len(got) != 1 || !strings.HasPrefix(got[0].Detail, "waiver[1]."+field+" is") ||
					got[0].Attribute.String() != `AttributeName("waiver").ElementKeyInt(1).AttributeName("`+field+`")` {
					t.Errorf("%s, %s: got %v", name, field, got)
				}
			}
		}
	}
}
