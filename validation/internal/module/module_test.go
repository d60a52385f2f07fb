package module

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terraform-provider-validation/validation"
	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/rule"

	"github.com/google/go-cmp/cmp"
)

// files maps each path to its content, or to "-> TARGET" for a link.
type files map[string]string

func (f files) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if target, isLink := strings.CutPrefix(content, "-> "); err == nil && isLink {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(content), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (f files) read(t *testing.T) *Module {
	t.Helper()
	m, err := Read(f.write(t))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func requireEqual[T []string | string](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// single is a validation_error of four lines, whose name, code and summary are the same.
func single(name string) string {
	return fmt.Sprintf("resource \"validation_error\" %[1]q {\ncode = %[1]q\nsummary = %[1]q\n}\n", name)
}

func call(source string) string { return fmt.Sprintf("module \"m\" { source = %q }\n", source) }

func TestEveryTypeOfTheProviderIsKnown(t *testing.T) {
	t.Parallel()
	requireEqual(t, slices.Sorted(maps.Keys(rule.Types)), slices.Sorted(maps.Keys(validation.Provider().ResourcesMap)))
}

func TestEachRuleIsListedOnce(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		files files
		want  []string
	}{
		"every type and form has rules": {files{"main.tf": `resource "validation_rules" "x" {
			  warning { code = "a" }
			  error { code = "b" }
			}
			data "validation_errors" "x" {
			  error { code = "c" }
			}
			ephemeral "validation_warnings" "x" {
			  dynamic "warning" {
			    content { code = "d@${warning.key}" }
			  }
			}
			check "x" {
			  data "validation_warning" "x" { code = "e" }
			}
			resource "validation_error" "x" {}`,
		}, []string{"a warning main.tf:2", "b error main.tf:3", "c error main.tf:6", "d@${warning.key} warning main.tf:9", "e warning main.tf:14", " error main.tf:16"}},
		"so has each in JSON": {files{"main.tf.json": `{"//": "A comment", "resource": {"validation_rules": {"x": {"warning": [
			{"code": "a"},
			{"code": "b"}],
			"dynamic": {"error": {"for_each": "${var.x}", "content": {"code": "c"}}}}}},
			"check": {"x": {"data": {"validation_warning": {"x": {"code": "d"}}}}},
			"variable": {"x": {"description": "Write ${ here", "default": ["${"]}}}`,
		}, []string{"a warning main.tf.json:2", "b warning main.tf.json:3", "c error main.tf.json:4", "d warning main.tf.json:5"}},
		"other types, comments and texts have none": {files{"main.tf": `resource "validation_other" "x" { code = "a" }
			resource "aws_thing" "validation_error" {
			  error { code = "b" }
			}
			resource {}
			# resource "validation_error" "x" {}
			output "x" { value = "resource \"validation_error\" \"x\" {}" }`,
		}, nil},
		"all four kinds of file count": {
			files{"a.tf": single("a"), "b.tofu": single("b"), "c.tofu.json": `{"data": {"validation_error": {"c": {"code": "c"}}}}`, "d.tf.json": "{}"},
			[]string{"a error a.tf:1", "b error b.tofu:1", "c error c.tofu.json:1"},
		},
		"an editor's files and hidden files do not": {files{
			"main.tf": single("a"), "main.tf~": single("a"), "#main.tf#": "{", ".#main.tf": "-> gone", ".old.tf": "{", "main.tf.bak": "{",
			"x.tfvars": "{", "x.json": "{", "folder.tf/main.tf": single("b"), "uncalled/main.tf": single("c"),
		}, []string{"a error main.tf:1"}},
		"a file and its twin for OpenTofu share a rule": {
			files{"main.tf": single("a") + single("b"), "main.tofu": single("a") + single("c")},
			[]string{"a error main.tofu:1", "b error main.tf:5", "c error main.tofu:5"},
		},
		"two rules that read alike are two": {
			files{"a.tf": single("a"), "b.tf": strings.Replace(single("a"), "resource", "data", 1), "c.tofu": ""},
			[]string{"a error a.tf:1", "a error b.tf:1"},
		},
		"a child counts once, however it is reached": {files{
			"main.tf": call("./a") + call("./a/") + call(`.\a`) + call("./link") + call("./b/../a"), "link": "-> a", "a/main.tf": single("a"),
		}, []string{"a error a/main.tf:1"}},
		"a cycle ends": {
			files{"main.tf": call("./a") + call("./") + single("r"), "a/main.tf": call("../") + call("./self") + single("a"), "a/self": "-> ."},
			[]string{"a error a/main.tf:3", "r error main.tf:3"},
		},
		"a linked child finds its own children from where it really is": {
			files{"main.tf": call("./link"), "link": "-> lib/a", "lib/a/main.tf": call("../b"), "lib/b/main.tf": single("b")},
			[]string{"b error lib/b/main.tf:1"},
		},
		"a remote module is not read": {
			files{"main.tf": call("a/b/c") + call("git::https://example.com/a.git?ref=${var.ref}"), "a/b/c/main.tf": single("a")}, nil,
		},
		"an override replaces arguments, and the later one wins": {files{
			"main.tf": single("a"), "a_override.tf": `resource "validation_error" "a" { code = "b" }`,
			"override.tf.json": `{"resource": {"validation_error": {"a": {"code": "c"}}}}`,
		}, []string{"c error main.tf:1"}},
		"an override replaces the blocks of one kind": {files{
			"main.tf":     "resource \"validation_rules\" \"x\" {\nwarning { code = \"a\" }\ndynamic \"error\" {\ncontent { code = \"b\" }\n}\n}",
			"override.tf": "resource \"validation_rules\" \"x\" {\nerror { code = \"c\" }\n}",
		}, []string{"a warning main.tf:2", "c error override.tf:2"}},
		"an override of a file for OpenTofu is no rule of its own": {
			files{"main.tofu": single("a"), "override.tf": `resource "validation_error" "a" { code = "b" }`}, []string{"b error main.tofu:1"},
		},
		"only OpenTofu merges the override of an ephemeral resource": {
			files{"main.tf": `ephemeral "validation_error" "a" { code = "a" }`, "override.tf": `ephemeral "validation_error" "a" { code = "b" }`},
			[]string{"a error main.tf:1", "b error main.tf:1"},
		},
		"an override reaches a data source in a check block": {files{
			"main.tf": "check \"c\" {\ndata \"validation_warning\" \"a\" { code = \"a\" }\n}", "override.tf": `data "validation_warning" "a" { code = "b" }`,
		}, []string{"b warning main.tf:2"}},
		"an escape block holds rules and arguments": {files{
			"a.tf":      "resource \"validation_rules\" \"a\" {\n_ {\nerror { code = \"a\" }\n}\n}\ndata \"validation_error\" \"b\" {\n_ { code = \"b\" }\n}",
			"b.tf.json": `{"resource": {"validation_rules": {"c": {"_": {"warning": {"code": "c"}}}}}}`,
		}, []string{"a error a.tf:3", "b error a.tf:6", "c warning b.tf.json:1"}},
		"a child may have no file": {files{"main.tf": call("./a") + single("r"), "a/README.md": ""}, []string{"r error main.tf:2"}},
		"deprecated is no template in JSON": {
			files{"a.tf": single("a"), "b.tf.json": `{"variable": {"v": {"deprecated": "${"}}, "output": {"o": {"deprecated": "${"}}}`},
			[]string{"a error a.tf:1"},
		},
		"a source may be a constant": {files{
			"main.tf":    `locals { base = "./lib" }` + "\n" + call("${local.base}/a") + call("%{ if true }./b%{ endif }"),
			"lib/a/a.tf": single("a"), "b/b.tf": single("b"),
		}, []string{"a error lib/a/a.tf:1", "b error b/b.tf:1"}},
		"an override replaces a source": {
			files{"main.tf": call("./gone"), "override.tf": call("./a"), "a/main.tf": single("a")}, []string{"a error a/main.tf:1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got []string
			for _, r := range test.files.read(t).rules {
				got = append(got, fmt.Sprint(r.Code, " ", r.Severity, " ", r.place))
			}
			requireEqual(t, got, test.want)
		})
	}
}

func TestATextIsShownAsItIsWrittenInEverySyntax(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ native, json, want string }{
		"quotes go":                        {`"Plain"`, `"Plain"`, "Plain"},
		"so do the escapes that they need": {`"A \"b\" \\ \u00e9"`, `"A \"b\" \\ \u00e9"`, `A "b" \ é`},
		"an expression keeps its own":      {`"${join("\n", var.a)} $${b}"`, `"${join(\"\\n\", var.a)} $${b}"`, `${join("\n", var.a)} $${b}`},
		"a directive stays":                {`"%{if var.a}\"b\"%{endif}"`, `"%{if var.a}\"b\"%{endif}"`, `%{if var.a}"b"%{endif}`},
		"a heredoc loses its markers":      {"<<EOT\nA \"b\"\n${var.c}\nEOT", `"A \"b\"\n${var.c}\n"`, `A "b" ${var.c}`},
		"and its indentation":              {"<<-EOT\n    A\n      b\n    EOT", `"A\n  b\n"`, "A b"},
		"an empty heredoc is empty":        {"<<EOT\nEOT", `""`, ""},
		"a bare expression stands in ${ }": {"local.text # Why", `"${local.text}"`, "${local.text}"},
		"parentheses go":                   {"(\n\"A\"\n)", `"A"`, "A"},
		"a call is put on one line":        {"format(\"%s\",\n  var.a)", `"${format(\"%s\", var.a)}"`, `${format("%s", var.a)}`},
		"a number is a text":               {"404", "404", "404"},
		"null is none":                     {"null", "null", ""},
	} {
		native := "resource \"validation_error\" \"x\" {\nsummary = " + test.native + "\n}\n"
		json := `{"resource": {"validation_error": {"x": {"summary": ` + test.json + "}}}}\n"
		onWindows := func(content string) string { return "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n") }
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got []string
			for _, r := range (files{"a.tf": native, "b.tf": onWindows(native), "c.tf.json": json, "d.tf.json": onWindows(json)}).read(t).rules {
				got = append(got, r.Summary)
			}
			requireEqual(t, got, slices.Repeat([]string{test.want}, 4))
		})
	}
}

