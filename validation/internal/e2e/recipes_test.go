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
		w.apply("cidr=10.0.0.0/16").succeeds().warnsAtPlan("The cidr input is deprecated (vpc.old_cidr)")
		w.with(strict).plan("cidr=10.0.0.0/16").says(`Write cidr_blocks = ["10.0.0.0/16"] instead.`)
		w.module(".", strings.Replace(blocks[0], "jsonencode([var.cidr])", "var.cidr", 1))
		w.plan().fails("Invalid template interpolation value")
	},
	"Guard an expression": func(w *workspace, blocks []string) {
		config := blocks[0]
		if !w.refreshesInsideThePlan() {
			config = blocksUnder(w.t, "old-terraform", "Guard an expression", "terraform")[0]
		}
		const ours, raw = "There is no size huge (vm.size)", "Invalid index"
		waived := w.with("VALIDATION_WAIVE_ERRORS=vm.size")
		w.init(config)
		w.plan("size=huge").fails(ours)
		w.apply().succeeds().prints("cpus = 2")
		w.plan("size=huge").fails(ours)
		waived.apply("size=huge").fails(raw)
		w.run("output").prints("cpus = 2")
		if !w.plansBeforeDestroy() {
			return
		}
		waived.destroy("size=huge").fails(raw)
		waived.destroy("size=huge", "-refresh=false").succeeds()

		unguarded := strings.Replace(config, "depends_on = [validation_errors.size]", "", 1)
		w.module(".", unguarded)
		w.plan("size=huge").prints("Error: " + raw)
		w.module(".", strings.Replace(unguarded, "= local.cpus[", "= validation_errors.size.triggered ? null : local.cpus[", 1))
		waived.apply("size=huge").succeeds().omits("cpus =")
	},
	"Remind of an expiry": func(w *workspace, blocks []string) {
		w.needs(w.hasPlanTimestamp(), "plantimestamp")
		in := func(days int) string { return time.Now().AddDate(0, 0, days).UTC().Format(time.RFC3339) }
		soon, later := in(29), in(31)
		w.initUpstream(blocks[0], "expiry")
		w.apply("expiry=" + later).succeeds().warns()
		w.plan("expiry=" + soon).plansNothing().warns("The certificate expires at " + soon + " (tls.expiry)")

		w.module("upstream", strings.Replace(blocks[0], `data "validation_warnings" "certificate" {`, "resource \"validation_warnings\" \"certificate\" {\nstore_rules = false", 1))
		w.apply("expiry=" + later).succeeds()
		w.plan("expiry=" + soon).succeeds().prints(databaseReplaced)
	},
	"Check an ephemeral password": func(w *workspace, blocks []string) {
		w.init(blocks[0])
		w.stopsASavedPlanWithABadPassword()
	},
	"Test a child module's rule": func(w *workspace, blocks []string) {
		w.needs(w.hasMocks(), "mock_provider")
		w.openExample("module-test")
		if !strings.Contains(readFile(w.t, w.dir, "pool/main.tf"), blocks[0]) {
			w.t.Fatal("the example does not have the recipe's output")
		}
		// Only the real fixture repeats its input.
		w.write("versions.tf", strings.Replace(readFile(w.t, w.dir, "versions.tf"), "validation = {", "fixture = { source = \"terraform.local/local/fixture\" }\nvalidation = {", 1))
		w.write("cloud.tf", `
			data "fixture_thing" "cloud" {
			  input = "real"
			  lifecycle {
			    postcondition {
			      condition     = self.output != "real"
			      error_message = "The real cloud was reached."
			    }
			  }
			}`)
		recipe := onFixture(blocks[1])
		w.write("tests/rules.tftest.hcl", recipe)
		w.runInit().succeeds()
		enforced := w.with("VALIDATION_ENFORCE=size.*")
		enforced.run("test").fails("min_size is greater than max_size (size.order)").prints("1 passed, 1 failed")
		enforced.follow("recipes", "Test a child module's rule").succeeds().prints("2 passed, 0 failed")

		w.write("tests/rules.tftest.hcl", strings.Replace(recipe, "fixture = fixture", "", 1))
		w.run("test").prints("The real cloud was reached.", "1 passed, 1 failed")
		w.write("tests/rules.tftest.hcl", recipe)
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

// stopsASavedPlanWithABadPassword leaves the dependent with no change, which is when OpenTofu 1.12 would skip the check.
func (w *workspace) stopsASavedPlanWithABadPassword() {
	w.t.Helper()
	const good = "password=correct-horse-battery"
	w.apply(good).succeeds()
	w.write("other.tf", `resource "terraform_data" "other" {}`)
	w.plan(good, "-out=saved").succeeds()
	w.apply("password=hunter2", "saved").fails("The password is too short (password.length)")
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
