package validation

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestThePolicyComesFromAFileOrFromTheVariableItself(t *testing.T) {
	const policy = `{"enforce": ["a"], "waivers": [{"rule": "a", "stack": "Zürich", "reason": "Why", "expires": "never"}]}`
	folder := t.TempDir()
	t.Chdir(folder)
	file := func(name, content string) string {
		client{t: t}.must(os.WriteFile(name, []byte(content), 0o600))
		return filepath.Join(folder, name)
	}
	for name, c := range map[string]struct{ value, want string }{
		"an absolute path is read":          {file("policy.yaml", policy) + "\r\n", ""},
		"so is a value that starts with {":  {"\n" + policy, ""},
		"a relative path is refused":        {"policy.yaml", `error|Invalid VALIDATION_POLICY|The environment variable VALIDATION_POLICY is "policy.yaml": the path must be absolute`},
		"so is a missing file":              {filepath.Join(folder, "gone.yaml"), "no such file"},
		"so is a folder":                    {folder, "not a regular file"},
		"so is a file over 16 MiB":          {file("large.yaml", policy+strings.Repeat(" ", 16<<20)), "the limit is 16 MiB"},
		"a fault in a file has its line":    {file("wrong.yaml", "\nenforce:"), `wrong.yaml": line 2: enforce is null`},
		"so has one in the value":           {`{"enforce": null}`, "VALIDATION_POLICY holds the policy itself: line 1: enforce is null"},
		"a subject that runs on is doubted": {strings.Replace(policy, `["a"]`, `["a@b c.*"]`, 1), "warning|Ambiguous pattern|In VALIDATION_POLICY"},
		"in a waiver too":                   {strings.Replace(policy, `"rule": "a"`, `"rule": "a@b;!c"`, 1), "warning|Ambiguous pattern|"},
	} {
		setEnv(t, map[string]string{envPolicy: c.value, envStack: "Zu\u0308rich"})
		s, diags := newSettings(settingsOf(nil))
		requireInManual(t, diags)
		got := strings.Join(describe(diags), "")
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) || !diags.HasError() && len(s.policy.Patterns()) != 2 {
			t.Errorf("%s: got %q and %+v", name, got, s.policy.File)
		}
	}
}
