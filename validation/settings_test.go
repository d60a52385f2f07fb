package validation

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-validation/validation/internal/check"
)

const (
	envIgnore      = "VALIDATION_IGNORE_WARNINGS"
	envPromote     = "VALIDATION_WARNINGS_AS_ERRORS"
	envDemote      = "VALIDATION_ERRORS_AS_WARNINGS"
	envPromoteSome = "VALIDATION_PROMOTE_WARNINGS"
	envWaive       = "VALIDATION_WAIVE_ERRORS"
)

func setEnv(t *testing.T, env map[string]string) {
	for name, value := range env {
		t.Setenv(name, value)
	}
}

// inForce maps the name of each setting that does something to its patterns.
type inForce map[string][]string

func (want inForce) are(policy check.Policy) bool {
	found := 0
	for role, got := range map[string]check.Setting{
		envEnforce: policy.Settings[check.Enforce], envIgnore: policy.Settings[check.IgnoreWarnings], envWaive: policy.Settings[check.WaiveErrors],
		envPromoteSome: policy.Settings[check.PromoteWarnings], envDemote: policy.Settings[check.ErrorsAsWarnings], envPromote: policy.Settings[check.WarningsAsErrors],
	} {
		if !got.On && got.Patterns == nil {
			continue
		}
		texts, wanted := want[got.Name]
		same := slices.EqualFunc(texts, got.Patterns, func(text string, got check.Pattern) bool {
			pattern, _ := check.ParsePattern(text)
			return reflect.DeepEqual(pattern, got)
		})
		if !wanted || !same || got.Name != role && (option{argument: got.Name}).variable() != role {
			return false
		}
		found++
	}
	return found == len(want)
}

func TestReadSettings(t *testing.T) {
	type arguments = map[string]cty.Value
	type env = map[string]string
	allOn := env{envIgnore: "*", envPromote: "true", envDemote: "true", envPromoteSome: "*", envWaive: "*", envEnforce: "a"}
	none, lateList := stringList(), cty.UnknownVal(cty.List(cty.String))
	for name, c := range map[string]struct {
		arguments arguments
		env       env
		want      inForce
		refusal   string
	}{
		"nothing set changes nothing": {},
		"blank variables are unset":   {env: env{envIgnore: " ", envPromote: "\t", envEnforce: " , ", envReport: " "}},
		"variables are read as people type them": {
			env:  env{envIgnore: " vpc.* , db.old\r\n", envPromote: " TrUe\r", envDemote: "1", envPromoteSome: "*, !legacy.*"},
			want: inForce{envIgnore: {"vpc.*", "db.old"}, envPromote: nil, envDemote: nil, envPromoteSome: {"*", "!legacy.*"}},
		},
		"an empty item of a variable is skipped": {env: env{envWaive: ",a,,b,"}, want: inForce{envWaive: {"a", "b"}}},
		"an accent is read in the form in which the CLI sends a summary": {
			env: env{envIgnore: "summary:Cafe\u0301"}, want: inForce{envIgnore: {"summary:Caf\u00e9"}},
		},
		"false and 0 are off": {env: env{envPromote: "FALSE", envDemote: " 0 "}},
		"false and [] win over every variable that has an argument": {
			arguments: arguments{argIgnoreWarnings: none, argPromoteWarnings: none, argWarningsAsErrors: cty.False, argErrorsAsWarnings: cty.False},
			env:       allOn, want: inForce{envEnforce: {"a"}},
		},
		"unknown arguments are off, whatever the variables say": {
			arguments: arguments{argIgnoreWarnings: lateList, argPromoteWarnings: lateList, argWarningsAsErrors: lateBool, argErrorsAsWarnings: lateBool},
			env:       allOn, want: inForce{envEnforce: {"a"}},
		},
		"errors_as_warnings = false leaves the argument waive_errors in force": {
			arguments: arguments{argErrorsAsWarnings: cty.False, argWaiveErrors: stringList("a")},
			env:       env{envWaive: "*"}, want: inForce{argWaiveErrors: {"a"}},
		},
		"its variable set to false shuts out nothing": {env: env{envDemote: "false", envWaive: "a"}, want: inForce{envWaive: {"a"}}},
		"an unknown pattern leaves the others in force": {
			arguments: arguments{argIgnoreWarnings: cty.ListVal([]cty.Value{lateText, cty.StringVal("a")})},
			want:      inForce{argIgnoreWarnings: {"a"}},
		},
		"an unknown pattern may be the one that includes": {
			arguments: arguments{argWaiveErrors: cty.ListVal([]cty.Value{lateText, cty.StringVal("!a")})},
			want:      inForce{argWaiveErrors: {"!a"}},
		},
		"a variable that an argument hides is not read": {
			arguments: arguments{argWarningsAsErrors: cty.True},
			env:       env{envPromote: "maybe"}, want: inForce{argWarningsAsErrors: nil},
		},
		"yes is not true":                  {env: env{envDemote: "yes"}, refusal: envDemote + ` is "yes"`},
		"a space does not divide patterns": {env: env{envIgnore: "a b"}, refusal: envIgnore + ` holds "a b"`},
		"a comma divides a summary":        {env: env{envEnforce: "summary:Old, very old"}, refusal: `holds "very old". Every comma in it ends a pattern`},
		"a pattern that no code can match is refused": {
			arguments: arguments{argIgnoreWarnings: stringList("vpc.?")}, refusal: `ignore_warnings[0] is "vpc.?"`,
		},
		"so is an empty one in an argument": {arguments: arguments{argWaiveErrors: stringList("a", "")}, refusal: `waive_errors[1] is ""`},
		"so is an argument of only exclusions": {
			arguments: arguments{argPromoteWarnings: stringList("!a", "!summary:b")}, refusal: "Only exclusions in promote_warnings",
		},
		"so is a variable of only exclusions": {env: env{envEnforce: ",!a"}, refusal: "Only exclusions in " + envEnforce},
		"so is a report that is a folder":     {env: env{envReport: "."}, refusal: envReport + ` is ".": open .: is a directory`},
	} {
		t.Run(name, func(t *testing.T) {
			setEnv(t, c.env)
			got, diags := newSettings(decodeProviderBlock(settingsOf(c.arguments)))
			refused := strings.Join(describe(diags), "\n")
			if c.refusal == "" && !c.want.are(got.policy) || diags.HasError() != (c.refusal != "") || !strings.Contains(refused, c.refusal) {
				t.Fatalf("got %+v and %q, want %+v and %q", got, refused, c.want, c.refusal)
			}
		})
	}
}
