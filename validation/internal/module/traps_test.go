package module

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/findings"
)

func at(topic *findings.Topic, file string, line int, variables ...string) []string {
	return []string{fmt.Sprint(*topic, place{file, line}, strings.Join(variables, ", "))}
}

func trapsIn(m *Module) (traps []string) {
	for topic, rows := range m.Findings(nil).Rows {
		for _, row := range rows {
			if topic != findings.Listed {
				traps = append(traps, fmt.Sprint(*topic, " ", row.Source, strings.TrimPrefix(row.Reason, "Uses ")))
			}
		}
	}
	return traps
}

func TestATrapPointsToTheLineToChange(t *testing.T) {
	t.Parallel()
	ignoring := func(what string) string {
		return "resource \"validation_error\" \"x\" {\nlifecycle { ignore_changes = " + what + " }\n}\n"
	}
	inCheck := func(typeName string) string { return "check \"c\" {\ndata \"" + typeName + "\" \"x\" {}\n}\n" }
	const (
		ephemeral = "ephemeral \"validation_error\" \"x\" {}\n"
		local     = "locals { id = ephemeral.validation_error.x.id }\n"
		reference = local + "output \"o\" { value = local.id }\n"
		empty     = "provider \"validation\" {}\n"
		strict    = "provider \"validation\" { warnings_as_errors = true }\n"
		password  = "resource \"validation_error\" \"x\" {\ndetails = var.a\ncode = \"c@${var.b}\"\n}\n"
	)
	unreferenced := at(findings.Unreferenced, "a.tf", 1)
	for name, test := range map[string]struct {
		files files
		want  []string
	}{
		"ignore_changes with a list": {files{"a.tf": ignoring("[code]")}, at(findings.IgnoredChanges, "a.tf", 2)},
		"ignore_changes with all":    {files{"a.tf": ignoring("all")}, at(findings.IgnoredChanges, "a.tf", 2)},
		"an empty one is no trap":    {files{"a.tf": ignoring("[]")}, nil},
		"an override can add one":    {files{"a.tf": ignoring("[]"), "override.tf": ignoring("all")}, at(findings.IgnoredChanges, "override.tf", 2)},
		"but cannot take one away":   {files{"a.tf": ignoring("all"), "override.tf": ignoring("[]")}, at(findings.IgnoredChanges, "a.tf", 2)},
		"ignore_changes in JSON": {
			files{"a.tf.json": `{"resource": {"validation_error": {"x": {"lifecycle": {"ignore_changes": ["code"]}}}}}`}, at(findings.IgnoredChanges, "a.tf.json", 1),
		},
		"one that only Terraform reads": {files{"a.tf": ignoring("all"), "a.tofu": ignoring("[]")}, at(findings.IgnoredChanges, "a.tf", 2)},

		"an error in a check block":  {files{"a.tf": inCheck("validation_error")}, at(findings.InCheck, "a.tf", 2)},
		"a warning there is no trap": {files{"a.tf": inCheck("validation_warning")}, nil},

		"nothing refers to an ephemeral resource": {files{"a.tf": ephemeral}, unreferenced},
		"only depends_on does":                    {files{"a.tf": ephemeral + `output "o" { depends_on = [ephemeral.validation_error.x] }`}, unreferenced},
		"only depends_on in JSON does": {
			files{"a.tf": ephemeral, "b.tf.json": `{"output": {"o": {"depends_on": ["ephemeral.validation_error.x"]}}}`}, unreferenced,
		},
		"only another module does":                 {files{"a.tf": ephemeral + call("./b"), "b/b.tf": reference}, unreferenced},
		"only a file for Terraform does":           {files{"a.tf": ephemeral, "b.tf": reference, "b.tofu": ""}, unreferenced},
		"only a local that is replaced does":       {files{"a.tf": ephemeral + reference, "override.tf": "locals { id = 1 }"}, unreferenced},
		"only a local that nothing uses does":      {files{"a.tf": ephemeral + local + "locals { a = [local.id, local.a] }"}, unreferenced},
		"a chain of locals that is used is enough": {files{"a.tf": ephemeral + local + "locals { a = local.id }\noutput \"o\" { value = local.a }"}, nil},
		"a file for OpenTofu is enough":            {files{"a.tf": ephemeral, "b.tofu": reference}, nil},
		"so is a nested block":                     {files{"a.tf": ephemeral + "check \"c\" {\nassert { condition = ephemeral.validation_error.x[0].id }\n}"}, nil},
		"so is one in JSON": {
			files{"a.tf": ephemeral, "b.tf.json": `{"check": {"c": {"assert": [{"condition": "${ephemeral.validation_error.x.id != 0}"}]}}}`}, nil,
		},

		"an empty provider block":                  {files{"a.tf": empty}, at(findings.ProviderBlock, "a.tf", 1)},
		"one in JSON":                              {files{"a.tf.json": `{"provider": {"validation": {"//": "A comment"}}}`}, at(findings.ProviderBlock, "a.tf.json", 1)},
		"one that only an override has":            {files{"a.tf": "", "override.tf": empty}, at(findings.ProviderBlock, "override.tf", 1)},
		"a root may have one with a setting":       {files{"a.tf": strict}, nil},
		"or with a waiver":                         {files{"a.tf": "provider \"validation\" {\nwaiver {}\n}"}, nil},
		"or with a setting from an override":       {files{"a.tf": empty, "override.tf": strict}, nil},
		"a child may not":                          {files{"a.tf": call("./b"), "b/b.tf": strict}, at(findings.ProviderBlock, "b/b.tf", 1)},
		"unless it has an alias":                   {files{"a.tf": call("./b"), "b/b.tf": `provider "validation" { alias = "x" }`}, nil},
		"another provider's block is none of ours": {files{"a.tf": `provider "aws" {}`}, nil},

		"the text 1 makes a variable sensitive": {files{"a.tf": password + `variable "a" { sensitive = "1" }`}, at(findings.Secret, "a.tf", 2, "var.a")},
		"secrets in the details and the code": {
			files{"a.tf": password, "b.tf.json": `{"variable": {"a": {"sensitive": true}, "b": {"ephemeral": "true"}}}`}, at(findings.Secret, "a.tf", 2, "var.a", "var.b"),
		},
		"an override makes a secret": {
			files{"a.tf": password + `variable "b" {}`, "override.tf": `variable "b" { sensitive = true }`}, at(findings.Secret, "a.tf", 3, "var.b"),
		},
		"a parent passes a secret to its child": {
			files{"a.tf": "variable \"s\" { sensitive = true }\nmodule \"m\" {\nsource = \"./b\"\na = var.s\nb = 1\n}", "b/b.tf": password},
			at(findings.Secret, "b/b.tf", 2, "var.a"),
		},
		"a secret in a list becomes a key of the child's set": {files{
			"a.tf":   "variable \"s\" { sensitive = true }\nmodule \"m\" {\nsource = \"./b\"\na = [var.s]\n}",
			"b/b.tf": "variable \"a\" { type = set(string) }\ndata \"validation_error\" \"x\" {\nfor_each = var.a\nsummary = each.key\n}",
		}, at(findings.Secret, "b/b.tf", 4, "var.a")},
		"a parent's variable of the same name is another": {files{"a.tf": `variable "a" { sensitive = true }` + "\n" + call("./b"), "b/b.tf": password}, nil},
		"each has the elements of for_each": {
			files{"a.tf": "data \"validation_error\" \"x\" {\nfor_each = { a = var.s }\nsummary = each.key\ndetails = each.value\n}\nvariable \"s\" { sensitive = true }"},
			at(findings.Secret, "a.tf", 4, "var.s"),
		},
		"an iterator can have another name": {files{"a.tf.json": `{"variable": {"s": {"sensitive": true}}, "resource": {"validation_rules": {"x": {
			"dynamic": {"error": {"for_each": {"a": {"ok": "A", "bad": "${var.s}"}}, "iterator": "it", "content": {"summary": "${it.value.ok}",
			"details": "${it.value.bad}"}}}}}}}`}, at(findings.Secret, "a.tf.json", 3, "var.s")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			requireEqual(t, trapsIn(test.files.read(t)), test.want)
		})
	}
}
