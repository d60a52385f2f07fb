package e2e

// These tests follow the guides for a module's author and for its caller, and look for harm too.

import (
	"strings"
	"testing"
	"time"
)

func TestASubjectLetsACallerWaiveOneBucket(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.setPolicy(waiver("bucket.public@www", "null"))
		w.init(snippet(w.t, "writing-rules", "Give a code a subject", "terraform"))
		w.write("terraform.tfvars", "public = { www = true, logs = false }")
		w.apply().succeeds().warns("The bucket is public (bucket.public@www)")
		w.plan("public={www=true,logs=true}").fails("The bucket is public (bucket.public@logs)")
	})
}

func TestTheDeprecationWarnsAndChangesNothingDownstream(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		const deprecated = "The cidr input is deprecated (vpc.old_cidr)"
		recipe := snippet(w.t, "writing-rules", "Deprecate an input", "terraform")
		if w.showsPlanWarnings() {
			w.initUpstream(recipe, "cidr")
		} else {
			w.init(recipe)
		}
		w.apply().succeeds().warns()
		w.apply("cidr=10.0.0.0/16").succeeds().warns(deprecated).says(`Write cidr_blocks = ["10.0.0.0/16"] instead.`).prints("0 added", "0 destroyed")
		w = newWorkspace(w.t, w.cli)
		w.init(strings.Replace(recipe, "jsonencode([var.cidr])", "var.cidr", 1))
		w.plan().fails("Invalid template interpolation value")
	})
}

func TestTheDeprecationForOldCLIsShowsAtPlanOnceAndFailsNoCaller(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		const summary, old = "The cidr input is deprecated", "cidr=10.0.0.0/16"
		recipe := snippet(w.t, "limits", "Deprecate an input on 0.12 and 0.13", "terraform")
		w.init(recipe)
		w.apply().succeeds().omits(summary)
		w.plan(old).succeeds().prints(summary, "Write cidr_blocks instead.")
		w.apply(old).succeeds().warns(summary + " (vpc.old_cidr)")
		if r := w.plan(old).plansNothing(); !w.showsPlanWarnings() {
			r.omits(summary)
		}

		w = newWorkspace(w.t, w.cli)
		w.module("vpc", recipe)
		w.init("resource \"fixture_thing\" \"range\" { input = \"10.0.0.0/16\" }\nmodule \"vpc\" {\nsource = \"./vpc\"\ncidr = fixture_thing.range.output\n}")
		w.apply().succeeds().warns(summary + " (vpc.old_cidr)")

		if w.takesModuleDependsOn() {
			w = newWorkspace(w.t, w.cli)
			w.initUpstream(recipe, "cidr")
			w.apply().succeeds()
			w.plan(old).succeeds().prints(databaseReplaced)
		}
	})
}

func TestASubjectThatASecondModuleBlockReusesIsWaivedTooAndAuditShowsIt(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.module("buckets", snippet(w.t, "writing-rules", "Give a code a subject", "terraform"))
		call := func(name, key string) string {
			return "module \"" + name + "\" {\nsource = \"./buckets\"\npublic = { " + key + " = true }\n}\n"
		}
		w.init(call("old", "www") + call("new", "www"))
		w = w.underPolicy("waivers: [{rule: bucket.public@www, stack: shop, reason: Why, expires: never}]")
		w.record("shop").succeeds()
		w.finds("audit report.jsonl", "fired shop bucket.public@www", "shared shop bucket.public@www")
		w.module(".", call("old", "www")+call("new", "new-www"))
		w.record("shop").fails("The bucket is public (bucket.public@new-www)")
	})
}

func TestTheReminderComesDueAndChangesNothingDownstream(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.needs(w.hasPlanTimestamp(), "plantimestamp")
		in := func(days int) string { return time.Now().AddDate(0, 0, days).UTC().Format(time.RFC3339) }
		soon, later := in(29), in(31)
		w.initUpstream(exampleSources(w.t, "expiry-reminder")["main.tf"], "expiry")
		w.apply("expiry=" + later).succeeds().warns()
		w.plan("expiry=" + soon).plansNothing().warns("The certificate expires at " + soon + " (tls.expiry)")
	})
}

func TestTheGuardShowsOnlyOurErrorAndAppliesNothingUnderAWaiver(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		config := snippet(w.t, "limits", "Guard an expression on 0.12 and 0.13", "terraform")
		if w.refreshesInsideThePlan() {
			config = w.portable(snippet(w.t, "writing-rules", "Guard a resource or an expression", "terraform"))
		}
		const ours, raw = "There is no size huge (vm.size)", "Invalid index"
		waived := w.with("VALIDATION_WAIVE_ERRORS=vm.size")
		w.init(config)
		w.plan("size=huge").fails(ours)
		w.apply().succeeds()
		w.plan("size=huge").fails(ours)
		waived.apply("size=huge").fails(raw)
		if w.plansBeforeDestroy() {
			w.plan().plansNothing()
			waived.destroy("size=huge").fails(raw)
			waived.destroy("size=huge", "-refresh=false").succeeds()
			w.module(".", strings.Replace(config, "depends_on = [validation_rules.size]", "", 1))
			w.plan("size=huge").prints("Error: " + raw)
		}
	})
}

func TestTheEphemeralRecipeStopsASavedPlanWithABadPassword(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(snippet(w.t, "when-checks-run", "Ephemeral resources", "terraform"))
		w.stopsASavedPlanWithABadPassword()
	})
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

