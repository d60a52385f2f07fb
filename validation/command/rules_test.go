package command

import (
	"os/exec"
	"regexp"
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
	blocksModule = `module "m" { source = var.path }
		provider "validation" {}
		module "n" { source = "a/b/c" }`
	soundJSON = `{"finding":"rule","rule":"a","severity":"error","summary":"Public","source":"main.tf:6","reason":null}
{"finding":"rule","rule":"b.old@${var.name}","severity":"warning","summary":"Old","source":"main.tf:2","reason":null}
`
	tableHead   = "| Code | Severity | Summary |\n| --- | --- | --- |\n"
	trapsAsText = `
PRINTS A SECRET (1)
Texts are printed unmasked. Take the secret out. If x is safe, write nonsensitive(sensitive(x)).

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
		"a list as a table":   {soundModule, "markdown", printed{0, tableHead + "| `a` | error | Public |\n| `b.old@${var.name}` | warning | Old |\n", ""}},
		"a list as JSON":      {soundModule, "JSON", printed{0, soundJSON, ""}},
		"no rule as text":     {"", "text", printed{0, "The module has 0 rules and 0 traps.\n", ""}},
		"no rule as a table":  {"", "markdown", printed{0, tableHead, ""}},
		"no rule as JSON":     {"", "json", printed{}},
		"a table is not cut":  {withSummary(long), "markdown", printed{0, tableHead + "| (no code) | error | " + long + " |\n", ""}},
		"nor repeats a row":   {withSummary("A") + withSummary("A"), "markdown", printed{0, tableHead + "| (no code) | error | A |\n", ""}},
		"text stays text":     {active, "text", printed{0, "The module has 1 rule and 0 traps.\n\n  (no code)  error    main.tf:1\n      a|`b` <i>\\x1b ##\\x5bc]\n", ""}},
		"it does in a table":  {active, "markdown", printed{0, tableHead + "| (no code) | error | a\\|\\`b\\` \\<i>\\\\x1b ##\\\\x5bc] |\n", ""}},
		"and it does in JSON": {active, "json", printed{0, `{"finding":"rule","rule":null,"severity":"error","summary":"a|` + "`b`" + ` <i>\u001b ##\u005bc]","source":"main.tf:1","reason":null}` + "\n", ""}},
		"traps as text": {trappedModule, "text", printed{1, `The module has 3 rules and 4 traps.

  ${local.code}  warning  main.tf:5
  a              error    main.tf:6
  (no code)      error    main.tf:3
      It is ${var.s}
` + trapsAsText, ""}},
		"traps stay out of the table": {trappedModule, "markdown", printed{
			1, tableHead + "| `${local.code}` | warning |  |\n| `a` | error |  |\n| (no code) | error | It is `${var.s}` |\n", trapsAsText,
		}},
		"traps as JSON": {trappedModule, "json", printed{1, `{"finding":"rule","rule":"${local.code}","severity":"warning","summary":"","source":"main.tf:5","reason":null}
{"finding":"rule","rule":"a","severity":"error","summary":"","source":"main.tf:6","reason":null}
{"finding":"rule","rule":null,"severity":"error","summary":"It is ${var.s}","source":"main.tf:3","reason":null}
{"finding":"secret","rule":null,"severity":"error","summary":"It is ${var.s}","source":"main.tf:3","reason":"Uses var.s"}
{"finding":"ignored_changes","rule":"a","severity":"error","summary":"","source":"main.tf:8","reason":null}
{"finding":"in_check","rule":null,"severity":"error","summary":"It is ${var.s}","source":"main.tf:3","reason":null}
{"finding":"unreferenced","rule":"${local.code}","severity":"warning","summary":"","source":"main.tf:5","reason":null}
`, ""}},
		"findings about blocks as text": {blocksModule, "text", printed{1, `The module has 0 rules and 1 trap.
Not read: 1 call of modules from elsewhere, such as a registry.

HAS ITS OWN PROVIDER BLOCK (1)
A module's provider "validation" block shuts out its callers' waivers. Delete the block.

  main.tf:2

MODULE NOT READ (1)
Each of these module blocks may call a local module, whose rules are not listed.

  main.tf:1
      Write its path out, as in source = "./db".
`, ""}},
		"findings about blocks as JSON": {blocksModule, "json", printed{1,
			`{"finding":"provider_block","rule":null,"severity":null,"summary":null,"source":"main.tf:2","reason":null}
{"finding":"unread","rule":null,"severity":null,"summary":null,"source":"main.tf:1","reason":"Write its path out, as in source = \"./db\"."}
`, ""}},
		"a module from elsewhere changes no status": {`module "m" { source = "a/b/c" }`, "json", printed{}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newSandbox(t)
			f.write("pool/main.tf", test.module)
			f.run("rules pool --format", test.format).is(test.want)
		})
	}
}

func TestTheTableShowsASummaryAsTextAndOnlyWhatIsComputedAsCode(t *testing.T) {
	t.Parallel()
	const text = "a | b \\| c\\ </td><b>*x*</b> _y_ ~z~ `y` [l](u) ![i](u) www.example.com https://example.com a@example.com &amp; $x$ é\\"
	run := strings.Repeat("`", 81)
	computed := []string{"${var.a || var.b}", `${f("` + run + `[l](u)")}`}
	f := newSandbox(t)
	f.write("main.tf", "data \"validation_error\" \"x\" {\nsummary = <<EOT\n"+text+strings.Join(computed, "")+text+"\nEOT\n}")
	o := f.run("rules --format markdown .").exits(0).omits(run[:80])
	cell := regexp.MustCompile(`<td>error</td>\n<td>(.*)</td>`).FindStringSubmatch(strings.ReplaceAll(render(t, o.stdout), "\u2060", ""))[1]
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace
	want := escape(text) + "<code>" + escape(computed[0]) + "</code><code>" + escape(computed[1]) + "</code>" + escape(text)
	o.require(cell == want, "got\n%s\nwant\n%s", cell, want)
}

