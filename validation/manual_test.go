package validation

// These tests keep the manual's lists whole, and its links in a form that works.

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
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

func inspect(t *testing.T, path string, visit func(ast.Node)) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	client{t: t}.must(err)
	for node := range ast.Preorder(file) {
		visit(node)
	}
}

func literal(node ast.Node) (text string) {
	if lit, ok := node.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		text, _ = strconv.Unquote(lit.Value)
	}
	return text
}

// headlines returns all that the summary of a refusal can be.
func headlines(t *testing.T, summary ast.Expr) (found []string) {
	switch summary := summary.(type) {
	case *ast.BasicLit:
		found = []string{literal(summary)}
	case *ast.Ident:
		found = map[string][]string{"invalidPattern": {invalidPattern}, "summary": {}}[summary.Name]
	case *ast.BinaryExpr:
		lists := append(variables(true), argIgnoreWarnings, argWaiveErrors, argPromoteWarnings)
		for _, name := range map[string][]string{"Invalid ": variables(false), "Only exclusions in ": lists}[literal(summary.X)] {
			found = append(found, literal(summary.X)+name)
		}
	}
	if found == nil {
		t.Errorf("this test cannot tell what the headline %#v reads", summary)
	}
	return found
}

func TestTheManualHasEveryHeadlineAndNote(t *testing.T) {
	texts := []string{errEmptyCollector.Error()}
	for _, path := range files(t, "*.go", "internal/check/*.go") {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		inspect(t, path, func(node ast.Node) {
			call, _ := node.(*ast.CallExpr)
			if call != nil && regexp.MustCompile(`^(errorAt|(check\.)?Refuse)$`).MatchString(types.ExprString(call.Fun)) {
				texts = append(texts, headlines(t, call.Args[1])...)
			}
			if !slices.Contains([]string{"note.go", "message.go"}, filepath.Base(path)) {
				return
			}
			// The fixed words of a note, between the places that are filled in.
			for _, words := range regexp.MustCompile(`%s|"`).Split(literal(node), -1) {
				if words = strings.TrimSpace(words); strings.Count(words, " ") >= 3 || strings.HasPrefix(words, "Validation ") {
					texts = append(texts, words)
				}
			}
		})
	}
	page := guide(t, "errors")
	for _, text := range texts {
		if !strings.Contains(page, text) {
			t.Errorf("the page of errors and notes lacks %q", text)
		}
	}
	if !slices.Contains(texts, "Invalid waiver") || !slices.Contains(texts, "would have dropped this warning") {
		t.Errorf("this test no longer finds the messages in the source: it found only %q", texts)
	}
}

func TestTheManualsTablesHaveEveryVariableAndEveryFieldOfTheReport(t *testing.T) {
	rows := map[string][]string{"environment-variables": slices.Concat(variables(true), variables(false), []string{envReport})}
	for _, field := range slices.Concat(reflect.VisibleFields(reflect.TypeFor[ruleLine]()), reflect.VisibleFields(reflect.TypeFor[patternLine]())) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			rows["report"] = append(rows["report"], name)
		}
	}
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
