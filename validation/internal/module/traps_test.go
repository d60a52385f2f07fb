package module

import (
	"fmt"
	"strings"
	"testing"
)

func trapsIn(m Module) (traps []Trap) {
	for _, r := range m.Rules {
		traps = append(traps, r.Traps...)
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
		reference = "locals { id = ephemeral.validation_error.x.id }\n"
		password  = "resource \"validation_error\" \"x\" {\ndetails = var.a\ncode = \"c@${var.b}\"\n}\n"
	)
	at := func(kind TrapKind, file string, line int, variables ...string) []Trap {
		return []Trap{{kind, Place{file, line}, variables}}
	}
	unreferenced := at(Unreferenced, "a.tf", 1)
	for name, test := range map[string]struct {
		files files
		want  []Trap
	}{
		"ignore_changes with a list": {files{"a.tf": ignoring("[code]")}, at(IgnoredChanges, "a.tf", 2)},
		"ignore_changes with all":    {files{"a.tf": ignoring("all")}, at(IgnoredChanges, "a.tf", 2)},
		"an empty one is no trap":    {files{"a.tf": ignoring("[]")}, nil},
		"an override can add one":    {files{"a.tf": ignoring("[]"), "override.tf": ignoring("all")}, at(IgnoredChanges, "override.tf", 2)},
		"but cannot take one away":   {files{"a.tf": ignoring("all"), "override.tf": ignoring("[]")}, at(IgnoredChanges, "a.tf", 2)},
		"ignore_changes in JSON": {
			files{"a.tf.json": `{"resource": {"validation_error": {"x": {"lifecycle": {"ignore_changes": ["code"]}}}}}`}, at(IgnoredChanges, "a.tf.json", 1),
		},
		"one that only Terraform reads": {files{"a.tf": ignoring("all"), "a.tofu": ignoring("[]")}, at(IgnoredChanges, "a.tf", 2)},

		"an error in a check block":  {files{"a.tf": inCheck("validation_error")}, at(InCheck, "a.tf", 2)},
		"a warning there is no trap": {files{"a.tf": inCheck("validation_warning")}, nil},

		"nothing refers to an ephemeral resource": {files{"a.tf": ephemeral}, unreferenced},
		"only depends_on does":                    {files{"a.tf": ephemeral + `output "o" { depends_on = [ephemeral.validation_error.x] }`}, unreferenced},
		"only depends_on in JSON does": {
			files{"a.tf": ephemeral, "b.tf.json": `{"output": {"o": {"depends_on": ["ephemeral.validation_error.x"]}}}`}, unreferenced,
		},
		"only another module does":           {files{"a.tf": ephemeral + call("./b"), "b/b.tf": reference}, unreferenced},
		"only a file for Terraform does":     {files{"a.tf": ephemeral, "b.tf": reference, "b.tofu": ""}, unreferenced},
		"only a local that is replaced does": {files{"a.tf": ephemeral + reference, "override.tf": "locals { id = 1 }"}, unreferenced},
		"a file for OpenTofu is enough":      {files{"a.tf": ephemeral, "b.tofu": reference}, nil},
		"so is a nested block":               {files{"a.tf": ephemeral + "check \"c\" {\nassert { condition = ephemeral.validation_error.x[0].id }\n}"}, nil},
		"so is one in JSON": {
			files{"a.tf": ephemeral, "b.tf.json": `{"check": {"c": {"assert": [{"condition": "${ephemeral.validation_error.x.id != 0}"}]}}}`}, nil,
		},

		"secrets in the details and the code": {
			files{"a.tf": password, "b.tf.json": `{"variable": {"a": {"sensitive": true}, "b": {"ephemeral": "true"}}}`}, at(Secret, "a.tf", 2, "var.a", "var.b"),
		},
		"an override makes a secret": {
			files{"a.tf": password + `variable "b" {}`, "override.tf": `variable "b" { sensitive = true }`}, at(Secret, "a.tf", 3, "var.b"),
		},
		"a parent passes a secret to its child": {
			files{"a.tf": "variable \"s\" { sensitive = true }\nmodule \"m\" {\nsource = \"./b\"\na = var.s\nb = 1\n}", "b/b.tf": password},
			at(Secret, "b/b.tf", 2, "var.a"),
		},
		"a secret in a list becomes a key of the child's set": {files{
			"a.tf":   "variable \"s\" { sensitive = true }\nmodule \"m\" {\nsource = \"./b\"\na = [var.s]\n}",
			"b/b.tf": "variable \"a\" { type = set(string) }\ndata \"validation_error\" \"x\" {\nfor_each = var.a\nsummary = each.key\n}",
		}, at(Secret, "b/b.tf", 4, "var.a")},
		"a parent's variable of the same name is another": {files{"a.tf": `variable "a" { sensitive = true }` + "\n" + call("./b"), "b/b.tf": password}, nil},
		"each has the elements of for_each": {
			files{"a.tf": "data \"validation_error\" \"x\" {\nfor_each = { a = var.s }\nsummary = each.key\ndetails = each.value\n}\nvariable \"s\" { sensitive = true }"},
			at(Secret, "a.tf", 4, "var.s"),
		},
		"an iterator can have another name": {files{"a.tf.json": `{"variable": {"s": {"sensitive": true}}, "resource": {"validation_rules": {"x": {
			"dynamic": {"error": {"for_each": {"a": {"ok": "A", "bad": "${var.s}"}}, "iterator": "it", "content": {"summary": "${it.value.ok}",
			"details": "${it.value.bad}"}}}}}}}`}, at(Secret, "a.tf.json", 3, "var.s")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			requireEqual(t, trapsIn(test.files.read(t)), test.want)
		})
	}
}

