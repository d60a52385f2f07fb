package validation

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

func TestTheProviderIsValidAndEachTypeHasOneSchema(t *testing.T) {
	t.Parallel()
	p := Provider()
	if err := p.InternalValidate(); err != nil {
		t.Fatal(err)
	}
	if len(p.ResourcesMap) != 5 || len(p.DataSourcesMap) != 4 || p.DataSourcesMap["validation_rules"] != nil {
		t.Errorf("got the resources %v and the data sources %v", p.ResourcesMap, p.DataSourcesMap)
	}
	for name, source := range p.DataSourcesMap {
		if !reflect.DeepEqual(source.Schema, p.ResourcesMap[name].Schema) {
			t.Errorf("the resource and the data source %s differ", name)
		}
	}
}

func TestRulesFireWithoutARawConfig(t *testing.T) {
	t.Parallel()
	yes := map[string]any{"condition": true, "summary": "Yes", "details": "Why", "code": "c"}
	no := map[string]any{"condition": false, "summary": "No"}
	for name, c := range map[string]struct {
		typeName string
		config   map[string]any
		want     []string
	}{
		"a true rule fires": {"validation_error", yes, []string{"error|Yes (c)|Why\n\nTo let this rule pass, put this provider's source in required_providers, " +
			"and a waiver with rule, reason and expires in its provider block. " +
			"For one run, such as a destroy, set this comma-separated variable:\n  VALIDATION_WAIVE_ERRORS=c"}},
		"a false rule is silent":   {"validation_error", no, nil},
		"a list fires what's true": {"validation_warnings", map[string]any{"warning": []any{no, yes}}, []string{"warning|Yes (c)|Why"}},
		"an empty list is silent":  {"validation_errors", map[string]any{}, nil},
	} {
		source := Provider().DataSourcesMap[c.typeName]
		d := schema.TestResourceDataRaw(t, source.Schema, c.config)
		if got := describe(source.ReadContext(t.Context(), d, nil)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSettingsAreReadWithoutARawConfig(t *testing.T) {
	setEnv(t, map[string]string{envDemote: "true", envPromoteSome: "*"})
	p := Provider()
	diags := p.Configure(t.Context(), terraform.NewResourceConfigRaw(map[string]any{
		"ignore_warnings": []any{"vpc.*"}, "promote_warnings": []any{"a", "b"}, "waive_errors": []any{"c"},
		"warnings_as_errors": true, "errors_as_warnings": false,
	}))
	want := inForce{argIgnoreWarnings: {"vpc.*"}, argPromoteWarnings: {"a", "b"}, argWaiveErrors: {"c"}, argWarningsAsErrors: nil}
	if got := setupIn(p.Meta()).stack; diags.HasError() || !want.are(got) {
		t.Fatalf("got %+v and %q, want %+v", got, describe(diags), want)
	}
}

func TestWaiversAreReadWithoutARawConfig(t *testing.T) {
	t.Parallel()
	const unknown = "74D93920-ED26-11E3-AC10-0800200C9A66" // What the SDK's configurations hold for an unknown value.
	for name, c := range map[string]struct {
		field, value, want string
	}{
		"one with no end waives":      {argReason, "Why", "warning|Stop (c)"},
		"so does one in force":        {argExpires, "9999-01-01", "warning|Stop (c)"},
		"one that has ended does not": {argExpires, "2001-01-01", "error|Stop (c)"},
		"nor does an unknown reason":  {argReason, unknown, "error|Stop (c)"},
		"nor an unknown rule":         {argRule, unknown, "error|Stop (c)"},
		"a blank date is refused":     {argExpires, "", "error|Invalid waiver|waiver[0].expires"},
		"so is a blank reason":        {argReason, "", "error|Invalid waiver|waiver[0].reason"},
	} {
		block := map[string]any{argRule: "c", argReason: "Why"}
		block[c.field] = c.value
		p := Provider()
		diags := p.Configure(t.Context(), terraform.NewResourceConfigRaw(map[string]any{blockWaiver: []any{block}}))
		if source := p.DataSourcesMap["validation_error"]; diags == nil {
			d := schema.TestResourceDataRaw(t, source.Schema, map[string]any{"condition": true, "summary": "Stop", "code": "c"})
			diags = source.ReadContext(t.Context(), d, p.Meta())
		}
		if got := describe(diags); len(got) != 1 || !strings.HasPrefix(got[0], c.want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestEachTypeDescribesItself(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"validation_error":    "Reports an error when its condition is true.",
		"validation_rules":    "Reports an error or a warning for each rule whose condition is true.",
		"validation_warnings": "Reports a warning for each rule whose condition is true.",
	} {
		if got := Provider().ResourcesMap[name].Description; got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
