package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestPassingUnstoredRulesStayOutOfThePlanAndTheState(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			variable "rules" { default = 20 }
			variable "text" { default = "Rule" }
			variable "edited" { default = false }
			resource "validation_errors" "x" {
			  count       = 50
			  store_rules = false
			  dynamic "error" {
			    for_each = var.edited ? reverse(range(var.rules)) : range(var.rules)
			    content {
			      condition = error.value > 100
			      summary   = "${var.text} ${error.value}"
			      details   = var.edited ? timestamp() : "Advice"
			      code      = "rule.${error.value}"
			    }
			  }
			}`)
		r := w.plan("-out=saved").succeeds().prints("50 to add").omits("Rule", "Advice")
		r.require(strings.Count(r.output, "\n") <= 50*10, "want at most ten lines for each instance")
		w.run("show -json", "saved").succeeds().omits("Rule 1", "rule.1")
		w.apply("saved").succeeds()
		w.stateOmits("Rule", "Advice", "rule.")
		w.plan("text=Reworded", "rules=25", "edited=true").plansNothing()
		w.plan("rules=0").plansNothing()
	})
}

func TestEveryTypeCanLeaveItsRulesUnstored(t *testing.T) {
	every.bothModes(t, `
		variable "on" { default = false }
		variable "text" { default = "Text" }
		MODE "validation_error" "x" {
		  store_rules = false
		  condition   = var.on
		  summary     = var.text
		  code        = "single"
		}
		MODE "validation_warnings" "x" {
		  store_rules = false
		  warning {
		    condition = true
		    summary   = var.text
		    code      = "listed"
		  }
		}
		output "read" {
		  value = jsonencode([
		    REF.validation_error.x.summary, REF.validation_error.x.triggered_codes,
		    REF.validation_warnings.x.warning, REF.validation_warnings.x.triggered_codes,
		  ])
		}`, func(w *workspace, _ string) {
		w.apply().succeeds()
		w.run("output", "read").prints(`[null,[],[],[`, "listed")
		w.stateOmits("Text", "single")
		if r := w.plan("text=Other").plansNothing(); w.showsPlanWarnings() {
			r.warns("Other (listed)")
		}
		w.plan("on=true").fails("Text (single)").says("condition = var.on")
	})
}

func TestRewordingAPassingRuleReplacesADatabaseDownstreamOnlyIfItIsStored(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.initUpstream(`
			variable "text" {}
			variable "store" {}
			resource "validation_errors" "x" {
			  store_rules = var.store
			  error {
			    condition = false
			    summary   = var.text
			  }
			}`, "text", "store")
		w.apply("store=false", "text=Tpyo").succeeds()
		w.plan("store=false", "text=Typo").plansNothing()
		w.apply("store=true", "text=Tpyo").succeeds()
		w.plan("store=true", "text=Typo").succeeds().prints(databaseReplaced)
	})
}

func TestAnUnstoredRuleFiresAtApplyAloneOrBesideOneThatWasTrue(t *testing.T) {
	every.bothSeverities(t, `
		variable "early" { default = false }
		variable "late" { default = "no" }
		resource "fixture_thing" "late" { input = var.late }
		resource "validation_LEVELs" "x" {
		  store_rules = false
		  LEVEL {
		    condition = var.early
		    summary   = "Early"
		    code      = "early"
		  }
		  LEVEL {
		    condition = fixture_thing.late.output == "yes"
		    summary   = "Late"
		  }
		}`, func(w *workspace, level string) {
		w.apply().succeeds().warns()
		w.plan("late=yes", "-out=saved").succeeds().warns()
		w.apply("saved").fires(level, "Late")

		// Only a plan that is lenient gets a true error as far as apply.
		w.with(lenient).apply("early=true").succeeds().warns("Early (early)")
		w.with(lenient).plan("early=true", "late=yes", "-out=saved").succeeds()
		w.apply("saved").fires(level, "Early (early)", "Late")
	})
}

func TestSwitchingStoreRulesIsOneUpdateInPlace(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			variable "store" { default = null }
			resource "validation_error" "x" {
			  store_rules = var.store
			  condition   = false
			  summary     = "Stop"
			  details     = "Why"
			}`)
		w.apply().succeeds()
		id := w.state()["validation_error.x"].ID
		for _, step := range []struct{ store, details string }{{"store=false", ""}, {"store=true", "Why"}} {
			w.apply(step.store).succeeds().prints("0 added, 1 changed, 0 destroyed")
			if got := w.state()["validation_error.x"]; got.ID != id || got.Details != step.details {
				w.t.Fatalf("with %s the state holds %+v", step.store, got)
			}
		}
		w.plan("store=true").plansNothing()
	})
}

func TestStoreRulesMustBeKnownAtPlan(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(`
			resource "fixture_thing" "late" { input = "false" }
			resource "validation_errors" "x" { store_rules = fixture_thing.late.output }`)
		w.run("validate").succeeds()
		w.plan().fails("Invalid store_rules argument").says("it must be known at plan")
	})
}

func TestAnUnstoredRuleAboutASecretPlansNothing(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.hasSensitiveVariables(), "sensitive values")
		const config = `
			variable "secret" {
			  default   = "swordfish"
			  sensitive = true
			}
			resource "validation_error" "x" {
			  store_rules = false
			  condition   = length(var.secret) < 8
			  summary     = "Short"
			}
			resource "validation_errors" "x" {
			  store_rules = false
			  error {
			    condition = %s(length(var.secret) < 8)
			    summary   = "Short"
			  }
			}
			resource "validation_rules" "x" {
			  error {
			    condition = false
			    summary   = %[1]s(substr(var.secret, 0, 1))
			  }
			}`
		w.init(fmt.Sprintf(config, ""))
		w.apply().succeeds()
		if w.missesUnstoredMarks() {
			w.plan().succeeds().prints("validation_errors.x will be updated", "validation_rules.x will be updated", "2 to change")
			w.module(".", fmt.Sprintf(config, "nonsensitive"))
		}
		w.plan().plansNothing()
	})
}

func TestATestAssertsOnTriggeredCodes(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.hasTests(), "test command")
		const validator = `
			variable "store" {}
			resource "validation_warnings" "x" {
			  store_rules = var.store
			  dynamic "warning" {
			    for_each = ["b", "fine", null, "a"]
			    content {
			      condition = warning.value != "fine"
			      summary   = "Old"
			      code      = warning.value
			    }
			  }
			}
			output "codes" { value = validation_warnings.x.triggered_codes }
			`
		var runs strings.Builder
		for _, store := range []bool{true, false} {
			fmt.Fprintf(&runs, `
				run "store_%[1]t" {
				  command = plan
				  variables { store = %[1]t }
				  assert {
				    condition     = validation_warnings.x.triggered_codes == tolist(["b", "", "a"])
				    error_message = "Wrong codes."
				  }
				  assert {
				    condition     = module.child.codes == tolist(["b", "", "a"])
				    error_message = "Wrong codes in the child."
				  }
				}`, store)
		}
		w.write("main.tftest.hcl", runs.String())
		w.module("child", validator)
		w.init(validator + `module "child" {
			  source = "./child"
			  store  = var.store
			}`)
		w.with("VALIDATION_IGNORE_WARNINGS=*").run("test").succeeds().prints("2 passed, 0 failed")
	})
}
