package policyfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFolderIsEveryPolicyFileInItAndBelowIt(t *testing.T) {
	t.Parallel()
	folder := folderOf(t, map[string]string{
		"a.yaml": "enforce: [a]", "B.YML": "enforce: [b]", "team/deep/c.Json": `{"enforce": ["c"]}`, "d.yaml/d.yml": "enforce: [d]",
		"README.md": "# Policy", "a.yaml.orig": "[", ".draft.yaml": "[", ".git/config.json": "[",
	})
	loaded := load(t, folder)
	if got := describe(loaded, ""); got != "b; a; d; c" {
		t.Errorf("got %s", got)
	}
	got := strings.ReplaceAll(strings.Join(loaded.PassedOver, " "), folder+string(filepath.Separator), "")
	if got != ".draft.yaml .git README.md a.yaml.orig" {
		t.Errorf("passed over %s", got)
	}
}

func TestLinksAreFollowedAsInAKubernetesMountButNotInACircle(t *testing.T) {
	folder := folderOf(t, map[string]string{"..2027_01_04/a.yaml": "enforce: [a]", "..2027_01_04/teams/b.yaml": "enforce: [b]"})
	for name, target := range map[string]string{"..data": "..2027_01_04", "a.yaml": "..data/a.yaml", "teams": "..data/teams", "up": folder} {
		must(t, os.Symlink(target, filepath.Join(folder, name)))
	}
	t.Chdir(folder)
	for _, path := range []string{folder, "."} {
		if got := describe(load(t, path), ""); got != "a; b" {
			t.Errorf("%s gave %s", path, got)
		}
	}
}

func TestAFolderThatMayLackPartOfThePolicyIsRefused(t *testing.T) {
	t.Parallel()
	linking := func(name, target string) string {
		folder := folderOf(t, map[string]string{"a.yaml": "enforce: [a]"})
		must(t, os.Symlink(target, filepath.Join(folder, name)))
		return folder
	}
	many, half := linking("0.yaml", "a.yaml"), "enforce: [a]"+strings.Repeat(" ", 8<<20)
	for i := 1; i < maxFiles; i++ {
		must(t, os.Link(filepath.Join(many, "a.yaml"), filepath.Join(many, fmt.Sprint(i, ".yaml"))))
	}
	for name, c := range map[string]struct{ folder, want string }{
		"it is empty":               {t.TempDir(), "the folder has no file that ends in .yaml, .yml or .json"},
		"it has only other files":   {folderOf(t, map[string]string{"a.txt": clean, ".a.yaml": clean}), "the folder has no file"},
		"a link is broken":          {linking("b.yaml", "gone"), "this is a broken link"},
		"even one to a folder":      {linking("teams", "gone"), "this is a broken link"},
		"a file is a device":        {linking("b.yaml", os.DevNull), "not a regular file"},
		"a file is empty":           {folderOf(t, map[string]string{"a.yaml": clean, "new.yaml": ""}), "delete it"},
		"a file has only exclusion": {folderOf(t, map[string]string{"a.yaml": clean, "b.yaml": `enforce: ["!a"]`}), "acts only in its own file"},
		"it has too many files":     {many, "the limit is 10,000 files"},
		"it has too many bytes":     {folderOf(t, map[string]string{"a.yaml": half, "b.yaml": half}), "the limit is 16 MiB in all"},
	} {
		loaded := load(t, c.folder)
		if got := problems(loaded, Fault); !strings.Contains(got, c.want) || len(loaded.Problems) != 1 || loaded.Policy.Items != nil {
			t.Errorf("%s: got %q and %d items", name, got, len(loaded.Policy.Items))
		}
	}
}

func TestTwoDotsAfterALinkLeadWhereTheSystemSays(t *testing.T) {
	t.Parallel()
	folder := folderOf(t, map[string]string{"real/work/x": "", "real/policy/a.yaml": "enforce: [real]", "policy/a.yaml": "enforce: [other]"})
	must(t, os.Symlink("real/work", filepath.Join(folder, "link")))
	for _, path := range []string{"/link/../policy", "/link/../policy/", "/link/../policy/a.yaml", "/link/../work/../policy"} {
		if got := describe(load(t, folder+path), ""); got != "real" {
			t.Errorf("%s gave %s", path, got)
		}
	}
	if loaded := load(t, folder+"/real/policy"); !loaded.WouldRead(folder+"/link/../policy/b.yaml") || loaded.WouldRead(folder+"/policy/b.yaml") {
		t.Error("a new file is expected in the wrong folder")
	}
}
