package validation

import (
	"testing"

	"github.com/hashicorp/go-cty/cty"
)

func TestStateOfEveryFormatOpensAndPlansNothing(t *testing.T) {
	t.Parallel()
	yes, no := ruleValue(cty.True, "Yes"), ruleValue(cty.False, "No")
	coded := with(yes, argCode, cty.StringVal("c"))
	for name, test := range map[string]struct {
		typeName   string
		format     int64
		attributes string
		rules      []cty.Value
	}{
		"tlkamp's true rule":  {"validation_warning", 0, `{"id":"x","condition":true,"summary":"Yes","details":null}`, []cty.Value{yes}},
		"tlkamp's false rule": {"validation_error", 0, `{"id":"x","condition":false,"summary":"No","details":null}`, []cty.Value{no}},
		"tlkamp's empty list": {"validation_errors", 0, `{"id":"x","error":[]}`, nil},
		"tlkamp's mixed list": {"validation_warnings", 0, `{"id":"x","warning":[
			{"condition":false,"summary":"No","details":""},{"condition":true,"summary":"Yes","details":""}]}`, []cty.Value{no, yes}},
		"format 1's true rule":  {"validation_warning", 1, `{"id":"x","condition":true,"summary":"Yes","details":null,"code":"c","triggered":true}`, []cty.Value{coded}},
		"format 1's empty list": {"validation_errors", 1, `{"id":"x","error":[],"triggered":false}`, nil},
		"format 1's mixed list": {"validation_warnings", 1, `{"id":"x","triggered":true,"warning":[
			{"condition":true,"summary":"Yes","details":null,"code":"c"},
			{"condition":false,"summary":"No","details":null,"code":null},
			{"condition":true,"summary":"Yes","details":null,"code":null}]}`, []cty.Value{coded, no, yes}},
		"the current format":              {"validation_warning", stateVersion, `{"id":"x","condition":true,"summary":"Yes","code":"c","triggered":true,"triggered_codes":["c"]}`, []cty.Value{coded}},
		"the same with a stray attribute": {"validation_errors", stateVersion, `{"id":"x","error":[],"triggered":false,"triggered_codes":[],"stray":1}`, nil},
	} {
		for serverName, server := range bothServers() {
			c := client{t, server, test.typeName}
			opened := c.open(test.format, test.attributes).state
			planned := c.plan(opened, configOf(validatorTypes[c.typeName], test.rules...)).state
			if !planned.RawEquals(opened) || opened.GetAttr(attrID).AsString() != "x" {
				t.Errorf("%s, %s: opened %#v and planned %#v", name, serverName, opened, planned)
			}
		}
	}
}
