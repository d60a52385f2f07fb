package command

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	soundModule = `resource "validation_rules" "x" {
		  warning {
		    summary = "Old"
		    code    = "b.old@${var.name}"
		  }
		  error {
		    summary = "Public"
		    code    = "a"
		  }
		}`
	trappedModule = `variable "s" { sensitive = true }
		check "c" {
		  data "validation_error" "x" { summary = "It is ${var.s}" }
		}
		ephemeral "validation_warning" "x" { code = local.code }
		resource "validation_error" "x" {
		  code = "a"
		  lifecycle { ignore_changes = all }
		}`
	soundJSON = `{"finding":"rule","rule":"a","severity":"error","summary":"Public","source":"main.tf:6"}
{"finding":"rule","rule":"b.old@${var.name}","severity":"warning","summary":"Old","source":"main.tf:2"}
`
	aIsUntested = `{"finding":"untested","rule":"a","severity":"error","summary":"Public","source":"main.tf:6"}` + "\n"
	tableHead   = "| Code | Severity | Summary |\n| --- | --- | --- |\n"
	trapsAsText = `
PRINTS A SECRET (1)
A rule's texts are printed unmasked. Take the variable out, or wrap a safe part in nonsensitive().

  (no code)  error    main.tf:3
      It is ${var.s}
      Uses var.s

HIDDEN BY IGNORE_CHANGES (1)
It can keep a rule from the provider, and the rule then passes. Delete the ignore_changes.

  a  error    main.tf:8

IN A CHECK BLOCK (1)
The CLI turns these errors into warnings. Move each data source out of its check block.

  (no code)  error    main.tf:3
      It is ${var.s}

UNREFERENCED (1)
OpenTofu 1.12 skips these at apply. Refer to each ephemeral resource's id, as in a precondition.

  ${local.code}  warning  main.tf:5
`
)

type printed struct {
	Status         int
	Stdout, Stderr string
}

func (o output) is(want printed) {
	o.t.Helper()
	if diff := cmp.Diff(want, printed{o.status, o.stdout, o.stderr}); diff != "" {
		o.t.Errorf("-want +got:\n%s", diff)
	}
}

func TestRulesWritesEachFormat(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("x", 70_000)
	withSummary := func(summary string) string {
		return `resource "validation_error" "x" { summary = "` + summary + `" }` + "\n"
	}
	active := withSummary("a|`b` <i>\\u001b ##[c]")
	for name, test := range map[string]struct {
		module, format string
		want           printed
	}{
		"a list as text": {soundModule, "text", printed{0, `The module has 2 rules and 0 traps.

  a                  error    main.tf:6
      Public
  b.old@${var.name}  warning  main.tf:2
      Old
`, ""}},
		"a list as a table":   {soundModule, "markdown", printed{0, tableHead + "| `a` | error | `Public` |\n| `b.old@${var.name}` | warning | `Old` |\n", ""}},
		"a list as JSON":      {soundModule, "JSON", printed{0, soundJSON, ""}},
		"no rule as text":     {"", "text", printed{0, "The module has 0 rules and 0 traps.\n", ""}},
		"no rule as a table":  {"", "markdown", printed{0, tableHead, ""}},
		"no rule as JSON":     {"", "json", printed{}},
		"a table is not cut":  {withSummary(long), "markdown", printed{0, tableHead + "| (no code) | error | `" + long + "` |\n", ""}},
		"nor repeats a row":   {withSummary("A") + withSummary("A"), "markdown", printed{0, tableHead + "| (no code) | error | `A` |\n", ""}},
		"text stays text":     {active, "text", printed{0, "The module has 1 rule and 0 traps.\n\n  (no code)  error    main.tf:1\n      a|`b` <i>\\x1b ##\\x5bc]\n", ""}},
		"it does in a table":  {active, "markdown", printed{0, tableHead + "| (no code) | error | `` a\\|`b` <i>\\x1b ##\\x5bc] `` |\n", ""}},
		"and it does in JSON": {active, "json", printed{0, `{"finding":"rule","rule":null,"severity":"error","summary":"a|` + "`b`" + ` <i>\u001b ##\u005bc]","source":"main.tf:1"}` + "\n", ""}},
		"traps as text": {trappedModule, "text", printed{1, `The module has 3 rules and 4 traps.

  ${local.code}  warning  main.tf:5
  a              error    main.tf:6
  (no code)      error    main.tf:3
      It is ${var.s}
` + trapsAsText, ""}},
		"traps stay out of the table": {trappedModule, "markdown", printed{
			1, tableHead + "| `${local.code}` | warning |  |\n| `a` | error |  |\n| (no code) | error | `It is ${var.s}` |\n", trapsAsText,
		}},
		"traps as JSON": {trappedModule, "json", printed{1, `{"finding":"rule","rule":"${local.code}","severity":"warning","summary":"","source":"main.tf:5"}
{"finding":"rule","rule":"a","severity":"error","summary":"","source":"main.tf:6"}
{"finding":"rule","rule":null,"severity":"error","summary":"It is ${var.s}","source":"main.tf:3"}
{"finding":"secret","rule":null,"severity":"error","summary":"It is ${var.s}","source":"main.tf:3"}
{"finding":"ignored_changes","rule":"a","severity":"error","summary":"","source":"main.tf:8"}
{"finding":"in_check","rule":null,"severity":"error","summary":"It is ${var.s}","source":"main.tf:3"}
{"finding":"unreferenced","rule":"${local.code}","severity":"warning","summary":"","source":"main.tf:5"}
`, ""}},
		"a computed source gets a note": {`module "m" { source = var.path }`, "json", printed{
			0, "", "\nThe source of these module blocks is computed, so any rules that they call are not listed:\n  main.tf:1\n",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newSandbox(t)
			f.write("pool/main.tf", test.module)
			f.run("rules pool --format", test.format).is(test.want)
		})
	}
}

