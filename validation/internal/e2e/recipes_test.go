package e2e

// These tests follow the guides for a module's author and for its caller, and look for harm too.

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestASubjectLetsACallerWaiveOneBucket(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.setPolicy(waiver("bucket.public@acme-www", "null"))
		w.init(snippet(w.t, "writing-rules", "Give a code a subject", "terraform"))
		w.write("terraform.tfvars", "public = { acme-www = true, acme-logs = false }")
		w.apply().succeeds().warns("The bucket is public (bucket.public@acme-www)")
		w.plan("public={acme-www=true,acme-logs=true}").fails("The bucket is public (bucket.public@acme-logs)")
	})
}

func TestTheFirstRulesOfTheGuideFireOnAValueFromTheCommandLine(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(snippet(w.t, "writing-rules", "Add a rule", "terraform"))
		w.plan("size=101").fails("The size is over the quota (pool.quota)").says("It is 101")
		w.apply("size=0").succeeds().warns("The pool is empty (pool.empty)")
	})
}

func TestTheDeprecationWarnsAtEachRunAndPlansNoChange(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.showsPlanWarnings(), "warnings at plan")
		const deprecated, old = "The cidr input is deprecated (vpc.old_cidr)", "cidr=10.0.0.0/16"
		recipe := snippet(w.t, "writing-rules", "Deprecate an input", "terraform")
		w.initUpstream(`variable "cidr" { default = null }`, "cidr")
		w.apply(old).succeeds()
		w.module("upstream", recipe)
		w.runInit().succeeds()
		w.plan(old).plansNothing().warns(deprecated)
		for range 2 {
			w.apply(old).succeeds().warns(deprecated).says(`Write cidr_blocks = ["10.0.0.0/16"] instead.`).prints("0 added, 0 changed, 0 destroyed")
		}
		w.apply().succeeds().warns().prints("0 added, 0 changed, 0 destroyed")
		w.module("upstream", strings.Replace(recipe, "jsonencode([var.cidr])", "var.cidr", 1))
		w.plan().fails("Invalid template interpolation value")

		w = newWorkspace(w.t, w.cli)
		w.module("vpc", recipe)
		w.init("resource \"fixture_thing\" \"range\" { input = \"10.0.0.0/16\" }\nmodule \"vpc\" {\nsource = \"./vpc\"\ncidr = fixture_thing.range.output\n}")
		w.apply().succeeds().warns(deprecated)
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

func TestACallerCanWaiveARuleOfAModuleThatHasItsOwnProviderBlock(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		const failure = "There are more replicas than zones (db.replicas)"
		remedy := regexp.MustCompile("`(providers = .*?)`").FindStringSubmatch(string(guide(w.t, "waivers")))[1]
		rules := text(readFile(w.t, repository, "README.md")).blocks("terraform")[1]
		call := func(argument string) string {
			return "module \"db\" {\nsource = \"./db\"\nreplicas = 3\n" + argument + "\n}\n"
		}
		w.module("db", rules+`provider "validation" {}`)
		w.setPolicy(waiver("db.replicas", "null"))
		w.init(call(""))
		w.plan().fails(failure)
		w.module(".", call(remedy))
		w.apply().succeeds().prints("Warning: " + failure)

		w.module("db", rules+`provider "validation" { ignore_warnings = ["other"] }`)
		w.module(".", call(""))
		w.with("VALIDATION_WAIVE_ERRORS=db.replicas").plan().succeeds()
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
			config = w.portable(snippet(w.t, "writing-rules", "Guard a resource", "terraform"))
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
		w.init(snippet(w.t, "when-rules-run", "Ephemeral resources", "terraform"))
		w.stopsASavedPlanWithABadPassword()
	})
}

// stopsASavedPlanWithABadPassword leaves the dependent with no change, which is when OpenTofu 1.12 would skip the validator.
func (w *workspace) stopsASavedPlanWithABadPassword() {
	w.t.Helper()
	const good = "password=correct-horse-battery"
	w.apply(good).succeeds()
	w.write("other.tf", `resource "terraform_data" "other" {}`)
	w.plan(good, "-out=saved").succeeds()
	w.apply("password=hunter2", "saved").fails("The password is too short (password.length)")
}

func TestTheGuardKeepsTheServerAndWhatDependsOnItWhenItsRuleFailsAtApply(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.refreshesInsideThePlan(), "guard by depends_on")
		// Unlike terraform_data, the fixture is replaced when its input changes.
		recipe := strings.ReplaceAll(withFixture(snippet(w.t, "writing-rules", "Guard a resource", "terraform")), "terraform_data", "fixture_thing")
		recipe = strings.ReplaceAll(recipe, "var.size", "fixture_thing.size.output") + `resource "fixture_thing" "size" {
			input = var.size
			lifecycle { create_before_destroy = true }
		}`
		careless := regexp.MustCompile(`(server.output\s+)lifecycle.*`).ReplaceAllString(recipe, "$1")
		for config, address := range map[string]string{recipe: "2", careless: ""} {
			w = newWorkspace(w.t, w.cli)
			w.init(config)
			w.apply().succeeds()
			w.apply("size=huge").fails("There is no size huge (vm.size)")
			w.holds("server", "2")
			w.holds("address", address)
		}
	})
}

func TestTheRecipeForSecretsHidesAValueThatOnlyTheCallerMarks(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.hasIsSensitive(), "issensitive")
		w.module("db", snippet(w.t, "writing-rules", "Keep secrets out of the text", "terraform"))
		call := func(url string) string { return "module \"db\" {\nsource = \"./db\"\nurl = " + url + "\n}" }
		w.write("url", "http://admin:hunter2@db")
		w.init(call(`sensitive(file("url"))`))
		w.plan().fails("The URL does not use HTTPS (db.url)").says("It is (hidden)").omits("hunter2")
		w.with("VALIDATION_WAIVE_ERRORS=db.url").record("shop").succeeds().omits("hunter2")
		w.shell("cat report.jsonl").omits("hunter2")
		w.module(".", call(`"http://db"`))
		w.plan().says("It is http://db")
		w.command("rules", ".").succeeds()
	})
}

func TestACallerCanPasteTheManualsProviderBlock(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.module("db", text(readFile(w.t, repository, "README.md")).blocks("terraform")[1])
		w.write("main.tf", "module \"db\" {\nsource = \"./db\"\nreplicas = 3\n}\n")
		if w.takesSource() {
			w.write("policy.tf", `provider "validation" {}`)
			w.runInit().failsWithOneOf("Failed to query available provider packages", "Failed to install provider").says("hashicorp/validation")
		}
		readme := text(readFile(w.t, repository, "README.md")).blocks("terraform")
		declaration, _, _ := strings.Cut(readme[0], "variable")
		w.write("policy.tf", declaration+readme[2])
		w.runInit().succeeds()
		w.plan().succeeds()

		block := snippet(w.t, "waivers", "Waive an error", "terraform")
		w.write("policy.tf", endingIn(2, block))
		w.runInit().succeeds()
		w.apply().succeeds().says("has 2 days left. Reason: The third zone opens soon")
		w.write("policy.tf", endingIn(0, block))
		w.plan().fails("There are more replicas than zones (db.replicas)").says("its waiver has ended")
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
