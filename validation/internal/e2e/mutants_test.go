package e2e

// This test breaks examples/module-test in many ways, and runs the CI that its README gives.

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// mutant is a change to the example, and what the first check that fails must print. With "" none may fail.
type mutant struct {
	main, child, want string
}

const assertionFails = "Test assertion failed"

// ruleMutants changes each rule that the example has.
func ruleMutants(t *testing.T, random *rand.Rand, source string) map[string]mutant {
	mutants := map[string]mutant{}
	rules := regexp.MustCompile(`(?s)  (error|warning) \{\n +condition = (.*?)\n.*?code += "(.*?)"\n  \}\n`).FindAllStringSubmatch(source, -1)
	if len(rules) != strings.Count(source, "condition =") {
		t.Fatalf("found only %d rules", len(rules))
	}
	for _, parts := range rules {
		block, severity, condition, code := parts[0], parts[1], parts[2], parts[3]
		change := func(from, to, want string) mutant {
			return mutant{main: strings.Replace(source, block, strings.Replace(block, from, to, 1), 1), want: want}
		}
		otherSeverity := map[string]string{"error": "warning", "warning": "error"}[severity]
		otherCode := pick(random, code+"s", code+"@pool", strings.ToUpper(code), "")
		mutants[code+" is negated"] = change(condition, "!("+condition+")", `"the_defaults_fire_no_rule"... fail`)
		mutants[code+" is dropped"] = change(block, "", assertionFails)
		mutants[code+" has the other severity"] = change(severity, otherSeverity, assertionFails)
		mutants[code+" has another code"] = change(code, otherCode, assertionFails)
	}
	return mutants
}

// addedMutants adds a mistake, in a validator of a random type and form.
func addedMutants(random *rand.Rand, source string) map[string]mutant {
	validator := func(condition, code, summary string) string {
		severity := pick(random, "error", "warning")
		rule := fmt.Sprintf("condition = %s\ncode = %s\nsummary = %s\n", condition, code, summary)
		return fmt.Sprintf(pick(random,
			"%[1]s \"validation_%[2]s\" \"new\" {\n%[3]s}\n",
			"%[1]s \"validation_%[2]ss\" \"new\" {\n%[2]s {\n%[3]s}\n}\n",
			"resource \"validation_rules\" \"new\" {\n%[2]s {\n%[3]s}\n}\n",
		), pick(random, "resource", "data"), severity, rule)
	}
	const (
		never    = "var.min_size < 0"
		untested = "UNTESTED (1)"
		secret   = "PRINTS A SECRET (1)"
		child    = "module \"db\" {\nsource = \"${local.base}/db\"\n}\n"
		token    = "variable \"token\" {\ndefault = \"hunter2\"\nsensitive = true\n}\n"
	)
	source += token + `
		locals {
		  base   = "./modules"
		  prefix = "size"
		  marked = sensitive(var.max_size)
		  users  = [{ name = "Ann", password = var.token }]
		}
		`
	printing := func(text string) string { return strings.Replace(source, "no servers", "${"+text+"}", 1) }
	return map[string]mutant{
		"a condition is copied from a precondition": {
			main: source + validator("var.min_size >= 0", `"size.negative"`, `"Negative"`), want: "Error: Negative (size.negative)",
		},
		"a child's rule always fires": {
			main: source + child, child: validator("true", `"db.always"`, `"Always"`), want: "Error: Always (db.always)",
		},
		"no test fires a new subject":  {main: source + validator(never, `"size.order@negative"`, `"New"`), want: untested},
		"a new rule has no code":       {main: source + validator(never, "null", `"New"`), want: "It has no code."},
		"a new code has a constant":    {main: source + validator(never, `"${local.prefix}.negative"`, `"New"`), want: "size.negative"},
		"a child prints a secret":      {main: source + child, child: token + validator("false", `"db.token"`, "var.token"), want: secret},
		"a summary has sensitive()":    {main: printing("local.marked"), want: secret},
		"a summary has only the names": {main: printing(`join(",", local.users[*].name)`)},
		"a child has a provider block": {main: source + child, child: `provider "validation" {}`, want: "HAS ITS OWN PROVIDER BLOCK (1)"},
	}
}

func TestTheExamplesCIFailsForEveryMutant(t *testing.T) {
	t.Parallel()
	source := exampleSources(t, "module-test")["main.tf"]
	random := rand.New(rand.NewPCG(uint64(*seeds), 0))
	mutants := ruleMutants(t, random, source)
	maps.Copy(mutants, addedMutants(random, source))
	for _, name := range slices.Sorted(maps.Keys(mutants)) {
		t.Run(name, func(t *testing.T) {
			ends.scenario(t, func(w *workspace) { w.tryMutant(mutants[name]) })
		})
	}
}

func (w *workspace) tryMutant(m mutant) {
	w.needs(w.hasTests(), "test command")
	for path, source := range exampleSources(w.t, "module-test") {
		w.write(path, source)
	}
	if !w.tofu {
		// Terraform takes no local in a source if a test calls the module from another.
		m.main = strings.ReplaceAll(m.main, "${local.base}", "./modules")
	}
	w.write("main.tf", m.main)
	w.module("modules/db", m.child)
	w.runInit().succeeds()

	// The table alone would catch most mutants, so the author brings it up to date.
	before := w.runCheck(tableIsCurrent)
	w.shell("cp RULES.md old.md && terraform-provider-validation rules --format markdown . >RULES.md")
	hasChanged := readFile(w.t, w.dir, "old.md") != readFile(w.t, w.dir, "RULES.md")
	before.require(hasChanged == (before.process.ExitCode() == 1), "want a failure only for a table that is out of date")

	r := w.runCheck(testsPass)
	if r.process.ExitCode() == 0 {
		r = w.runCheck(noRuleIsUntested)
	}
	if m.want == "" {
		r.succeeds()
	} else {
		r.isRed().prints(m.want)
	}
}
