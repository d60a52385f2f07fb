package module

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/findings"
)

// secretsIn names what the rules of a module would print.
func secretsIn(t *testing.T, f files) string {
	t.Helper()
	var used []string
	for _, row := range f.read(t).Findings(nil).Rows[findings.Secret] {
		used = append(used, strings.TrimPrefix(row.Reason, "Uses "))
	}
	return strings.Join(used, "; ")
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
	  user    = { name = "Ann", password = var.s }
	  users   = [local.user, { name = var.plain, password = var.s }]
	  by_name = { ann = local.user }
	  field   = "name"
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
	doubled := chain(100, `doubledN = "${local.doubledP}${local.doubledP}"`)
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

		"nonsensitive() is meant":                          {"[]", `"${nonsensitive(local.far)} ${core::nonsensitive(var.e)}"`, ""},
		"but only within its parentheses":                  {"[]", `"${nonsensitive(var.s)} ${var.s}"`, "var.s"},
		"issensitive() guards its false branch":            {"[]", `issensitive(var.s) ? "(hidden)" : local.far`, ""},
		"or its true branch if it is negated":              {"[]", `(!issensitive(var.s)) ? var.s : "(hidden)"`, ""},
		"and in a directive too":                           {"[]", `"%{if issensitive(var.s)}(hidden)%{else}${var.s}%{endif}"`, ""},
		"it does not guard the other branch":               {"[]", `issensitive(var.s) ? var.s : ""`, "var.s"},
		"nor another variable":                             {"[]", `issensitive(var.plain) ? "" : var.s`, "var.s"},
		"nor an ephemeral one":                             {"[]", `issensitive(var.e) ? "" : var.e`, "var.e"},
		"nor one that is both":                             {"[]", `issensitive(var.both) ? "" : var.both`, "var.both"},
		"nor as a part of a larger condition":              {"[]", `issensitive(var.s) && var.plain ? "" : var.s`, "var.s"},
		"a for variable named var is no secret":            {"[]", `join("", [for var in [{ s = 1 }] : var.s])`, ""},
		"the keys of a secret map are secret":              {"var.s", "error.key", "var.s"},
		"so are its values":                                {"var.s", `error["value"].name`, "var.s"},
		"so is the whole iterator":                         {"[var.s]", "jsonencode(error)", "var.s"},
		"keys that were released are not":                  {"toset(nonsensitive(keys(var.s)))", "error.key", ""},
		"nor is the key of a secret value":                 {"{ db = var.s }", "error.key", ""},
		"nor the index of one":                             {"[var.s]", "error.key", ""},
		"nor the safe attribute of a table of them":        {"merge(local.checks, {})", "error.value.message", ""},
		"its other attribute is":                           {"local.checks", "error.value.failed", "var.s"},
		"so is the whole table":                            {"[]", "jsonencode(local.checks)", "var.s"},
		"a filter puts nothing into the elements":          {"{ for k, c in local.checks : k => c if c.failed }", `"${error.key} ${error.value.message}"`, ""},
		"nor into the list that it has picked":             {"[]", `join(",", [for x in var.plain : x if x == var.s])`, ""},
		"the length of a collection is plain":              {"[]", `"${length(local.users)} ${length(local.user)}"`, ""},
		"that of a secret collection is not":               {"[]", "length([for x in tolist(var.s) : 1])", "var.s"},
		"a condition gives its secret away":                {"[]", `var.s == "" ? "a" : "b"`, "var.s"},
		"sensitive() makes a secret":                       {"[]", "sensitive(local.user).name", "sensitive()"},
		"the advice for a text that is meant works":        {"[]", "nonsensitive(sensitive(var.s))", ""},
		"ephemeralasnull() takes an ephemeral one out":     {"[]", "ephemeralasnull([var.e, var.both])", ""},
		"and leaves a sensitive one":                       {"[]", "ephemeralasnull([var.e, var.s])", "var.s"},
		"a group is a list of elements":                    {"{ for u in local.users : u.name => u... }", "error.value[0].password", "var.s"},
		"whose index is no attribute":                      {"{ for u in local.users : u.name => [u.name, u.password]... }", "error.value[0]", "var.s"},
		"an expanded list gives its elements":              {"[]", `merge([{ a = var.s }]...).a`, "var.s"},
		"which may be none":                                {"[]", `merge(local.user, [for x in var.plain : { password = "" }]...)`, "var.s"},
		"an attribute that may be missing replaces none":   {"[]", `merge(local.user, var.plain ? { password = "" } : null)`, "var.s"},
		"a list of unknown length moves each index":        {"[]", `concat(var.plain, ["a", var.s])[0]`, "var.s"},
		"a list that meets a set has its elements as keys": {"var.plain ? [var.s] : toset([])", "error.key", "var.s"},
		"so has one within an object":                      {"(var.plain ? { a = [var.s] } : var.plain).a", "error.key", "var.s"},
		"or one beside a set":                              {"tomap({ a = [var.s], b = toset([]) }).a", "error.key", "var.s"},
		"and its order is lost":                            {"[]", `tolist(var.plain ? ["a", var.s] : toset([]))[0]`, "var.s"},
		"a list that meets a list keeps its indexes":       {"var.plain ? [var.s] : []", "error.key", ""},
		"a splat sees an object as a list of one":          {"[]", `try(local.user, [])[*].password`, "var.s"},
		"a call that the CLI would refuse is read":         {"[]", `"${var}${length()}${lookup(var.s)}"`, "var.s"},
		"a for variable hides the iterator":                {"[]", `[for error in [{ value = var.s }] : error.value][0]`, "var.s"},
		"a for expression passes a secret on":              {"{ for k, v in var.plain : k => var.s }", "error.value", "var.s"},
		"an unknown function may move a secret":            {"transpose({ a = [var.s] })", "error.key", "var.s"},
		"one() may give null, which replaces nothing":      {"[]", `merge(local.user, one([for x in var.plain : { password = "" }]))`, "var.s"},
		"a for variable named local is no constant":        {"[]", `[for local in [{ field = "password" }] : { name = 1, password = var.s }[local.field]]`, "var.s"},
		"the old function list() keeps its element":        {"[]", `flatten(list({ a = { b = var.s } }))[0].a.b`, "var.s"},
		"and its later ones too":                           {"[]", `list("a", var.s)[1]`, "var.s"},
		"a computed key may be any key":                    {"[{ (var.plain) = var.s }]", "error.value.name", "var.s"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source := strings.NewReplacer("CHAIN", doubled, "FOR_EACH", test.forEach, "SUMMARY", test.summary).Replace(secretsModule)
			requireEqual(t, secretsIn(t, files{"main.tf": source}), test.want)
		})
	}
}