const secretsModule = `
	variable "plain" { sensitive = false }
	variable "s" { sensitive = true }
	variable "e" { ephemeral = true }
	variable "both" {
	  sensitive = true
	  ephemeral = true
	}
	locals {
	  near    = "It is ${var.s}"
	  far     = upper(local.near)
	  cycle   = [local.cycle.a, local.cycle.b, var.s]
	  checks  = { short = { failed = length(var.s) < 16, "message" = "Too short" } }
	  doubled0 = var.s
	  CHAIN
	}
	resource "validation_rules" "x" {
	  dynamic "error" {
	    for_each = FOR_EACH
	    content {
	      condition = var.s == var.e
	      summary   = SUMMARY
	    }
	  }
	}`

func TestATextThatUsesASecretIsATrap(t *testing.T) {
	t.Parallel()
	var chain strings.Builder
	for i := range 100 {
		fmt.Fprintf(&chain, "doubled%d = \"${local.doubled%d}${local.doubled%[2]d}\"\n", i+1, i)
	}
	for name, test := range map[string]struct{ forEach, summary, want string }{
		"a secret in the condition alone is safe": {"[]", `"${var.plain} var.s"`, ""},
		"a sensitive variable is one":             {"[]", `"It is ${var.s}"`, "var.s"},
		"so is an ephemeral one":                  {"[]", "var.e", "var.e"},
		"so is a part of one":                     {"[]", `var["s"].users[*].name`, "var.s"},
		"so is what is worked out from one":       {"[]", `"${length(var.s) + 1} characters"`, "var.s"},
		"so is a key into a table":                {"[]", "var.plain[var.s]", "var.s"},
		"a heredoc with a directive has it":       {"[]", "<<EOT\n%{for x in var.s}${x}%{endfor}\nEOT", "var.s"},
		"locals pass it on":                       {"[]", "local.far", "var.s"},
		"even in a cycle":                         {"[]", "local.cycle", "var.s"},
		"or by very many ways":                    {"[]", "local.doubled100", "var.s"},

		"nonsensitive() is meant":                   {"[]", `"${nonsensitive(local.far)} ${core::nonsensitive(var.e)}"`, ""},
		"but only within its parentheses":           {"[]", `"${nonsensitive(var.s)} ${var.s}"`, "var.s"},
		"issensitive() guards its false branch":     {"[]", `issensitive(var.s) ? "(hidden)" : local.far`, ""},
		"or its true branch if it is negated":       {"[]", `(!issensitive(var.s)) ? var.s : "(hidden)"`, ""},
		"and in a directive too":                    {"[]", `"%{if issensitive(var.s)}(hidden)%{else}${var.s}%{endif}"`, ""},
		"it does not guard the other branch":        {"[]", `issensitive(var.s) ? var.s : ""`, "var.s"},
		"nor another variable":                      {"[]", `issensitive(var.plain) ? "" : var.s`, "var.s"},
		"nor an ephemeral one":                      {"[]", `issensitive(var.e) ? "" : var.e`, "var.e"},
		"nor one that is both":                      {"[]", `issensitive(var.both) ? "" : var.both`, "var.both"},
		"nor as a part of a larger condition":       {"[]", `issensitive(var.s) && var.plain ? "" : var.s`, "var.s"},
		"a for variable named var is no secret":     {"[]", `join("", [for var in [{ s = 1 }] : var.s])`, ""},
		"the keys of a secret map are secret":       {"var.s", "error.key", "var.s"},
		"so are its values":                         {"var.s", `error["value"].name`, "var.s"},
		"so is the whole iterator":                  {"[var.s]", "jsonencode(error)", "var.s"},
		"keys that were released are not":           {"toset(nonsensitive(keys(var.s)))", "error.key", ""},
		"nor is the key of a secret value":          {"{ db = var.s }", "error.key", ""},
		"nor the index of one":                      {"[var.s]", "error.key", ""},
		"nor the safe attribute of a table of them": {"merge(local.checks, {})", "error.value.message", ""},
		"its other attribute is":                    {"local.checks", "error.value.failed", "var.s"},
		"so is the whole table":                     {"[]", "jsonencode(local.checks)", "var.s"},
		"a filter puts nothing into the elements":   {"{ for k, c in local.checks : k => c if c.failed }", `"${error.key} ${error.value.message}"`, ""},
		"but a list that it has picked uses it":     {"[]", `join(",", [for x in var.plain : x if x == var.s])`, "var.s"},
		"a for variable hides the iterator":         {"[]", `[for error in [{ value = var.s }] : error.value][0]`, "var.s"},
		"a for expression passes a secret on":       {"{ for k, v in var.plain : k => var.s }", "error.value", "var.s"},
		"an unknown function may move a secret":     {"transpose({ a = [var.s] })", "error.key", "var.s"},
		"a computed key may be any key":             {"[{ (var.plain) = var.s }]", "error.value.name", "var.s"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source := strings.NewReplacer("CHAIN", chain.String(), "FOR_EACH", test.forEach, "SUMMARY", test.summary).Replace(secretsModule)
			var got []string
			for _, trap := range trapsIn(files{"main.tf": source}.read(t)) {
				got = append(got, trap.Variables...)
			}
			requireEqual(t, strings.Join(got, " "), test.want)
		})
	}
}
