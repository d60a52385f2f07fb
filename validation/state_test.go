package validation

import (
	"testing"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
)

func TestAPlanKeepsThePriorStatesKindOfBlank(t *testing.T) {
	t.Parallel()
	blank, text := cty.StringVal(""), cty.StringVal("text")
	rule, standIn := ruleValue(cty.False, "a"), with(ruleValue(lateBool, ""), argSummary, lateText)
	for name, test := range map[string]struct{ rule, stored, configured, want cty.Value }{
		"a stored blank stays":                           {rule, blank, nullText, blank},
		"a stored null stays":                            {rule, nullText, blank, nullText},
		"text that is removed goes":                      {rule, text, nullText, nullText},
		"text that is added comes":                       {rule, blank, text, text},
		"unknown text stays unknown":                     {rule, blank, lateText, lateText},
		"it stays beside an unknown condition":           {ruleValue(lateBool, "a"), blank, nullText, blank},
		"an old CLI's stand-in block gets no known \"\"": {standIn, blank, nullText, lateText},
	} {
		c, vt := client{t, NewServer(), "validation_errors"}, validatorTypes["validation_errors"]
		prior := c.create(configOf(vt, with(rule, argDetails, test.stored))).state
		planned := c.plan(prior, configOf(vt, with(test.rule, argDetails, test.configured))).state
		if got := planned.GetAttr("error").AsValueSlice()[0].GetAttr(argDetails); !got.RawEquals(test.want) {
			t.Errorf("%s: got %#v", name, got)
		}
	}
}

// errorAndWarning is a validation_rules with an error that has the code e, and a true warning that has the code w.
func errorAndWarning(errorCondition cty.Value) cty.Value {
	config := configOf(validatorTypes["validation_rules"], with(ruleValue(errorCondition, "Stop"), argCode, cty.StringVal("e")))
	return withRules(config, rule.Warning, with(ruleValue(cty.True, "Old"), argCode, cty.StringVal("w")))
}

var lenientAndRecording = map[string]cty.Value{argErrorsAsWarnings: cty.True, argRecordCodes: cty.True}

func TestErrorCodesListsTheTrueRulesThatWereWrittenAsErrors(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ before, condition, want cty.Value }{
		"an error that is let pass is listed":      {cty.False, cty.True, stringList("e")},
		"a true warning is not":                    {cty.True, cty.False, stringList()},
		"an unknown condition leaves them unknown": {cty.True, lateBool, cty.UnknownVal(noCodes.Type())},
	} {
		for serverName, server := range bothServers() {
			c := client{t, server, "validation_rules"}
			c.configure("1.15.5", lenientAndRecording)
			prior := c.create(errorAndWarning(test.before)).state
			if got := c.plan(prior, errorAndWarning(test.condition)).state.GetAttr(attrErrorCodes); !got.RawEquals(test.want) {
				t.Errorf("%s, %s: got %#v", name, serverName, got)
			}
		}
	}
}

func TestErrorCodesAreNullWithoutRecordCodes(t *testing.T) {
	t.Parallel()
	c := client{t, NewServer(), "validation_rules"}
	c.configure("1.15.5", lenientAndRecording)
	prior := c.create(errorAndWarning(cty.True)).state
	c.configure("1.15.5", map[string]cty.Value{argErrorsAsWarnings: cty.True})
	for _, condition := range []cty.Value{cty.True, lateBool} {
		if got := c.plan(prior, errorAndWarning(condition)).state.GetAttr(attrErrorCodes); !got.RawEquals(noCodes) {
			t.Errorf("for the condition %#v, got %#v", condition, got)
		}
	}
}

func TestAnEarlierStateGetsItsErrorCodesOnlyWithAnotherChange(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		settings          map[string]cty.Value
		before, now, want cty.Value
	}{
		"nothing is recorded":   {nil, cty.False, cty.False, noCodes},
		"the error stays false": {lenientAndRecording, cty.False, cty.False, noCodes},
		"the error stays true":  {lenientAndRecording, cty.True, cty.True, noCodes},
		"the error turns true":  {lenientAndRecording, cty.False, cty.True, stringList("e")},
	} {
		for serverName, server := range bothServers() {
			c := client{t, server, "validation_rules"}
			c.configure("1.15.5", test.settings)
			attributes := c.create(errorAndWarning(test.before)).state.AsValueMap()
			delete(attributes, attrErrorCodes)
			file, err := ctyjson.SimpleJSONValue{Value: cty.ObjectVal(attributes)}.MarshalJSON()
			c.must(err)

			prior, config := c.refresh(c.open(stateVersion, string(file)).state).state, errorAndWarning(test.now)
			state := c.plan(prior, config).state
			changes := !state.RawEquals(prior)
			if changes {
				state = c.apply(prior, state, config).state
			}
			if changes == test.before.RawEquals(test.now) || !state.GetAttr(attrErrorCodes).RawEquals(test.want) {
				t.Errorf("%s, %s: went from %#v to %#v", name, serverName, prior, state)
			}
		}
	}
}