func TestAConstantCountsAsItsValue(t *testing.T) {
	t.Parallel()
	locals := `locals {
		prefix = "pool"
		code   = "${local.prefix}.quota"
		table  = { sizes = [1, 2], dollar = "$${a}" }
		called = upper("a")
		input  = var.a
		cycle  = local.cycle
		text0  = "ha"
		list0  = [1]
		` + chain(100, `textN = "${local.textP}${local.textP}"`, "listN = [local.listP, local.listP]") + "}\n"
	loops := strings.Repeat("[for x in [1, 2, 3, 4] : ", 16) + "x" + strings.Repeat("][0]", 16)
	for name, test := range map[string]struct{ written, want string }{
		"a local":                              {`"${local.prefix}.quota@${each.key}"`, "pool.quota@${each.key}"},
		"a local that is made of another":      {"local.code", "pool.quota"},
		"an index, a sum and a conditional":    {`"${local.table.sizes[1] + 1} ${true ? "a" : "b"}"`, "3 a"},
		"a directive":                          {`"%{for s in local.table.sizes}${s};%{endfor}"`, "1;2;"},
		"a template within a template":         {`"a${"${local.prefix}${var.b}"}"`, "apool${var.b}"},
		"a value that only looks computed":     {"local.table.dollar", "$${a}"},
		"a function is not constant":           {"local.called", "${local.called}"},
		"nor is a variable":                    {"local.input", "${local.input}"},
		"nor a local that is missing":          {"local.gone", "${local.gone}"},
		"nor a cycle":                          {"local.cycle", "${local.cycle}"},
		"a collection is no text":              {"local.table", "${local.table}"},
		"a huge text is not worked out":        {"local.text100", "${local.text100}"},
		"nor is a huge list":                   {"local.list100 == []", "${local.list100 == []}"},
		"nor are many loops within each other": {loops, "${" + loops + "}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source := fmt.Sprintf("data \"validation_error\" \"x\" {\ncode = %s\nsummary = %[1]s\n}", test.written)
			r := files{"main.tf": locals + source}.read(t).rules[0]
			requireEqual(t, []string{r.Code, r.Summary}, []string{test.want, test.want})
		})
	}
}

