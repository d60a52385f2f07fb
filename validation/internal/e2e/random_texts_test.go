package e2e

// This test makes texts at random, and lets a real plan say which of them print a secret.

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// A maker writes an expression that has a secret or has none.
type maker func(hasSecret bool) string

// texts builds expressions by putting a value into a container, mostly beside a secret, and taking it out again.
type texts struct {
	*rand.Rand
	// declared has the locals and the module blocks that the expressions need.
	declared []string
	// mayAlarm is set once an expression is beyond what rules promises to see through.
	mayAlarm bool
}

// In a form, IT is the value that comes out again, and NEXT is a value of the same type that does not.
// Each is a local by then, so a form may use it twice, and in a for expression.
var exactForms = []string{
	"(IT)", `"${IT}"`, "{ a = IT, b = NEXT }.a", `{ "a" = NEXT, (local.b) = IT }[local.b]`, "[NEXT, IT][1]", "[NEXT, IT].1",
	"[{ a = IT, b = NEXT }][var.zero].a", "{ k = { a = IT, b = NEXT } }[var.k].a", "{ (var.k) = IT }.k",
	"([{ a = IT, b = NEXT }][*].a)[0]", "([{ a = IT, b = NEXT }].*.a)[0]", "({ a = IT, b = NEXT }[*].a)[0]",
	"(var.yes ? { a = IT, b = NEXT } : null).a", "(!var.yes ? [] : [{ a = IT, b = NEXT }])[0].a",
	"[for x in [{ a = IT, b = NEXT }] : x.a][0]", "[for x in [IT] : x if jsonencode(NEXT) != \"\"][0]",
	"{ for k, x in { k = { a = IT, b = NEXT } } : k => x }.k.a", "{ for x in [{ a = IT, b = NEXT }] : var.k => x... }.k[0].a",
	"[for i, x in [NEXT] : [IT][i]][0]", `lookup({ a = IT, b = NEXT }, "a", null)`, `lookup({ b = NEXT }, "a", IT)`,
	"element([NEXT, IT], 1)", "element([{ a = IT, b = NEXT }], 3).a", "one([{ a = IT, b = NEXT }]).a",
	"{ k = IT }[keys({ k = NEXT })[0]]", "values({ b = NEXT, a = IT })[0]", "values({ k = { a = IT, b = NEXT } })[var.zero].a",
	"flatten([{ a = IT, b = NEXT }, [[{ a = IT, b = NEXT }]]])[1].a", "merge({ a = IT }, { b = NEXT }).a",
	"merge({ a = NEXT }, { a = IT }).a", "merge({ a = IT }, var.yes ? null : { a = IT }).a", "merge([{ a = IT }, { b = NEXT }]...).a",
	"concat([NEXT], [IT])[1]", "concat([[{ a = IT, b = NEXT }], []]...)[0].a", "tolist([{ a = IT, b = NEXT }])[0].a",
	"tomap({ k = { a = IT, b = NEXT } }).k.a", "try({ b = NEXT }.a, IT)", "coalesce(null, { a = IT, b = NEXT }).a",
	"[IT, IT][length([NEXT])]", "CHILD(same, { a = IT, b = NEXT }).a", "CHILD(first, [IT, NEXT])", "CHILD(deep, IT).in",
}

// These hide which part comes out, so an alarm is allowed. A miss is not.
var looseForms = []string{
	"jsondecode(jsonencode({ a = IT, b = NEXT })).a", "reverse([IT, NEXT])[1]", `zipmap(["a", "b"], [IT, NEXT]).a`,
	"[IT, NEXT][var.zero]", "element([NEXT, IT], 3)", "slice([NEXT, IT], 1, 2)[0]", "{ a = NEXT, (var.k) = IT }.k",
	"{ k = NEXT, (var.k) = IT }.k", "[for x in [NEXT, IT] : x][1]", "concat(var.none, [IT, NEXT])[0]", "try(IT, NEXT)",
	"merge({ a = IT }, [for x in var.none : { a = NEXT }]...).a", "[for k, x in (var.yes ? [{ a = IT }] : toset([])) : k][0].a",
	"[for k, x in CHILD(as_set, [{ a = IT }]) : k][0].a", "lookup([{ a = IT, b = NEXT }, \"a\", null]...)",
	"[for k, x in CHILD(set, [{ a = IT }]) : k][0].a", "merge({ a = IT }, one([for x in var.none : { a = NEXT }])).a",
}