func TestARuleIsUntestedUnlessItFiredWithItsCodeAndSeverity(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		rules []string
		want  printed
	}{
		"it fired":                      {[]string{"error a"}, printed{0, soundJSON, ""}},
		"it fired for some subject":     {[]string{"error a@www"}, printed{0, soundJSON, ""}},
		"it fired as a warning":         {[]string{"warning a"}, printed{1, soundJSON + aIsUntested, ""}},
		"only other codes fired":        {[]string{"error a.b", "error A", "error -", "error ?"}, printed{1, soundJSON + aIsUntested, ""}},
		"the report has no line at all": {nil, printed{1, soundJSON + aIsUntested, ""}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newSandbox(t)
			f.write("main.tf", soundModule)
			f.record(succeeds, in("shop"), "", "warning b.old@logs")
			f.stdin = f.read("report.jsonl")
			f.planInto("test.jsonl", in(""), "", test.rules...)
			f.run("rules --format json . - test.jsonl").is(test.want)
		})
	}
}

func TestARuleThatWasFalseOrUnknownIsUntestedAndOneThatCannotBeFollowedGetsANote(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("main.tf", `data "validation_warning" "a" { code = "a" }
		data "validation_warning" "b" { code = "b${var.x}@c" }
		data "validation_warning" "c" {}`)
	f.plan(in("shop"), "", "false a", "late a")
	f.run("rules . report.jsonl").is(printed{1, `The module has 3 rules and 0 traps. In the reports, 0 of 3 fired.

  a            warning  main.tf:1
  b${var.x}@c  warning  main.tf:2
  (no code)    warning  main.tf:3

UNTESTED (1)
No report shows these rules fire with this code and severity. Add a test that makes each one fire.

  a  warning  main.tf:1
`, `
No report can show that these rules are tested. Give each a code that is written out up to its @:
  b${var.x}@c at main.tf:2, (no code) at main.tf:3
`})
}

func TestRulesThatShareACodeAndASeverityGetANote(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("main.tf", `data "validation_error" "a" { code = "a@x" }
		data "validation_error" "b" { code = "a@y" }
		data "validation_warning" "c" { code = "a" }`)
	f.plan(in("shop"), "", "error a@x", "warning a")
	f.run("rules . report.jsonl").exits(0).remarks("only that one of them is tested. Give each its own: a@x at main.tf:1, a@y at main.tf:2").omits("a at")
	f.run("rules .").omits("tested")
}

func TestRulesGives2AndNoListIfItCannotDoItsJob(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("main.tf", soundModule)
	f.write("broken/main.tf", "\nlocals {")
	f.write("plan.jsonl", `{"type":"version"}`)
	for line, want := range map[string]string{
		"rules":                 "rules needs a module",
		"rules gone":            "cannot read the module gone: no such file",
		"rules main.tf":         "cannot read the module main.tf: not a directory",
		"rules broken":          "main.tf:2: Unclosed configuration block",
		"rules . gone.jsonl":    "cannot read a report: open gone.jsonl",
		"rules . broken":        "broken: is a directory",
		"rules . plan.jsonl":    "plan.jsonl:1: the line is damaged, or this is no report",
		"rules . --format yaml": `--format is "yaml", and must be text, markdown or json`,
	} {
		o := f.run(line).exits(2).remarks(want)
		o.require(o.stdout == "", "%s: want no results", line)
	}
	f.run("rules", "").exits(2).remarks("the module's folder is blank")
}

func TestTheProviderDoesNotImportTheReaderOfModules(t *testing.T) {
	t.Parallel()
	imports, err := exec.Command("go", "list", "-deps", "..").Output()
	if err != nil || strings.Contains(string(imports), "/internal/module\n") {
		t.Errorf("it does, or go list failed: %v", err)
	}
}
