package validation

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
)

func TestTheBareProviderFoldsAPlansErrorsIntoOne(t *testing.T) {
	t.Parallel()
	config := configOf(validatorTypes["validation_errors"], with(ruleValue(cty.True, "First"), argDetails, cty.StringVal("Why")), ruleValue(cty.True, "Second"))
	got := client{t, bareServer(), "validation_errors"}.plan(cty.NullVal(config.Type()), config)
	if !slices.Equal(got.errors, []string{"First\n\nWhy\n\nSecond"}) {
		t.Fatalf("got %q", got.errors)
	}
}

func TestTheBareProviderStoresEvenUnstoredRulesSoTheyMustFit(t *testing.T) {
	t.Parallel()
	c := client{t, bareServer(), "validation_errors"}
	config := with(tooLargeToStore(t), argStoreRules, cty.False)
	if got := c.plan(cty.NullVal(config.Type()), config).errors; len(got) != 1 || !strings.HasPrefix(got[0], "Text too long") {
		t.Fatalf("got %.200q", got)
	}
}

func TestTheBareProviderReplacesAListOnlyIfALateRuleCouldWarn(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		typeName  string
		arguments map[string]cty.Value
		want      bool
	}{
		"a warning could":                  {"validation_warnings", nil, true},
		"a demoted error could":            {"validation_errors", map[string]cty.Value{argErrorsAsWarnings: cty.True}, true},
		"a waived error could":             {"validation_errors", map[string]cty.Value{argWaiveErrors: stringList("c")}, true},
		"so could one with any waiver":     {"validation_errors", map[string]cty.Value{blockWaiver: waivers(waiver("c", past))}, true},
		"or with unknown waivers":          {"validation_errors", map[string]cty.Value{blockWaiver: cty.UnknownVal(waivers().Type())}, true},
		"an error could not":               {"validation_errors", nil, false},
		"nor an error of validation_rules": {"validation_rules", nil, false},
		"unless it is waived":              {"validation_rules", map[string]cty.Value{argWaiveErrors: stringList("c")}, true},
		"a single rule keeps its unknown":  {"validation_warning", nil, false},
	} {
		c, vt := client{t, bareServer(), test.typeName}, validatorTypes[test.typeName]
		c.configure("", test.arguments)
		got := c.plan(c.create(configOf(vt, ruleValue(cty.False, "a"))).state, configOf(vt, ruleValue(lateBool, "a")))
		if got.replace != test.want || got.state.GetAttr(vt.computed()[1]).IsKnown() {
			t.Errorf("%s: got %#v", name, got)
		}
	}
}

func TestTheBareProviderReplacesAListWhoseLateErrorThePolicyFileMayWaive(t *testing.T) {
	t.Setenv(envPolicy, `{waivers: [{rule: c, stack: "*", reason: Why, expires: never}]}`)
	c, vt := client{t, bareServer(), "validation_rules"}, validatorTypes["validation_rules"]
	c.configure("", nil)
	if got := c.plan(c.create(configOf(vt, ruleValue(cty.False, "a"))).state, configOf(vt, ruleValue(lateBool, "a"))); !got.replace {
		t.Fatalf("got %#v", got)
	}
}

func TestTheBareProviderUpdatesAListInPlaceIfItsRulesChangeAnyway(t *testing.T) {
	t.Parallel()
	c, vt := client{t, bareServer(), "validation_warnings"}, validatorTypes["validation_warnings"]
	if got := c.plan(c.create(configOf(vt, ruleValue(cty.False, "a"))).state, configOf(vt, ruleValue(lateBool, "b"))); got.replace {
		t.Fatalf("got %#v", got)
	}
}