// chain repeats some lines, in which N counts from 1 and P is the number before it.
func chain(length int, lines ...string) string {
	var all strings.Builder
	for i := range length {
		numbers := strings.NewReplacer("N", fmt.Sprint(i+1), "P", fmt.Sprint(i))
		all.WriteString(numbers.Replace(strings.Join(lines, "\n")) + "\n")
	}
	return all.String()
}

func TestASourceIsReadOrUnreadOrFromElsewhere(t *testing.T) {
	t.Parallel()
	child := files{"main.tf": single("a"), "a.zip": ""}.write(t)
	const (
		read      = "The module has 1 rule and 0 traps."
		unread    = "The module has 0 rules and 0 traps. unread"
		elsewhere = "The module has 0 rules and 0 traps.\nNot read: 1 call of modules from elsewhere, such as a registry."
	)
	for source, want := range map[string]string{
		child: read, child + "/a.zip": unread, "file://" + child: unread,
		"./${var.a}": unread, "${var.a}/db": unread, ".${var.a}": unread, "/srv/${var.a}": unread, "%{ if var.a }./a%{ endif }": unread,
		"a/b/c": elsewhere, "a/b/${var.c}": elsewhere, "git::https://example.com/a.git?ref=${var.ref}": elsewhere,
	} {
		// Both CLIs read this module, and its call still counts once.
		list := files{"main.tf": call(source), "x.tofu": ""}.read(t).Findings(nil)
		if got := list.Summary + strings.Repeat(" unread", len(list.Rows[findings.Unread])); got != want {
			t.Errorf("%s gave %q", source, got)
		}
	}
}

