package e2e

import (
	"strings"
	"testing"
	"time"
)

// recipes maps each heading of the manual's recipes to a test of the blocks under it.
var recipes = map[string]func(w *workspace, blocks []string){
	"Deprecate an optional input": func(w *workspace, blocks []string) {
		w.init(blocks[0])
		w.apply().succeeds().warns()
		w.apply("cidr=10.0.0.0/16").succeeds().warns("The cidr input is deprecated (vpc.old_cidr)").says(`Write cidr_blocks = ["10.0.0.0/16"] instead.`)
		w.module(".", strings.Replace(blocks[0], "jsonencode([var.cidr])", "var.cidr", 1))
		w.plan().fails("Invalid template interpolation value")
	},
	"Guard an expression": func(w *workspace, blocks []string) {
		config := blocks[0]
		if !w.refreshesInsideThePlan() {
			config = strings.NewReplacer(`resource "`, `data "`, "= validation_errors.", "= data.validation_errors.").Replace(config)
		}
		w.init(config)
		w.plan("size=huge").fails("There is no size huge")
		w.apply().succeeds().prints("cpus = 2")
		w.plan("size=huge").fails("There is no size huge")
		w.module(".", strings.Replace(blocks[0], "validation_errors.size.triggered ? null : ", "", 1))
		w.plan("size=huge").prints("Error: Invalid index")
	},
	"Remind of an expiry": func(w *workspace, blocks []string) {
		w.needs(w.hasPlanTimestamp(), "plantimestamp")
		in := func(days int) string { return time.Now().AddDate(0, 0, days).UTC().Format(time.RFC3339) }
		soon, later := in(29), in(31)
		w.init(blocks[0])
		w.apply("expiry=" + later).succeeds().warns()
		w.plan("expiry=" + later).plansNothing()
		w.plan("expiry=" + soon).succeeds().warns("The certificate expires at " + soon)
	},
	"Test a child module's rule": func(w *workspace, blocks []string) {
		w.needs(w.hasTests(), "test command")
		w.openExample("module-test")
		if !strings.Contains(readFile(w.t, w.dir, "pool/main.tf"), blocks[0]) {
			w.t.Fatal("the example does not have the recipe's output")
		}
		w.write("tests/rules.tftest.hcl", blocks[1])
		w.run("test").succeeds().prints("2 passed, 0 failed")
		w.breakOrderRule("false")
		w.run("test").fails("Test assertion failed").prints("1 passed, 1 failed")
	},
	"Turn a precondition into a rule": func(w *workspace, blocks []string) {
		w.init(w.portable(blocks[1]))
		w.plan().succeeds()
		w.plan("replicas=2").fails("The number of replicas must be odd")
		if w.hasTerraformData() {
			w.module(".", blocks[0])
			w.plan().succeeds()
			w.plan("replicas=2").fails("Resource precondition failed")
		}
	},
}

func TestRecipes(t *testing.T) {
	t.Parallel()
	page := pages(t)["website/docs/guides/recipes.html.markdown"]
	if count := strings.Count(page, "\n## "); count != len(recipes) {
		t.Errorf("there are %d recipes and %d tests", count, len(recipes))
	}
	for heading, run := range recipes {
		t.Run(heading, func(t *testing.T) {
			scenario(t, func(w *workspace) { run(w, blocksUnder(w.t, "recipes", heading, "terraform")) })
		})
	}
}