func printing(summary string) string {
	return "\ndata \"validation_error\" \"x\" {\nsummary = " + summary + "\n}\n"
}

func TestAPlainPartIsNoTrapAndItsSecretNeighbourIs(t *testing.T) {
	t.Parallel()
	// PART is first the plain attribute, and then the secret one.
	for _, text := range []string{
		"local.user.PART", `local.user["PART"]`, "local.users[0].PART", "local.users[var.plain].PART", "local.users[*].PART",
		"local.users.*.PART", "local.user[*].PART", "[local.by_name][*].ann[*].PART", "(var.plain ? local.users : [])[*].PART",
		"(var.plain ? local.user : var.plain).PART", "[for u in local.users : u.PART]", "[for u in local.users : u][0].PART",
		"{ for u in local.users : u.PART => 1 }", "keys({ for u in local.users : u.PART => u })",
		"{ for u in local.users : u.name => u... }[var.plain][0].PART", `lookup(local.user, "PART", "")`,
		`lookup(local.by_name, var.plain, null).PART`, `lookup(var.plain, "a", local.user).PART`, "element(local.users, 5).PART",
		"element([local.user.PART, var.s], 0)", "one([local.user]).PART", "values(local.by_name)[*].PART",
		"values({ b = var.s, a = local.user.PART })[0]", "flatten([local.user, [[local.users]]])[*].PART",
		"merge(local.user, var.plain).PART", "merge(local.users...).PART", "merge(local.user, { password = local.user.PART })",
		"concat(local.users, var.plain)[*].PART", `concat([var.s], [local.user.PART])[1]`, "concat([local.users, []]...)[0].PART",
		"tolist(local.users)[0].PART", "tolist([local.user.PART, var.s])[0]", "tomap(local.user).PART",
		`try(local.by_name.bob, local.user).PART`, "coalesce(null, local.user).PART", "length(local.user.PART)",
		"{ (local.field) = local.user.PART, b = var.s }[local.field]", `"${local.user}".PART`, "-local.user.PART",
	} {
		for part, want := range map[string]string{"name": "", "password": "var.s"} {
			summary := strings.ReplaceAll(text, "PART", part)
			source := strings.NewReplacer("CHAIN", "", "FOR_EACH", "[]", "SUMMARY", summary).Replace(secretsModule)
			if got := secretsIn(t, files{"main.tf": source}); got != want {
				t.Errorf("%s uses %q, want %q", summary, got, want)
			}
		}
	}
}

