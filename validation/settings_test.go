package validation

import (
	"reflect"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/check"

	"github.com/hashicorp/go-cty/cty"
)

const (
	envIgnore  = "VALIDATION_IGNORE_WARNINGS"
	envPromote = "VALIDATION_WARNINGS_AS_ERRORS"
	envDemote  = "VALIDATION_ERRORS_AS_WARNINGS"
)

// rawConfig is a configReader that has the raw form.
type rawConfig struct{ cty.Value }

func (r rawConfig) GetRawConfig() cty.Value      { return r.Value }
func (rawConfig) GetOk(string) (any, bool)       { return nil, false }
func (rawConfig) GetOkExists(string) (any, bool) { return nil, false }

func setEnv(t *testing.T, env map[string]string) {
	for name, value := range env {
		t.Setenv(name, value)
	}
}

func TestReadPolicy(t *testing.T) {
	allOn := map[string]string{envIgnore: "*", envPromote: "true", envDemote: "true"}
	for name, c := range map[string]struct {
		arguments map[string]cty.Value
		env       map[string]string
		want      check.Policy
		refusal   string
	}{
		"nothing set changes nothing": {},
		"blank variables are unset":   {env: map[string]string{envIgnore: " ", envPromote: "\t"}},
		"variables are read as people type them": {
			env:  map[string]string{envIgnore: " vpc.* , db.old\r\n", envPromote: " TrUe\r", envDemote: "1"},
			want: check.Policy{IgnoreWarnings: []string{"vpc.*", "db.old"}, WarningsAsErrors: envPromote, ErrorsAsWarnings: envDemote},
		},
		"false and 0 are off": {env: map[string]string{envPromote: "FALSE", envDemote: " 0 "}},
		"false and [] win over variables": {
			arguments: map[string]cty.Value{argIgnoreWarnings: cty.ListValEmpty(cty.String), argWarningsAsErrors: cty.False, argErrorsAsWarnings: cty.False},
			env:       allOn,
		},
		"unknown arguments are off, whatever the variables say": {
			arguments: map[string]cty.Value{argIgnoreWarnings: cty.UnknownVal(cty.List(cty.String)), argWarningsAsErrors: lateBool, argErrorsAsWarnings: lateBool},
			env:       allOn,
		},
		"an unknown pattern leaves the others in force": {
			arguments: map[string]cty.Value{argIgnoreWarnings: cty.ListVal([]cty.Value{lateText, cty.StringVal("a")})},
			want:      check.Policy{IgnoreWarnings: []string{"a"}},
		},
		"a variable that an argument hides is not read": {
			arguments: map[string]cty.Value{argWarningsAsErrors: cty.True},
			env:       map[string]string{envPromote: "maybe"},
			want:      check.Policy{WarningsAsErrors: argWarningsAsErrors},
		},
		"yes is not true":                  {env: map[string]string{envDemote: "yes"}, refusal: envDemote + ` is "yes"`},
		"a trailing comma leaves a gap":    {env: map[string]string{envIgnore: "a,"}, refusal: envIgnore + ` holds ""`},
		"a space does not divide patterns": {env: map[string]string{envIgnore: "a b"}, refusal: envIgnore + ` holds "a b"`},
		"a pattern that no code can match is refused": {
			arguments: map[string]cty.Value{argIgnoreWarnings: cty.ListVal([]cty.Value{cty.StringVal("vpc.?")})},
			refusal:   `ignore_warnings[0] is "vpc.?"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			setEnv(t, c.env)
			got, diags := readPolicy(rawConfig{settingsOf(c.arguments)})
			refused := strings.Join(describe(diags), "\n")
			if !reflect.DeepEqual(got, c.want) || diags.HasError() != (c.refusal != "") || !strings.Contains(refused, c.refusal) {
				t.Fatalf("got %+v and %q, want %+v and %q", got, refused, c.want, c.refusal)
			}
		})
	}
}
