package validation

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
)

func TestThePolicyComesFromAFileAFolderOrTheVariableItself(t *testing.T) {
	const policy = `{"enforce": ["a"], "waivers": [{"rule": "a", "stack": "Zürich", "reason": "Why", "expires": "never"}]}`
	folder := t.TempDir()
	t.Chdir(folder)
	file := func(name, content string) string {
		client{t: t}.must(os.MkdirAll(filepath.Dir(name), 0o700))
		client{t: t}.must(os.WriteFile(name, []byte(content), 0o600))
		return filepath.Join(folder, name)
	}
	const refused = "error|Invalid VALIDATION_POLICY|The environment variable VALIDATION_POLICY "
	for name, c := range map[string]struct{ value, want string }{
		"an absolute path is read":         {file("policy.yaml", policy) + "\r\n", ""},
		"so is a folder":                   {filepath.Dir(file("good/policy.yaml", policy)), ""},
		"so is a value that starts with {": {"\n" + policy, ""},
		"a relative path is refused":       {"policy.yaml", refused + `is "policy.yaml": the path must be absolute`},
		"so is a missing file":             {filepath.Join(folder, "gone.yaml"), "no such file"},
		"so is a device":                   {os.DevNull, `null": that is not a regular file`},
		"so is a file over 16 MiB":         {file("large.yaml", policy+strings.Repeat(" ", 16<<20)), "the limit is 16 MiB"},
		"a fault in a file has its line":   {file("wrong.yaml", "\nenforce:"), `wrong.yaml": line 2: enforce is null`},
		"so has the next one":              {file("twice.yaml", "enforce:\nowner: Us"), "[]\n\nline 2: the key"},
		"so has one in the value":          {`{"enforce": null}`, refused + "holds the policy itself: line 1: enforce is null"},
		"one in a folder has its file too": {filepath.Dir(file("bad/a.yaml", "\nenforce:")), `bad": a.yaml, line 2: enforce is null`},
		"a doubt about enforce is a warning": {
			strings.Replace(policy, `["a"]`, `["all"]`, 1), "warning|Ambiguous pattern|In VALIDATION_POLICY, which holds the policy itself: line 1: ",
		},
		"one about a waiver is not": {strings.Replace(policy, `"rule": "a", "stack": "Zürich"`, `"rule": "a@b #2", "stack": ["Zürich", "a, b"]`, 1), ""},
	} {
		setEnv(t, map[string]string{envPolicy: c.value, envStack: "Zu\u0308rich"})
		s, diags := newSetup(settingsOf(nil))
		requireInManual(t, diags)
		got := strings.Join(describe(diags), "")
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q", name, got)
		}
		if patterns := s.stack.Patterns(); !diags.HasError() && len(patterns) != 2 {
			t.Errorf("%s: got the patterns %+v", name, patterns)
		}
	}
}

// The manual states these two as limits.
func TestWhatASettingDoesNotShutOut(t *testing.T) {
	plan := func(typeName string, code cty.Value, arguments map[string]cty.Value) reply {
		cli := client{t, NewServer(), typeName}
		cli.configure("1.15.5", arguments)
		config := configOf(validatorTypes[typeName], with(ruleValue(cty.True, "Stop"), argCode, code))
		return cli.plan(cty.NullVal(config.Type()), config)
	}
	setEnv(t, map[string]string{envIgnore: "a", envEnforce: "db.*"})
	strict := map[string]cty.Value{argErrorsAsWarnings: cty.False, argWarningsAsErrors: cty.True}
	if got := plan("validation_warning", cty.StringVal("a"), strict); got.diags != nil {
		t.Errorf("the variable did not drop a promoted warning: %q", got.errors)
	}
	strict[argIgnoreWarnings] = stringList()
	if got := plan("validation_warning", cty.StringVal("a"), strict); len(got.errors) != 1 {
		t.Errorf("ignore_warnings = [] gave %q", got.errors)
	}
	if got := plan("validation_error", lateText, map[string]cty.Value{argErrorsAsWarnings: cty.True}); len(got.warnings) != 1 {
		t.Errorf("a lenient error with an unknown code gave %q", got.errors)
	}
}

func TestPolicyReachesThePlanAndTheReport(t *testing.T) {
	type arguments = map[string]cty.Value
	file := func(list, more string) string {
		return `{"enforce": ["a"], "` + list + `": [{"rule": "a", "stack": "shop", "reason": "Why", "expires": "2999-01-01"` + more + `}]}`
	}
	block := func(quiet bool) cty.Value { return waivers(with(waiver("a", future), argQuiet, cty.BoolVal(quiet))) }
	// Each result has the plan's errors and warnings, and then the line's outcome, setting and quiet.
	for name, c := range map[string]struct {
		typeName, policy string
		arguments        arguments
		want             string
	}{
		"a block's quiet":            {"validation_error", "", arguments{blockWaiver: block(true)}, "0 0 warning waiver true"},
		"a block that is not quiet":  {"validation_error", "", arguments{blockWaiver: block(false)}, "0 1 warning waiver false"},
		"the file's quiet":           {"validation_error", file("waivers", `, "quiet": true`), nil, "0 0 warning policy_waiver true"},
		"the file's quiet: false":    {"validation_error", file("waivers", `, "quiet": false`), nil, "0 1 warning policy_waiver false"},
		"errors_as_warnings = false": {"validation_error", file("waivers", ""), arguments{argErrorsAsWarnings: cty.False}, "1 0 error  false"},
		"or unknown":                 {"validation_error", file("waivers", ""), arguments{argErrorsAsWarnings: lateBool}, "1 0 error  false"},
		"under which quiet is lost": {
			"validation_warning", file("waivers", `, "quiet": true`), arguments{argErrorsAsWarnings: cty.False}, "0 1 warning policy_waiver false",
		},
		"a baseline of a warning":  {"validation_warning", file("baseline", ""), nil, "0 1 warning policy_baseline false"},
		"a baseline of an error":   {"validation_error", file("baseline", ""), nil, "1 0 error  false"},
		"enforce in this stack":    {"validation_warning", `{"enforce": [{"rule": "a", "stack": "shop"}]}`, nil, "1 0 error policy_enforce false"},
		"enforce in another stack": {"validation_warning", `{"enforce": [{"rule": "a", "stack": "blog"}]}`, nil, "0 1 warning  false"},
		"enforce from a later day": {"validation_warning", `{"enforce": [{"rule": "a", "from": "2999-01-01"}]}`, nil, "0 1 warning  false"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "report.jsonl")
			setEnv(t, map[string]string{envPolicy: c.policy, envStack: "shop", envReport: path})
			cli := client{t, NewServer(), c.typeName}
			cli.configure("1.15.5", c.arguments)
			config := configOf(validatorTypes[c.typeName], with(ruleValue(cty.True, "Stop"), argCode, cty.StringVal("a")))
			plan := cli.plan(cty.NullVal(config.Type()), config)
			var line struct {
				Outcome, Setting string
				Quiet            bool
			}
			cli.must(json.Unmarshal([]byte(cli.readFile(path)), &line))
			if got := fmt.Sprintf("%d %d %s %s %t", len(plan.errors), len(plan.warnings), line.Outcome, line.Setting, line.Quiet); got != c.want {
				t.Fatalf("got %q, want %q", got, c.want)
			}
		})
	}
}
