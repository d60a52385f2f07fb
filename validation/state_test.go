package validation

import (
	"testing"

	"github.com/hashicorp/go-cty/cty"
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
