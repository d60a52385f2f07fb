package validation

// These tests keep the manual's lists whole, and its links in a form that works.

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const guides = "../website/docs/guides/"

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
	return strings.ReplaceAll(client{t: t}.readFile(guides+name+".html.markdown"), "\n", " ")
}

// variables lists the environment's switches, or its lists of patterns.
func variables(lists bool) []string {
	names := []string{map[bool]string{true: envEnforce, false: envReportAll}[lists]}
	for _, o := range options {
		if o.isList == lists {
			names = append(names, o.variable())
		}
	}
	return names
}

func TestTheManualsTablesHaveEveryVariable(t *testing.T) {
	rows := map[string][]string{"environment-variables": slices.Concat(variables(true), variables(false), []string{envReport})}
	for page, names := range rows {
		for _, name := range names {
			if !regexp.MustCompile("\\| \\| (`\\w+`, )?`" + name + "`").MatchString(guide(t, page)) {
				t.Errorf("%s has no row for %s", page, name)
			}
		}
	}
}

// OpenTofu's registry follows only two forms of link: the name of a page in the same
// folder, and a path below /docs/providers. It has no such path for the overview, and no
// page for an ephemeral resource. So every link leads to a guide, in one of those forms.
func TestLinksHaveAFormThatTheRegistriesFollowAndResolve(t *testing.T) {
	fromAGuide := regexp.MustCompile(`^([a-z-]+)\.html\.markdown$`)
	fromElsewhere := regexp.MustCompile(`^/docs/providers/validation/guides/([a-z-]+)\.html$`)
	anchors := strings.NewReplacer(" ", "-", "'", "", ",", "", ".", "")
	readme := client{t: t}.readFile("../README.md")
	for _, path := range files(t, "../README.md", "../website/docs/*.markdown", "../website/docs/*/*.markdown") {
		form := fromElsewhere
		if strings.HasPrefix(path, guides) {
			form = fromAGuide
			if !strings.Contains(readme, "]("+strings.TrimPrefix(path, "../")+")") {
				t.Errorf("the README does not list %s", path)
			}
		}
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(client{t: t}.readFile(path), -1) {
			target := path
			switch page := form.FindStringSubmatch(link[1]); {
			case link[1] == "":
			case path == "../README.md":
				target = "../" + link[1]
			case page == nil:
				t.Errorf("%s: %s must have the form %s", path, link[1], form)
				continue
			default:
				target = guides + page[1] + ".html.markdown"
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if link[2] != "" && !strings.Contains(strings.ToLower(anchors.Replace(client{t: t}.readFile(target))), "#-"+link[2]+"\n") {
				t.Errorf("%s: %s has no heading %s", path, target, link[2])
			}
		}
	}
}