// Each of these outputs is in a child module of its own, and gives back an input of this type.
var typeOfOutput = map[string]string{
	"list": "list(object({ a = string, b = string, c = optional(set(string)) }))", "set": "set(any)", "unified": "list(any)",
}

// These work only on a text.
var textForms = []string{
	`"<${IT}>"`, `"%{for x in [IT]}${x}%{endfor}"`, `"%{if var.yes}${IT}%{endif}"`, `format("%s", IT)`, `join("", [IT])`,
	`keys({ (IT) = NEXT })[0]`, `[for k, x in { (IT) = NEXT } : k][0]`, `keys({ for x in [IT] : x => NEXT })[0]`,
	`"${IT}${length({ a = NEXT })}"`, `one(toset([IT]))`, `tomap({ a = IT, b = NEXT }).a`, `tolist([NEXT, IT])[1]`,
	"[for i, x in CHILD(list, [{ a = IT, b = NEXT }]) : [x.a][i]][0]", "[for k, x in CHILD(unified, [[IT], local.set])[0] : k][0]",
}

func (g *texts) local(expr string) string {
	name := fmt.Sprint("l", len(g.declared))
	g.declared = append(g.declared, fmt.Sprintf("locals {\n%s = %s\n}", name, expr))
	return "local." + name
}

func (g *texts) call(output, input string) string {
	name := fmt.Sprint("m", len(g.declared))
	repeat := pick(g.Rand, [2]string{}, [2]string{"count = 1", "[0]"}, [2]string{"for_each = { k = 1 }", "[var.k]"})
	child := "child"
	if typeOfOutput[output] != "" {
		child = output
	}
	g.declared = append(g.declared, fmt.Sprintf("module %q {\nsource = \"./%s\"\n%s\nin = %s\n}", name, child, repeat[0], input))
	return "module." + name + repeat[1] + "." + output
}

// leaf returns a text. Each secret has the word SECRET, which is in no plain value.
func (g *texts) leaf(hasSecret bool) string {
	if !hasSecret {
		return pick(g.Rand, "var.plain", `"plain"`, "nonsensitive(sensitive(var.plain))")
	}
	if g.IntN(20) == 0 {
		return g.call("marked", `""`)
	}
	return pick(g.Rand, "var.secret", "var.secret", "sensitive(var.unmarked)", "var.secrets.a")
}

// wrap passes a value through one form.
func (g *texts) wrap(forms []string, inner maker, hasSecret bool) string {
	form := pick(g.Rand, forms...)
	if strings.Contains(form, "NEXT") {
		// What the other value goes through does not reach the text.
		mayAlarm := g.mayAlarm
		form = strings.ReplaceAll(form, "NEXT", g.local(inner(g.IntN(4) > 0)))
		g.mayAlarm = mayAlarm
	}
	form = strings.ReplaceAll(form, "IT", g.local(inner(hasSecret)))
	if before, call, found := strings.Cut(form, "CHILD("); found {
		output, rest, _ := strings.Cut(call, ", ")
		input, after, _ := strings.Cut(rest, ")")
		return before + g.call(output, input) + after
	}
	return form
}

// text passes a text through some forms, by itself or within a container.
func (g *texts) text(depth int, hasSecret bool) string {
	if depth == 0 {
		return g.leaf(hasSecret)
	}
	inner := func(hasSecret bool) string { return g.text(depth-1, hasSecret) }
	forms := exactForms
	switch g.IntN(8) {
	case 0:
		return g.wrap(textForms, inner, hasSecret)
	case 1:
		g.mayAlarm = true
		forms = looseForms
	}
	if g.IntN(2) == 0 {
		return g.wrap(forms, inner, hasSecret)
	}
	container := pick(g.Rand, [2]string{"{ a = %s, b = %s }", ".a"}, [2]string{"[%s, %s]", "[0]"}, [2]string{"[{ a = %s, b = %s }]", "[*].a"})
	contained := func(hasSecret bool) string { return fmt.Sprintf(container[0], inner(hasSecret), g.leaf(true)) }
	return fmt.Sprintf(`join("", flatten([(%s)%s]))`, g.wrap(forms, contained, hasSecret), container[1])
}