func TestWhatCannotBeReadIsAnErrorThatNamesItsPlace(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		files files
		want  string
	}{
		"the folder has no file":       {files{"README.md": ""}, "cannot read the module DIR: the folder has no .tf or .tofu file"},
		"a child is missing":           {files{"main.tf": "\n" + call("./a")}, "main.tf:2: cannot read the module ./a: no such file or directory"},
		"a link leads nowhere":         {files{"main.tf": "-> gone"}, "cannot read main.tf: no such file or directory"},
		"a child does not parse":       {files{"main.tf": call("./a"), "a/b.tf": "\nlocals {"}, "a/b.tf:2: Unclosed configuration block"},
		"nor a file that has a twin":   {files{"main.tf": "locals {", "main.tofu": ""}, "main.tf:1: Unclosed configuration block"},
		"nor JSON":                     {files{"a.tf.json": "{\n\"locals\": {},\n}"}, "a.tf.json:2: Trailing comma in object"},
		"nor a template in JSON":       {files{"a.tf.json": "{\"locals\": {\n\"a\": \"${b\"}}"}, "a.tf.json:2: Unclosed template interpolation sequence"},
		"a block in JSON is no object": {files{"a.tf.json": `{"resource": {"validation_rules": {"x": {"error": [1]}}}}`}, "a.tf.json:1: Incorrect JSON value type"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := test.files.write(t)
			_, err := Read(dir)
			// What follows the first sentence is the parser's advice.
			got, _, _ := strings.Cut(strings.ReplaceAll(fmt.Sprint(err), dir, "DIR"), ". ")
			requireEqual(t, got, test.want)
		})
	}
}