func TestTheRecipeForTestsCatchesABrokenRuleAndKeepsToMocks(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.hasMocks(), "mock_provider")
		sections := guide(w.t, "writing-rules").sections()
		module := snippet(w.t, "writing-rules", "Add a rule", "terraform")
		tests := snippet(w.t, "writing-rules", "Test that a rule fires", "terraform")
		w.walkThrough(sections["Add a rule"] + sections["Test that a rule fires"])
		enforced := w.with("VALIDATION_ENFORCE=pool.*", `VALIDATION_POLICY={"enforce": ["pool.*"]}`)
		enforced.run("test").fails("The size is over the quota (pool.quota)").prints("1 passed, 1 failed")
		enforced.follow("testing", "Tests in a fleet's CI").succeeds().prints("2 passed, 0 failed")
		w.follow("writing-rules", "Test that a rule fires").succeeds()
		w.write("main.tf", strings.Replace(module, "error {", "warning {", 1))
		w.run("test").succeeds()
		enforced.follow("writing-rules", "Test that a rule fires").fails()
		w.write("main.tf", strings.Replace(module, "var.size > 100", "false", 1))
		w.run("test").fails("Test assertion failed").prints("1 passed, 1 failed")
		w.write("main.tf", module+"resource \"validation_warning\" \"x\" {\ncondition = true\nsummary = \"Stray\"\n}\n")
		w.run("test").fails("Stray").prints("0 passed, 1 failed")

		// The lenient run gets past a guarded expression only because of its target.
		w.write("main.tf", module+"resource \"terraform_data\" \"x\" {\ninput = [1, 2][var.size]\ndepends_on = [validation_rules.inputs]\n}\n")
		w.run("test").succeeds().prints("2 passed, 0 failed")
		tests = strings.Replace(tests, "target = [validation_rules.inputs]", "", 1)
		w.write("main.tftest.hcl", tests)
		w.run("test").fails("Invalid index")

		// Only the real fixture repeats its input.
		w.init(withFixture(module) + `
			data "fixture_thing" "cloud" {
			  input = "real"
			  lifecycle {
			    postcondition {
			      condition     = self.output != "real"
			      error_message = "The real cloud was reached."
			    }
			  }
			}`)
		tests = "mock_provider \"fixture\" {}\n" + tests
		w.write("main.tftest.hcl", tests)
		w.run("test").prints("The real cloud was reached.", "1 passed, 1 failed")
		w.write("main.tftest.hcl", strings.Replace(tests, "validation.lenient", "validation.lenient, fixture = fixture", 1))
		w.run("test").succeeds().prints("2 passed, 0 failed")
	})
}

func TestTheRecipeForWarningsCatchesOneThatIsMissingStrayOrAnError(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.needs(w.hasTests(), "test command")
		section := guide(w.t, "testing").sections()["Test for a warning, and for none"]
		w.walkThrough(section)
		w.run("test").succeeds().prints("2 passed, 0 failed")
		for _, change := range [][]string{{"var.cidr != null", "false"}, {"var.cidr != null", "true"}, {"warning {", "error {"}} {
			w.write("main.tf", strings.NewReplacer(change...).Replace(section.blocks("terraform")[0]))
			w.run("test").prints("1 passed, 1 failed")
		}
	})
}

func TestACallerCanPasteTheManualsProviderBlock(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.module("service", exampleSources(w.t, "root-policy")["service/main.tf"])
		w.write("main.tf", "module \"service\" {\nsource = \"./service\"\nname = \"batch\"\nspot = true\n}\n")
		if w.takesSource() {
			w.write("policy.tf", `provider "validation" {}`)
			w.runInit().failsWithOneOf("Failed to query available provider packages", "Failed to install provider").says("hashicorp/validation")
		}
		block := snippet(w.t, "waivers", "Waive an error", "terraform")
		w.write("policy.tf", endingIn(2, block))
		w.runInit().succeeds()
		w.apply().succeeds().says("has 2 days left. Reason: Batch jobs can be run again")
		w.write("policy.tf", endingIn(0, block))
		w.plan().fails("Spot instances can stop at any time (svc.spot@batch)").says("its waiver has ended")
	})
}

func TestTheRecipeWaivesOneCallOfAModuleAndStillPromotesInIt(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		recipe := endingIn(20, withFixture(snippet(w.t, "settings", "Waive a rule in one call of a module", "terraform")))
		w.module("service", strings.ReplaceAll(exampleSources(w.t, "root-policy")["service/main.tf"], "@${var.name}", "")+`resource "fixture_thing" "server" {}`)
		const other = `
			variable "web_spot" { default = false }
			provider "fixture" {}
			resource "fixture_thing" "network" {}
			module "web" {
			  source = "./service"
			  spot   = var.web_spot
			}`
		const spot = "Spot instances can stop at any time (svc.spot)"
		w.init(recipe + other)
		w.apply().succeeds().warns(spot)
		w.plan("web_spot=true").fails(spot)

		deprecated := strings.Replace(recipe, "spot      = true", `size = "small"`, 1)
		w.module(".", deprecated+other)
		w.plan().fails("The size input is deprecated (svc.deprecated.size)")
		w.module(".", strings.Replace(deprecated, "\"batch\"\n  promote_warnings = [\"svc.deprecated.*\"]", `"batch"`, 1)+other)
		w.plan().succeeds()
	})
}
