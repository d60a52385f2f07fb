package e2e

// These tests are about validation_rules, the one form for every rule.

import (
	"strings"
	"testing"
)

// inputs has a rule of each severity, which is true if var.fire names it.
const inputs = `
	variable "fire" {}
	variable "text" {}
	resource "validation_rules" "inputs" {
	  warning {
	    condition = contains(split(",", var.fire), "warning")
	    summary   = var.text
	    details   = "Use the new input."
	    code      = "vpc.old_cidr"
	  }
	  error {
	    condition = contains(split(",", var.fire), "error")
	    summary   = "Too many replicas"
	    code      = "db.replicas"
	  }
	}
	`

const tooMany = "Too many replicas (db.replicas)"

func TestRulesFireAtPlanQuoteTheirOwnLineAndStoreNoText(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w = w.with("TF_VAR_text=Deprecated")
		w.init(inputs + `output "codes" { value = validation_rules.inputs.triggered_codes == null }`)
		r := w.plan("fire=error,warning").fails(tooMany).says(`condition = contains(split(",", var.fire), "error")`)
		if w.showsPlanWarnings() {
			r.says(`condition = contains(split(",", var.fire), "warning") Use the new input.`)
		}
		w.apply("fire=warning").succeeds().warns("Deprecated (vpc.old_cidr)").prints("codes = true")
		w.stateOmits("Deprecated", "new input", "vpc.", "replicas")
		w.plan("fire=warning").plansNothing()
		w.plan("fire=error").fails(tooMany)
	})
}

func TestARuleThatTurnsTrueIsWaivedOrIsEditedPlansNothing(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w = w.with("TF_VAR_text=Deprecated", "VALIDATION_WAIVE_ERRORS=db.replicas")
		if w.showsPlanWarnings() {
			w.initUpstream(inputs, "fire", "text")
		} else {
			w.init(inputs)
		}
		w.apply("fire=").succeeds().warns()
		for _, step := range []struct{ fire, text, want string }{
			{"warning", "Deprecated", "Deprecated (vpc.old_cidr)"}, {"warning", "Reworded", "Reworded (vpc.old_cidr)"}, {"error", "Reworded", tooMany},
		} {
			if w.showsPlanWarnings() {
				w.plan("fire="+step.fire, "text="+step.text).plansNothing().warns(step.want)
			} else {
				w.apply("fire="+step.fire, "text="+step.text).succeeds().warns(step.want).prints("0 added, 1 changed, 0 destroyed")
			}
		}
		w.plan("fire=error", "text=Passing").plansNothing()
	})
}

func TestAnUnknownConditionAndAListOfUnknownLengthAreJudgedAtApply(t *testing.T) {
	every.bothSeverities(t, `
		variable "late" {}
		resource "fixture_thing" "late" { input = var.late }
		resource "validation_rules" "condition" {
		  LEVEL {
		    condition = fixture_thing.late.output == "true"
		    summary   = "Late"
		  }
		}
		resource "validation_rules" "list" {
		  dynamic "LEVEL" {
		    for_each = split(",", fixture_thing.late.output)
		    content {
		      condition = LEVEL.value == "bad"
		      summary   = "Item ${LEVEL.value}"
		    }
		  }
		}`, func(w *workspace, level string) {
		w.apply("late=a").succeeds().warns()
		w.plan("late=true", "-out=saved").succeeds().warns()
		w.apply("saved").fires(level, "Late")
		w.apply("late=a,b,bad").fires(level, "Item bad")
		w.apply("late=a,b").succeeds().warns()
		w.stateOmits("Late", "Item")
		w.plan("late=a,b").plansNothing()
	})
}

func TestAnEnforcedWarningFailsThePlanUnderDependsOnAndBesideUnknownRules(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.module("site", `
			resource "fixture_thing" "bucket" { input = "public" }
			resource "validation_rules" "x" {
			  warning {
			    condition = fixture_thing.bucket.output == ""
			    summary   = "Late"
			  }
			  warning {
			    condition = fixture_thing.bucket.input == "public"
			    summary   = "Public"
			    code      = "security.public@www"
			  }
			  dynamic "error" {
			    for_each = split(",", fixture_thing.bucket.output)
			    content {
			      condition = false
			      summary   = error.value
			    }
			  }
			}`)
		dependsOn := map[bool]string{true: "depends_on = [fixture_thing.first]"}[w.takesModuleDependsOn()]
		w.init(`
			resource "fixture_thing" "first" {}
			module "site" {
			  source = "./site"
			  ` + dependsOn + `
			}`)
		w.with(enforceSecurity, "VALIDATION_REPORT=report.jsonl").plan().fails("Public (security.public@www)")
		if line := w.report()[0]; line.Type != "validation_rules" || line.Severity != "warning" || line.Outcome != "error" {
			w.t.Fatalf("the report has %+v", line)
		}
	})
}

func TestRecordCodesListsTheErrorsAndThenTheWarnings(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w = w.with("TF_VAR_text=Old", "TF_VAR_fire=warning,error", lenient)
		w.setPolicy("record_codes = true")
		w.init(inputs)
		w.apply().succeeds()
		if got := strings.Join(w.state()["validation_rules.inputs"].Codes, " "); got != "db.replicas vpc.old_cidr" {
			w.t.Fatalf("triggered_codes holds %q", got)
		}
		w.setPolicy("")
		w.apply().succeeds().prints("0 added, 1 changed, 0 destroyed")
		w.stateOmits("db.replicas")
	})
}

func TestOnlyAnUnknownValueMakesValidationRulesAChangeInItsModule(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.initUpstream(`
			variable "late" {}
			resource "validation_rules" "x" {
			  error {
			    condition = var.late == "condition" ? timestamp() == "" : false
			    summary   = var.late == "text" ? timestamp() : "Stop"
			  }
			}`, "late")
		w.apply("late=nothing").succeeds()
		w.plan("late=text").plansNothing()
		w.plan("late=condition").succeeds().prints(databaseReplaced)
	})
}