func TestASecretIsFollowedThroughAChildModule(t *testing.T) {
	t.Parallel()
	const child = `
		variable "in" {}
		variable "other" {}
		output "same" { value = var.in }
		output "wrapped" { value = { in = var.in } }
		output "other" { value = var.other }
		output "hidden" { value = issensitive(var.in) ? "" : var.in }
		output "lasting" { value = ephemeralasnull(var.in) }
		output "marked" {
		  value     = "a"
		  sensitive = true
		}`
	calling := func(name, arguments string) string {
		return fmt.Sprintf("module %q {\nsource = \"./child\"\n%s\n}\n", name, arguments)
	}
	secret := calling("a", "in = var.s")
	for name, test := range map[string]struct{ calls, summary, want string }{
		"an output passes it on":                  {secret, "module.a.same", "module.a.same"},
		"an output that is marked is one":         {calling("a", ""), "module.a.marked", "module.a.marked"},
		"another output is plain":                 {secret, "module.a.other", ""},
		"so is the same output of another call":   {secret + calling("b", "in = 1"), "module.b.same", ""},
		"and a plain part of the output":          {calling("a", "in = [1, var.s]"), "module.a.wrapped.in[0]", ""},
		"the whole module has every output":       {calling("a", ""), "jsonencode(module.a)", "module.a.marked"},
		"one call passes it to the next":          {secret + calling("b", "in = module.a.wrapped"), "module.b.wrapped.in.in", "module.b.wrapped"},
		"an input may use its own call's output":  {calling("a", "in = var.s\nother = module.a.same"), "module.a.other", "module.a.other"},
		"a call may have count":                   {calling("a", "in = var.s\ncount = 1"), `"${module.a[0].same}${module.a[*].other}"`, "module.a.same"},
		"or for_each":                             {calling("a", "in = each.value\nother = each.key\nfor_each = { k = var.s }"), "[for m in module.a : [m.same, m.other]]", "module.a.same"},
		"an escape block passes it":               {calling("a", "_ { in = var.s }"), "module.a.same", "module.a.same"},
		"issensitive() guards what is passed":     {secret, "module.a.hidden", ""},
		"but does not see a mark on a part":       {calling("a", "in = [var.s]"), "module.a.hidden", "module.a.hidden"},
		"nor an ephemeral value that is passed":   {calling("a", "in = var.e"), "module.a.hidden", "module.a.hidden"},
		"even if the whole may be marked instead": {calling("a", "in = var.on ? var.s : [var.s]"), "module.a.hidden", "module.a.hidden"},
		"ephemeralasnull() takes that value out":  {calling("a", "in = var.e"), "module.a.lasting", ""},
		"also once it has come back":              {calling("a", "in = var.e"), "ephemeralasnull(module.a.same)", ""},
		"a module from elsewhere is not followed": {"module \"a\" {\nsource = \"a/b/c\"\nin = var.s\n}", "module.a.id", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := "variable \"s\" { sensitive = true }\nvariable \"e\" { ephemeral = true }\n" + test.calls + printing(test.summary)
			requireEqual(t, secretsIn(t, files{"main.tf": root, "child/main.tf": child}), test.want)
		})
	}
}

func TestAGuardMustHoldForEveryCallOfAChildModule(t *testing.T) {
	t.Parallel()
	root := "variable \"s\" { sensitive = true }\n" +
		"module \"a\" {\nsource = \"./child\"\nin = var.s\n}\nmodule \"b\" {\nsource = \"./child\"\nin = [var.s]\n}"
	guarded := printing(`issensitive(var.in) ? "" : jsonencode(var.in)`)
	requireEqual(t, secretsIn(t, files{"main.tf": root, "child/main.tf": `variable "in" {}` + guarded}), "var.in")
	requireEqual(t, secretsIn(t, files{"main.tf": root, "child/main.tf": `variable "in" { sensitive = true }` + guarded}), "")
}

