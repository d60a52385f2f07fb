package e2e

import (
	"strings"
	"testing"
)

func TestATrueErrorStopsThePlanWithDetailsAndItsLine(t *testing.T) {
	every.bothModes(t, `
		variable "environment" {}
		variable "experimental" { default = true }
		MODE "validation_error" "x" {
		  summary   = "Not in production"
		  condition = var.experimental && var.environment == "production"
		  details   = "Turn it off in ${var.environment}."
		}`, func(w *workspace, _ string) {
		w.plan("environment=production").fails("Not in production").
			says(`condition = var.experimental && var.environment == "production" Turn it off in production.`)
		w.apply("environment=staging").succeeds().warns()
		w.plan("environment=staging").plansNothing()
		w.plan("environment=production").fails("Not in production")
	})
}

func TestAGateProtectsADependentFromReplacement(t *testing.T) {
	every.bothModes(t, `
		variable "zone" {}
		MODE "validation_error" "gate" {
		  condition = var.zone == "bad"
		  summary   = "Bad zone"
		}
		resource "fixture_thing" "database" {
		  input      = var.zone
		  depends_on = [REF.validation_error.gate]
		}`, func(w *workspace, _ string) {
		w.apply("zone=good").succeeds()
		w.apply("zone=bad").fails("Bad zone").omits("Destroying")
		w.holds("database", "good")
	})
}

func TestAWarningShowsOnEveryPlanAndChangesNothing(t *testing.T) {
	every.bothModes(t, `
		variable "old" { default = true }
		MODE "validation_warning" "x" {
		  condition = var.old
		  summary   = "Deprecated"
		  details   = "Use the new input."
		}`, func(w *workspace, _ string) {
		w.plan().succeeds().warnsAtPlan("Deprecated")
		w.apply().succeeds()
		again := w.plan().plansNothing().warnsAtPlan("Deprecated")
		if w.showsPlanWarnings() {
			again.says("condition = var.old Use the new input.")
			w.plan("-compact-warnings").plansNothing().prints("Warnings: - Deprecated").omits("Use the new input.")
		}
		// The state still says true, and a refresh must not act on that.
		w.plan("old=false").succeeds().warns()
	})
}

func TestApplyShowsAWarningOnceWhenItsResourceIsCreatedOrChanged(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			variable "text" {}
			resource "validation_warning" "x" {
			  condition = true
			  summary   = "Deprecated"
			  details   = var.text
			}`)
		ids := map[string]bool{}
		for _, text := range []string{"created", "changed"} {
			w.plan("-out=saved", "text="+text).succeeds()
			r := w.apply("saved").succeeds().warns("Deprecated").says(text)
			r.omits("more similar warning").require(strings.Count(r.output, "Deprecated") == 1, "want the warning once")
			ids[w.state()["validation_warning.x"].ID] = true
		}
		if len(ids) != 1 {
			w.t.Fatalf("the id changed: %v", ids)
		}
	})
}

func TestAConditionKnownOnlyAtApplyFiresThereAndOnARetry(t *testing.T) {
	every.bothModes(t, `
		variable "password" {}
		resource "fixture_thing" "password" { input = var.password }
		MODE "validation_error" "policy" {
		  condition = length(fixture_thing.password.output) < 8
		  summary   = "Too short"
		  details   = "Use 8 characters."
		}
		resource "fixture_thing" "user" {
		  input      = "user"
		  depends_on = [REF.validation_error.policy]
		}`, func(w *workspace, _ string) {
		w.plan("-out=saved", "password=short").succeeds()
		w.apply("saved").fails("Too short").says("Use 8 characters.")
		w.apply("password=short").fails("Too short")
		w.holds("user", "")

		if w.refreshesInsideThePlan() {
			w.apply("password=long-enough").succeeds()
		} else {
			// Their refresh judges a validator that is not in the state by the old password.
			w.apply("password=long-enough").fails("Too short")
			w.apply("password=long-enough", "-refresh=false").succeeds()
		}
		w.holds("user", "user")

		// Now the validator is in the state, as false.
		w.apply("password=tiny").fails("Too short")
		w.apply("password=tiny").fails("Too short")
	})
}

func TestAnErrorWithUnknownTextFiresAsSoonAsItCan(t *testing.T) {
	every.bothModes(t, `
		resource "fixture_thing" "late" { input = "real text" }
		MODE "validation_error" "x" {
		  condition = true
		  summary   = "Stop"
		  details   = fixture_thing.late.output
		}`, func(w *workspace, mode string) {
		if mode == "resource" {
			w.plan().fails("Stop").says("condition = true (known after apply)")
			return
		}
		w.plan().succeeds()
		w.apply().fails("Stop").says("real text")
	})
}

func TestAWarningWithUnknownTextShowsAgainWithTheRealText(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			resource "fixture_thing" "late" { input = "Real text" }
			resource "validation_warning" "x" {
			  condition = true
			  summary   = fixture_thing.late.output
			}`)
		w.plan("-out=saved").succeeds().warnsAtPlan("(known after apply)")
		w.apply("saved").succeeds().warns("Real text")
	})
}

func TestARefreshFiresEveryFormButAResource(t *testing.T) {
	every.allModes(t, `
		MODE "validation_error" "x" {
		  condition = true
		  summary   = "Stop"
		}`, func(w *workspace, mode string) {
		w.with(lenient).apply().succeeds()
		command := "refresh"
		if w.refreshesInsideThePlan() {
			w.run(command).fails("Stop")
			if !w.hasRefreshOnly() {
				return
			}
			command = "plan -refresh-only"
		}
		if r := w.run(command); mode != "resource" {
			r.fails("Stop")
		} else {
			r.succeeds().warns()
		}
	})
}

func TestNothingFiresInValidateOrWithoutAnInstance(t *testing.T) {
	every.bothModes(t, `
		variable "on" { default = false }
		MODE "validation_error" "counted" {
		  count     = var.on ? 1 : 0
		  condition = true
		  summary   = "Counted"
		}
		MODE "validation_warning" "each" {
		  for_each  = {}
		  condition = true
		  summary   = "Each"
		}
		MODE "validation_errors" "no_blocks" {}
		MODE "validation_errors" "empty" {
		  dynamic "error" {
		    for_each = []
		    content {
		      condition = true
		      summary   = "Dynamic"
		    }
		  }
		}`, func(w *workspace, mode string) {
		w.apply().succeeds().warns()
		w.plan().plansNothing()
		w.plan("on=true").fails("Counted")
		w.write("literal.tf", mode+` "validation_error" "literal" {
			  condition = true
			  summary   = "Literal"
			}`)
		w.run("validate").succeeds().warns()
	})
}
