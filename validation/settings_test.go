package validation

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/policy"

	"github.com/hashicorp/go-cty/cty"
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

func (want inForce) are(stack policy.Stack) bool {
	found := 0
	for role, got := range map[string]policy.Setting{
		envEnforce: stack.Settings[policy.Enforce], envIgnore: stack.Settings[policy.IgnoreWarnings], envWaive: stack.Settings[policy.WaiveErrors],
		envPromoteSome: stack.Settings[policy.PromoteWarnings], envDemote: stack.Settings[policy.ErrorsAsWarnings], envPromote: stack.Settings[policy.WarningsAsErrors],
	} {
		flag, _ := got.(policy.Switch)
		list, _ := got.(policy.List)
		if !flag.On.V && list.Patterns == nil {
			continue
		}
		name := flag.Name + list.Name
		texts, wanted := want[name]
		same := slices.EqualFunc(texts, list.Patterns, func(text string, got policy.Pattern) bool {
			pattern, _ := policy.ParsePattern(text)
			return reflect.DeepEqual(pattern, got)
		})
		if !wanted || !same || name != role && policy.VariableFor(name) != role {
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
		arguments        arguments
		env              env
		want             inForce
		refusal, warning string
	}{
		"nothing set changes nothing": {},
		"blank variables are unset":   {env: env{envIgnore: " ", envPromote: "\t", envEnforce: " , ", envReport: " "}},
		"variables are read as people type them": {
			env:  env{envIgnore: " vpc.* , db.old\r\n", envPromote: " TrUe\r", envDemote: "1", envPromoteSome: "*, !legacy.*"},
			want: inForce{envIgnore: {"vpc.*", "db.old"}, envPromote: nil, envDemote: nil, envPromoteSome: {"*", "!legacy.*"}},
		},
		"an empty item of a variable is skipped": {env: env{envWaive: ",a,, ,b,"}, want: inForce{envWaive: {"a", "b"}}},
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
		"a variable that an argument hides fails nothing": {
			arguments: arguments{argWarningsAsErrors: cty.True},
			env:       env{envPromote: "maybe"}, want: inForce{argWarningsAsErrors: nil},
		},
		"a line end divides patterns as a comma does": {
			env: env{envEnforce: "summary:Old\r\n  a.*\n\nb\n"}, want: inForce{envEnforce: {"summary:Old", "a.*", "b"}},
		},
		"true enforces nothing": {env: env{envEnforce: " TRUE,"}, refusal: "Write * for every rule"},
		"nor does yes":          {env: env{envEnforce: "Yes"}, refusal: "Write * for every rule"},
		"nor does on":           {env: env{envPromoteSome: "on"}, refusal: "Write * for every rule"},
		"a subject that swallows a pattern keeps its meaning, with a warning": {
			env: env{envEnforce: "security.*@prod-* pci.*"}, want: inForce{envEnforce: {"security.*@prod-* pci.*"}},
			warning: `warning|Ambiguous pattern|In VALIDATION_ENFORCE, "security.*@prod-* pci.*" is one pattern`,
		},
		"so it does in an argument": {
			arguments: arguments{argWaiveErrors: stringList("a@b, !c")}, want: inForce{argWaiveErrors: {"a@b, !c"}}, warning: "warning|Ambiguous pattern|In waive_errors",
		},
		"a waiver that misses lets nothing pass, so it is not doubted": {arguments: arguments{blockWaiver: waivers(waiver("a@My Bucket #2", nullText))}},
		"nor does 1":                           {env: env{envEnforce: "1"}, refusal: "write it twice: 1,1"},
		"all promotes nothing":                 {env: env{envPromoteSome: "All\n"}, refusal: envPromoteSome + ` is a list of patterns, so "All"`},
		"nor does a regular expression":        {env: env{envPromoteSome: ".*"}, refusal: "Write * for every rule"},
		"a code that really is all goes twice": {env: env{envEnforce: "all,all", envPromoteSome: "true,b"}, want: inForce{envEnforce: {"all", "all"}, envPromoteSome: {"true", "b"}}},
		"false does what it says":              {env: env{envEnforce: "false", envPromoteSome: "0"}, want: inForce{envEnforce: {"false"}, envPromoteSome: {"0"}}},
		"the word is a code in a list that loosens, and in an argument": {
			arguments: arguments{argPromoteWarnings: stringList("all")}, env: env{envWaive: "true", envIgnore: "all"},
			want: inForce{argPromoteWarnings: {"all"}, envWaive: {"true"}, envIgnore: {"all"}},
		},
		"a bare * after a summary may be its rest": {
			env:     env{envWaive: "summary:Spot instances, *"},
			refusal: "write:\n  summary:Spot instances*\nIf you mean every rule, put the * first:\n  *, summary:Spot instances",
		},
		"however far after it": {env: env{envEnforce: "a, summary:Spot, b\n**"}, refusal: `a bare * comes after "summary:Spot"`},
		"a * leaves no doubt first, or after an exclusion, a code or a wildcard": {
			env: env{envWaive: "*, summary:Other", envEnforce: "!summary:Other, *", envPromoteSome: "a, summary:Other*, *", envIgnore: "summary:Other, summary:*, !*, a*"},
			want: inForce{
				envWaive: {"*", "summary:Other"}, envEnforce: {"!summary:Other", "*"},
				envPromoteSome: {"a", "summary:Other*", "*"}, envIgnore: {"summary:Other", "summary:*", "!*", "a*"},
			},
		},
		"a subject can go on as a summary can": {env: env{envWaive: "a@Basel, *"}, refusal: "write:\n  a@Basel*\n"},
		"even one that ends in a literal star": {env: env{envWaive: `a@s3:\*, *`}, refusal: "Ambiguous pattern"},
		"but not an open or excluded one, and *@* is not bare": {
			env: env{envWaive: "a@b*, !a@c, *", envEnforce: "a@b, *@*"}, want: inForce{envWaive: {"a@b*", "!a@c", "*"}, envEnforce: {"a@b", "*@*"}},
		},
		"an unset shell variable leaves no subject": {env: env{envWaive: "bucket.public@"}, refusal: `holds "bucket.public@"`},
		"nor in an argument":                        {arguments: arguments{argWaiveErrors: stringList("summary:a", "*")}, want: inForce{argWaiveErrors: {"summary:a", "*"}}},
		"where no error is at stake the doubt is a warning": {
			env: env{envIgnore: "summary:a, *"}, want: inForce{envIgnore: {"summary:a", "*"}}, warning: "warning|Ambiguous pattern|",
		},
		"record_codes must be known":   {arguments: arguments{argRecordCodes: lateBool}, refusal: "Invalid record_codes argument"},
		"the full report needs a file": {env: env{envReportAll: "1"}, refusal: "No file for the full report"},
		"unless it is off":             {env: env{envReportAll: "false"}},
		"it is a switch":               {env: env{envReportAll: "all.jsonl", envReport: os.DevNull}, refusal: "Invalid " + envReportAll},
		"a waiver hides no variable": {
			arguments: arguments{blockWaiver: waivers(waiver("a", nullText))}, env: env{envWaive: "b"}, want: inForce{envWaive: {"b"}},
		},
		"a report may be thrown away":      {env: env{envReport: os.DevNull}},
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
			got, diags := newSetup(settingsOf(c.arguments))
			requireInManual(t, diags)
			refused := strings.Join(describe(diags), "\n")
			if c.refusal == "" && !c.want.are(got.stack) || diags.HasError() != (c.refusal != "") ||
				(diags == nil) != (c.refusal+c.warning == "") || !strings.Contains(refused, c.refusal+c.warning) {
				t.Fatalf("got %+v and %q, want %+v and %q", got, refused, c.want, c.refusal)
			}
		})
	}
}

