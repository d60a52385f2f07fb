package e2e

// These tests keep true what the manual says of the mistakes that users make, and of the way out.

import (
	"strings"
	"testing"
)

func TestIgnoringTheResultsOfAnUnstoredValidatorLetsALateConditionPass(t *testing.T) {
	const config = `
		variable "late" {}
		resource "fixture_thing" "late" { input = var.late }
		resource "validation_error" "x" {
		  store_rules = false
		  condition   = fixture_thing.late.output == "bad"
		  summary     = "Stop"
		  lifecycle { ignore_changes = [triggered, triggered_codes] }
		}`
	every.scenario(t, func(w *workspace) {
		w.init(config)
		w.apply("late=good").succeeds()
		w.apply("late=bad").succeeds().omits("Error: Stop")
		w.module(".", strings.Replace(config, "triggered, triggered_codes", "", 1))
		w.apply("late=good").succeeds()
		w.apply("late=bad").fails("Stop")
	})
}

func TestIgnoringAnArgumentFreezesAValidatorOrLosesTheArgument(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.refreshesInsideThePlan(), "ignore_changes that reaches a provider's configuration")
		w.init(`
			variable "on" { type = bool }
			resource "validation_errors" "frozen" {
			  error {
			    condition = var.on
			    summary   = "Stop"
			  }
			  lifecycle { ignore_changes = [error] }
			}
			resource "validation_warning" "nameless" {
			  store_rules = false
			  condition   = var.on
			  summary     = "Old"
			  code        = "old"
			  lifecycle { ignore_changes = [code] }
			}`)
		w.apply("on=false").succeeds()
		w.with("VALIDATION_ENFORCE=old").plan("on=true").succeeds().warns("Old")
	})
}

func TestTheWaysRoundAnEnforcedRuleAndTheirRemedies(t *testing.T) {
	const config = `
		variable "public" { default = "yes" }
		resource "fixture_thing" "late" { input = var.public }
		resource "validation_rules" "x" {
		  warning {
		    condition = var.public == "yes"
		    summary   = "Public"
		  }
		}
		resource "fixture_thing" "bucket" { input = "b" }`
	guarded := strings.Replace(config, `{ input = "b" }`, "{\ninput = \"b\"\ndepends_on = [validation_rules.x]\n}", 1)
	ends.scenario(t, func(w *workspace) {
		w = w.with(`VALIDATION_POLICY={"enforce": ["*"]}`)
		w.init(config)
		w.plan("-target=fixture_thing.bucket").succeeds()
		w.module(".", guarded)
		w.plan("-target=fixture_thing.bucket").fails("Public")

		w.module(".", strings.Replace(guarded, `var.public == "yes"`, `fixture_thing.late.output == "yes"`, 1))
		w.plan().succeeds()
		w.apply().fails("Public")
		w.holds("late", "yes")
		w.holds("bucket", "")

		w.module(".", strings.Replace(config, "warning {", "lifecycle { ignore_changes = [warning] }\nwarning {", 1))
		w.apply("public=no").succeeds()
		if w.refreshesInsideThePlan() {
			w.plan().succeeds()
		}
	})
}

func TestACheckBlockKeepsADataSourceFromFailingTheRun(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.hasCheckBlocks(), "check blocks")
		const rule = `
			data "validation_error" "x" {
			  condition = true
			  summary   = "Stop"
			  code      = "stop"
			}
			`
		w = w.with(strict, "VALIDATION_ENFORCE=*")
		w.init(`check "x" {` + rule + `
			  assert {
			    condition     = data.validation_error.x.id != ""
			    error_message = "No id."
			  }
			}`)
		w.apply().succeeds().warns("Stop (stop)")
		w.module(".", rule)
		w.plan().fails("Stop (stop)")
	})
}

const happyPath = `
	run "the_defaults_pass" { command = plan }`

func TestALenientTestFileHidesABrokenRuleAndTheExamplesDoesNot(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.hasTests(), "test command")
		w.openExample("module-test")
		w.edit("main.tf", `var.min_size > var.max_size`, "true")
		w.run("test").isRed().prints(`"the_defaults_fire_no_rule"... fail`)
		w.write("tests/strict.tftest.hcl", `provider "validation" { errors_as_warnings = true }`+happyPath)
		w.run("test", "-filter=tests/strict.tftest.hcl").succeeds().prints("1 passed, 0 failed")
	})
}

func TestMockingThisProviderSwitchesEveryRuleOff(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.hasMocks(), "mock_provider")
		w.init(`
			resource "fixture_thing" "server" {}
			resource "validation_error" "x" {
			  condition = true
			  summary   = "Stop"
			}`)
		w = w.with("VALIDATION_ENFORCE=*")
		w.write("main.tftest.hcl", `mock_provider "validation" {}`+happyPath)
		w.run("test").succeeds().warns().prints("1 passed, 0 failed")
		w.write("main.tftest.hcl", `mock_provider "fixture" {}`+happyPath)
		w.run("test").fails("Stop")
	})
}

func TestADataSourceThatRefersToAChangingResourceWaitsUnlessALocalStandsBetween(t *testing.T) {
	const config = `
		resource "fixture_thing" "server" { input = "known" }
		locals { input = fixture_thing.server.input }
		MODE "validation_error" "x" {
		  condition = true
		  summary   = "It is ${fixture_thing.server.input}"
		}`
	every.bothModes(t, config, func(w *workspace, mode string) {
		w.needs(w.readsPlannedValues(), "planned values for a data source to read")
		if r := w.plan(); mode == "data" && w.refreshesInsideThePlan() {
			r.succeeds()
			w.apply().fails("It is known")
			w.destroy("-refresh=false").succeeds()
		} else {
			r.fails("It is known")
		}
		w.module(".", strings.NewReplacer("MODE", mode, "${fixture_thing.server.input}", "${local.input}").Replace(config))
		w.plan().fails("It is known")
	})
}

func TestAValidatorIsNeitherImportedNorMovedToAnotherTypeButCanBeReplaced(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`resource "validation_errors" "x" {}`)
		w.run("import", "validation_errors.x", "id").fails("resource validation_errors doesn't support import")
		w.apply().succeeds()
		const other = `resource "validation_warnings" "x" {}`
		if w.hasMovedBlocks() {
			w.module(".", other+"\nmoved {\nfrom = validation_errors.x\nto = validation_warnings.x\n}\n")
			w.plan().failsWithOneOf("Resource type mismatch", "Move Resource State Not Supported", "Unsupported `moved` across resource types")
		}
		w.module(".", other)
		w.apply().succeeds().prints("1 added, 0 changed, 1 destroyed")
	})
}
