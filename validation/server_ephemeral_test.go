package validation

import (
	"reflect"
	"slices"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

func TestEachDataSourceIsOfferedAsAnEphemeralResource(t *testing.T) {
	t.Parallel()
	c := client{t: t, server: NewServer()}
	schemas, err := c.server.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
	c.must(err)
	metadata, err := c.server.GetMetadata(t.Context(), &tfprotov5.GetMetadataRequest{})
	c.must(err)
	for name, vt := range validatorTypes {
		listed := slices.Contains(metadata.EphemeralResources, tfprotov5.EphemeralResourceMetadata{TypeName: name})
		if listed == vt.resourceOnly || !reflect.DeepEqual(schemas.EphemeralResourceSchemas[name], schemas.DataSourceSchemas[name]) {
			t.Errorf("%s is not offered as its data source is", name)
		}
	}
}

func TestOpeningFiresTheRulesAndRepeatsTheConfiguration(t *testing.T) {
	t.Parallel()
	open := func(typeName string, config cty.Value) reply {
		c := client{t, NewServer(), typeName}
		resp, err := c.server.OpenEphemeralResource(t.Context(), &tfprotov5.OpenEphemeralResourceRequest{TypeName: typeName, Config: c.encode(config)})
		c.must(err)
		return c.reply(resp.Result, config.Type(), resp.Diagnostics)
	}
	config := with(configOf(validatorTypes["validation_error"], ruleValue(cty.True, "Stop")), argStoreRules, cty.False)
	if got := open("validation_error", config); !slices.Equal(got.errors, []string{"Stop"}) {
		t.Errorf("an error gave %#v", got)
	}
	want := withAll(config, map[string]cty.Value{attrID: cty.StringVal("none"), attrTriggered: cty.True, attrTriggeredCodes: stringList("")})
	if got := open("validation_warning", config); !slices.Equal(got.warnings, []string{"Stop"}) || !got.state.RawEquals(want) {
		t.Errorf("a warning gave %#v", got)
	}
}