func TestWhichArgumentsHideAVariable(t *testing.T) {
	for name, c := range map[string]struct {
		arguments map[string]cty.Value
		variable  string
		value     string
		want      []string
	}{
		"its own does":                    {map[string]cty.Value{argWaiveErrors: stringList()}, envWaive, "a", []string{argWaiveErrors}},
		"even unknown":                    {map[string]cty.Value{argWarningsAsErrors: lateBool}, envPromote, "false", []string{argWarningsAsErrors}},
		"errors_as_warnings = false does": {map[string]cty.Value{argErrorsAsWarnings: cty.False}, envWaive, "a", []string{argErrorsAsWarnings}},
		"but no other list":               {map[string]cty.Value{argErrorsAsWarnings: cty.False}, envIgnore, "a", nil},
		"nor when it is true":             {map[string]cty.Value{argErrorsAsWarnings: cty.True}, envWaive, "a", nil},
		"both can":                        {map[string]cty.Value{argErrorsAsWarnings: cty.False, argWaiveErrors: stringList()}, envWaive, "a", []string{argWaiveErrors, argErrorsAsWarnings}},
		"a blank list is not set":         {map[string]cty.Value{argWaiveErrors: stringList()}, envWaive, " , ", nil},
		"nor is a blank switch":           {map[string]cty.Value{argWarningsAsErrors: cty.True}, envPromote, " ", nil},
		"a refused one is passed over":    {map[string]cty.Value{argWaiveErrors: stringList()}, envWaive, "summary:a, *", nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(c.variable, c.value)
			s, diags := newSetup(settingsOf(c.arguments))
			var got []string
			for _, hidden := range s.stack.Hidden {
				got = append(got, hidden.Arguments...)
			}
			if diags != nil || !slices.Equal(got, c.want) {
				t.Fatalf("got %q and %q", got, describe(diags))
			}
		})
	}
}

func TestAStacksNameThatIsNotUTF8IsRefused(t *testing.T) {
	t.Setenv(envStack, "caf\xe9")
	_, diags := newSetup(settingsOf(nil))
	if len(diags) != 1 || !diags.HasError() || !strings.Contains(diags[0].Detail, `VALIDATION_STACK is "caf\xe9", which is not UTF-8`) {
		t.Fatalf("got %q", describe(diags))
	}
	requireInManual(t, diags)
}