const (
	textInputs = `
		variable "secret" {
		  default   = "SECRET"
		  sensitive = true
		}
		variable "secrets" {
		  default   = { a = "SECRET" }
		  sensitive = true
		}
		variable "unmarked" { default = "SECRET" }
		variable "plain" { default = "plain" }
		variable "yes" { default = true }
		variable "zero" { default = 0 }
		variable "k" { default = "k" }
		variable "none" { default = [] }
		locals { b = "b" }
		locals { set = toset(["a"]) }
		`
	textChild = `
		variable "in" {}
		output "same" { value = var.in }
		output "first" { value = try(var.in[0], null) }
		output "deep" { value = { in = var.in } }
		output "as_set" { value = try(toset(var.in), null) }
		output "marked" {
		  value     = "SECRET"
		  sensitive = true
		}`
	textsInAPlan = 150
)

func TestRulesFindsEachRandomTextThatPrintsASecretAndNoPlainOne(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			ends.scenario(t, func(w *workspace) {
				w.needs(w.since("1.5"), "marks that pass through every function")
				w.judgeRandomTexts(&texts{Rand: rand.New(rand.NewPCG(uint64(seed), 0))})
			})
		})
	}
}

func (w *workspace) judgeRandomTexts(g *texts) {
	var config strings.Builder
	sources, mayAlarm := map[string]string{}, map[string]bool{}
	for i := range textsInAPlan {
		code, start := fmt.Sprint("t", i), len(g.declared)
		g.mayAlarm = false
		summary := g.text(1+g.IntN(3), g.IntN(2) == 0)
		if g.IntN(10) == 0 {
			w.module(code, "variable \"in\" {}\n"+strings.Replace(firing("data", "x", code), `"Fired"`, "var.in.a", 1))
			g.declared = append(g.declared, fmt.Sprintf("module %q {\nsource = \"./%[1]s\"\nin = { a = %s, b = var.secret }\n}", code, summary))
		} else {
			fmt.Fprintf(&config, "warning {\ncondition = true\ncode = %q\nsummary = %s\n}\n", code, summary)
		}
		sources[code] = strings.Join(g.declared[start:], "\n") + "\n" + summary
		mayAlarm[code] = g.mayAlarm
	}
	w.write("child/main.tf", textChild)
	for output, kind := range typeOfOutput {
		w.write(output+"/main.tf", fmt.Sprintf("variable \"in\" { type = %s }\noutput %q { value = var.in }", kind, output))
	}
	w.init(textInputs + strings.Join(g.declared, "\n") + "\nresource \"validation_rules\" \"x\" {\n" + config.String() + "}\n")
	plan := w.plan("-json").succeeds()

	printsSecret := map[string]bool{}
	for line := range strings.Lines(plan.output) {
		var entry struct{ Diagnostic struct{ Summary string } }
		must(w.t, json.Unmarshal([]byte(line), &entry))
		if text, code, found := strings.Cut(entry.Diagnostic.Summary, " ("); found {
			printsSecret[strings.TrimSuffix(code, ")")] = strings.Contains(text, "SECRET")
		}
	}
	plan.require(len(printsSecret) == textsInAPlan, "the plan printed only %d texts", len(printsSecret))

	isFound := map[string]bool{}
	found, _ := w.findings("rules .")
	for _, f := range found {
		isFound[f.Rule] = isFound[f.Rule] || f.Finding == "secret"
	}
	for code, prints := range printsSecret {
		if prints && !isFound[code] {
			w.t.Errorf("rules misses a secret in\n%s", sources[code])
		}
		if !prints && isFound[code] && !mayAlarm[code] {
			w.t.Errorf("rules finds a secret in the plain\n%s", sources[code])
		}
	}
}
