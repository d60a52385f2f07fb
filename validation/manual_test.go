package validation

// These tests keep the manual's lists whole, and its links alive.

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

const guides = "../website/docs/guides/"

// packageFolder lets a test that has changed its working directory find the manual.
var packageFolder, _ = os.Getwd()

func files(t *testing.T, patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		found, err := filepath.Glob(pattern)
		if err != nil || found == nil {
			t.Fatalf("no file matches %s: %v", pattern, err)
		}
		paths = append(paths, found...)
	}
	return paths
}

// guide returns a page with its lines joined.
func guide(t *testing.T, name string) string {
	return strings.ReplaceAll(client{t: t}.readFile(filepath.Join(packageFolder, guides, name+".html.markdown")), "\n", " ")
}

// requireInManual asserts that the page of messages has each headline, apart from the setting that it names.
func requireInManual(t *testing.T, diags diag.Diagnostics) {
	t.Helper()
	named := regexp.MustCompile(`(Only exclusions in) .*|(Invalid VALIDATION_)(REPORT_ALL|\w+_AS_\w+)`)
	for _, d := range diags {
		if !strings.Contains(guide(t, "messages"), "**"+named.ReplaceAllString(d.Summary, "$1$2")) {
			t.Errorf("the page of messages lacks %q", d.Summary)
		}
	}
}

func TestTheManualHasEveryVariable(t *testing.T) {
	t.Parallel()
	names := []string{envEnforce, envPolicy, envStack, envReport, envReportAll}
	for _, o := range options {
		names = append(names, o.variable())
	}
	for _, name := range names {
		if !strings.Contains(guide(t, "settings"), "`"+name+"`") {
			t.Errorf("the page on settings lacks %s", name)
		}
	}
}

func TestLinksResolveInTheRepository(t *testing.T) {
	t.Parallel()
	read := client{t: t}.readFile
	// "make address" turns some links into this form.
	onGitHub := regexp.MustCompile(`^https://github.com/[\w-]+/terraform-provider-validation/blob/main/`)
	anchors := strings.NewReplacer(" ", "-", "'", "", ",", "", ".", "", "/", "", "=", "")
	for _, path := range files(t, "../README.md", "../.github/*.md", "../website/docs/*.markdown", "../website/docs/*/*.markdown") {
		for _, list := range []string{"../README.md", "../website/docs/index.html.markdown"} {
			if strings.HasPrefix(path, guides) && !strings.Contains(read(list), "guides/"+filepath.Base(path)+")") {
				t.Errorf("%s does not list %s", list, path)
			}
		}
		for _, link := range regexp.MustCompile(`\]\(([^)#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(read(path), -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(link[1], filepath.Base(path)))
			if onGitHub.MatchString(link[1]) {
				target = onGitHub.ReplaceAllString(link[1], "../")
			}
			if _, err := os.Stat(target); err != nil || strings.HasPrefix(link[1], "/") {
				t.Errorf("%s: %s is dead: %v", path, link[1], err)
			} else if strings.HasPrefix(path, "../website") && !strings.HasPrefix(target, "../website") {
				t.Errorf("%s: %s would have no target on a registry, which shows only the manual", path, link[1])
			} else if link[2] != "" && !strings.Contains(strings.ToLower(anchors.Replace(read(target))), "#-"+link[2]+"\n") {
				t.Errorf("%s: %s has no heading %s", path, target, link[2])
			}
		}
	}
}

func TestTheWorkflowsUseTheNewestPatchOfTheModulesGo(t *testing.T) {
	t.Parallel()
	read := client{t: t}.readFile
	want := "go-version: " + regexp.MustCompile(`\ngo (\d+\.\d+)`).FindStringSubmatch(read("../go.mod"))[1] + ".x check-latest: true"
	for _, path := range files(t, "../.github/workflows/*.yml") {
		words := strings.Join(strings.Fields(read(path)), " ")
		if strings.Count(words, "actions/setup-go") != strings.Count(words, want) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
}