func TestRulesJoinsItsReportsAndSaysWhyARuleIsUntested(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("main.tf", soundModule)
	f.record(succeeds, in("shop"), "", "warning b.old@logs")
	f.stdin = f.read("report.jsonl")
	f.planInto("test.jsonl", in(""), "", "false b.old@www", "error a")
	const reason = "No test shows it false. Check that the condition states the problem, and test a good input."
	f.run("rules --format json . - test.jsonl").is(printed{1, soundJSON +
		`{"finding":"untested","rule":"a","severity":"error","summary":"Public","source":"main.tf:6","reason":"` + reason + "\"}\n", ""})
	f.run("rules . - test.jsonl").exits(1).prints("The reports prove 1 of 2 tested.", "UNTESTED (1)", "a error main.tf:6 Public "+reason)
	f.write("empty.jsonl", "")
	f.run("rules . empty.jsonl").exits(1).prints("UNTESTED (2)")
}

func TestRulesGives2AndNoListIfItCannotDoItsJob(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("main.tf", soundModule)
	f.write("broken/main.tf", "\nlocals {")
	f.write("plan.jsonl", `{"type":"version"}`)
	f.partial = true
	f.plan(in(""), "", "error a")
	for line, want := range map[string]string{
		"rules":                 "rules needs a module",
		"rules gone":            "cannot read the module gone: no such file",
		"rules main.tf":         "cannot read the module main.tf: not a directory",
		"rules broken":          "main.tf:2: Unclosed configuration block",
		"rules . gone.jsonl":    "cannot read a report: open gone.jsonl",
		"rules . broken":        "broken: is a directory",
		"rules . plan.jsonl":    "plan.jsonl:1: the line is damaged, or this is no report",
		"rules . report.jsonl":  "report.jsonl lacks the rules that were false. Delete it, and test with VALIDATION_REPORT_ALL=true",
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