func TestATypeMakesAListsKeysSecretOnlyWhereItMayMakeASet(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		kind, value, list string
		isSecret          bool
	}{
		{"set(string)", "[var.s]", "", true},
		{"list(string)", "[var.s]", "", false},
		{"any", "[var.s]", "", false},
		{"list(any)", `[[var.s], toset(["a"])]`, "[0]", true},
		{"list(any)", "[var.s]", "", false},
		{"map(set(string))", "{ a = [var.s] }", ".a", true},
		{"tuple([set(string)])", "[[var.s]]", "[0]", true},
		{"list(object({ offset = string }))", "[{ offset = var.s }]", "", false},
		{"list(object({ a = set(string) }))", "[{ a = [var.s] }]", "", false},
		{"list(object({ a = optional(set(string), []) }))", "[{ a = [var.s] }]", "[0].a", true},
		{"object({ a = set(string), b = optional(list(string)) })", "{ a = [], b = [var.s] }", ".b", false},
	} {
		root := "variable \"s\" { sensitive = true }\nmodule \"m\" {\nsource = \"./child\"\nin = " + test.value + "\n}"
		keysOf := func(value string) string { return printing("[for key, _ in " + value + test.list + " : key]") }
		for where, f := range map[string]files{
			"a variable": {"main.tf": root, "child/main.tf": "variable \"in\" { type = " + test.kind + " }" + keysOf("var.in")},
			"an output":  {"main.tf": root + keysOf("module.m.out"), "child/main.tf": "output \"out\" {\nvalue = var.in\ntype = " + test.kind + "\n}"},
		} {
			if got := secretsIn(t, f); (got != "") != test.isSecret {
				t.Errorf("%s of type %s uses %q", where, test.kind, got)
			}
		}
	}
}

// Each of these would never end if a value were worked out once for each way to it.
func TestAHugeValueKeepsItsSecret(t *testing.T) {
	t.Parallel()
	const variables = "variable \"s\" { sensitive = true }\nvariable \"plain\" {}\n"
	locals := func(first string, lines ...string) string {
		return "locals {\nl0 = " + first + "\n" + chain(1000, lines...) + "}"
	}
	for name, source := range map[string]string{
		"loops within loops":                    printing(strings.Repeat("[for x in ", 40) + "IN" + strings.Repeat(" : [x, x]]", 40)),
		"guards within guards":                  printing("[IN, " + strings.Repeat("issensitive(", 40) + "1" + strings.Repeat(") ? 1 : 2", 40) + "]"),
		"a tree that doubles":                   locals("IN", "lN = { a = local.lP, b = [local.lP] }") + printing("var.plain ? local.l1000.a : local.l1000.b"),
		"a list that doubles":                   locals("[IN]", "lN = concat(local.lP, local.lP)") + printing("local.l1000[999]"),
		"a deep list":                           locals("[IN]", "lN = [local.lP, [local.lP]]") + printing("flatten(local.l1000)"),
		"a map that grows":                      locals("{ k = IN }", "lN = merge(local.lP, { kN = 1 })") + printing("local.l1000.k"),
		"modules that each call the next twice": "module \"m\" {\nsource = \"./0\"\nin = IN\n}" + printing("module.m.out"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := files{"40/main.tf": `output "out" { value = var.in }`}
			for i := range 40 {
				f[fmt.Sprint(i, "/main.tf")] = fmt.Sprintf("module \"a\" {\nsource = \"../%d\"\nin = var.in\n}\n"+
					"module \"b\" {\nsource = \"../%[1]d\"\nin = module.a.out\n}\noutput \"out\" { value = module.b.out }", i+1)
			}
			for input, want := range map[string]bool{"var.s": true, "var.plain": false} {
				f["main.tf"] = variables + strings.Replace(source, "IN", input, 1)
				if got := secretsIn(t, f); (got != "") != want {
					t.Errorf("with %s it uses %q", input, got)
				}
			}
		})
	}
}

func TestTheNamesOfAThousandUsersArePlain(t *testing.T) {
	t.Parallel()
	users := "variable \"s\" { sensitive = true }\nlocals {\nusers = [\n" + chain(1000, `{ name = "uN", password = var.s },`) + "]\n}"
	requireEqual(t, secretsIn(t, files{"main.tf": users + printing("concat(var.on ? local.users : [], [])[*].name")}), "")
}

func TestGuardsDoNotHideASecretThatIsNotAmongTheNamesShown(t *testing.T) {
	t.Parallel()
	variables := chain(mostNames, `variable "aN" { sensitive = true }`) + `variable "z" { sensitive = true }`
	summary := "(" + chain(mostNames, `issensitive(var.aN) ? "" :`) + "[" + chain(mostNames, "var.aN,") + "var.z])"
	if secretsIn(t, files{"main.tf": variables + printing(summary)}) == "" {
		t.Error("var.z is printed")
	}
}
