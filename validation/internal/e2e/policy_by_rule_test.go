package e2e

import (
	"strings"
	"testing"
)

const enforceSecurity = "VALIDATION_ENFORCE=security.*"

// service has a rule for each code below, which is true if var.fire names it.
const service = `
	variable "fire" { default = "" }
	MODE "validation_errors" "x" {
	  dynamic "error" {
	    for_each = { "svc.spot" = "Spot", "security.public" = "Public" }
	    content {
	      condition = contains(split(",", var.fire), error.value)
	      summary   = error.value
	      code      = error.key
	    }
	  }
	}
	MODE "validation_warnings" "x" {
	  dynamic "warning" {
	    for_each = { "svc.deprecated.size" = "Size", "svc.logs" = "Logs", "legacy.name" = "Name", "security.tls" = "TLS" }
	    content {
	      condition = contains(split(",", var.fire), warning.value)
	      summary   = warning.value
	      code      = warning.key
	    }
	  }
	}
	`

func (w *workspace) setPolicy(arguments string) {
	w.t.Helper()
	w.write("policy.tf", "provider \"validation\" {\n"+arguments+"\n}\n")
}

func TestStrictModeComesInBySteps(t *testing.T) {
	ends.allModes(t, service, func(w *workspace, _ string) {
		w.setPolicy(`promote_warnings = ["svc.deprecated.*"]`)
		w.plan("fire=Size,Logs,Name").fails("Size (svc.deprecated.size)").warns("Logs (svc.logs)", "Name (legacy.name)").
			says("This warning is reported as an error because it matches promote_warnings.")
		w.setPolicy("")
		w.with("VALIDATION_PROMOTE_WARNINGS=*, !legacy.*").plan("fire=Size,Logs,Name").
			fails("Size (svc.deprecated.size)", "Logs (svc.logs)").warns("Name (legacy.name)").says("matches VALIDATION_PROMOTE_WARNINGS.")
	})
}

func TestAWaiverCoversOneErrorAndLetsADestroyThrough(t *testing.T) {
	ends.allModes(t, service+`resource "fixture_thing" "server" { input = "up" }`, func(w *workspace, mode string) {
		waived := w.with("VALIDATION_WAIVE_ERRORS=svc.spot")
		waived.plan("fire=Spot,Public").fails("Public (security.public)").warns("Spot (svc.spot)").
			says("This error is reported as a warning because it matches VALIDATION_WAIVE_ERRORS.")
		waived.apply("fire=Spot").succeeds()
		if mode == "data" || w.plansBeforeDestroy() {
			waived.destroy("fire=Spot,Public").fails("Public (security.public)")
		}
		w.with("TF_VAR_fire=Spot").shell(strings.Replace(snippet(w.t, "waivers", "Get past an error once", "shell"), "db.replicas", "svc.spot", 1)).succeeds()
		w.holds("server", "")
	})
}

func TestNoProviderBlockGetsPastAnEnforcedRule(t *testing.T) {
	ends.allModes(t, service, func(w *workspace, mode string) {
		w.setPolicy(`ignore_warnings = ["*"]`)
		w.with(enforceSecurity).plan("fire=TLS,Logs").fails("TLS (security.tls)").warns().
			says("This warning is reported as an error because it matches VALIDATION_ENFORCE.")

		w.setPolicy("errors_as_warnings = false")
		w.module("child", `provider "validation" { errors_as_warnings = true }`+strings.NewReplacer("MODE", mode, `default = ""`, `default = "Spot,Public"`).Replace(service))
		w.init(`module "child" { source = "./child" }`)
		w.plan().succeeds()
		w.with(enforceSecurity, "VALIDATION_WAIVE_ERRORS=*").plan().fails("Public (security.public)").warns("Spot (svc.spot)").
			says("This error is not reported as a warning because it matches VALIDATION_ENFORCE.")
	})
}

func TestAWarningWhoseLateCodeIsEnforcedFailsAtApply(t *testing.T) {
	const config = `
		variable "code" {}
		resource "fixture_thing" "late" { input = var.code }
		MODE "validation_warning" "x" {
		  store_rules = STORE
		  condition   = true
		  summary     = "Old"
		  code        = fixture_thing.late.output
		}`
	forms := map[string]*strings.Replacer{"unstored": strings.NewReplacer("MODE", "resource", "STORE", "false")}
	for _, mode := range []string{"resource", "data", "ephemeral"} {
		forms[mode] = strings.NewReplacer("MODE", mode, "STORE", "true")
	}
	every.eachForm(t, config, func(w *workspace, form string) {
		w = w.with(enforceSecurity)
		w.apply("code=svc.logs").succeeds()
		w.appliesInForm(form, "validation_warning.x", func() result {
			w.plan("-out=saved", "code=security.tls").succeeds()
			return w.apply("saved")
		}).fails("Old (security.tls)").says("because it matches VALIDATION_ENFORCE.")
	}, forms)
}

func TestAnUnchangedValidatorIsJudgedAtPlanOnly(t *testing.T) {
	every.allModes(t, service+`resource "fixture_thing" "server" { input = timestamp() }`, func(w *workspace, mode string) {
		waived := w.with("VALIDATION_WAIVE_ERRORS=svc.spot", "TF_VAR_fire=Spot")
		waived.apply().succeeds()
		r := w.appliesInForm(mode, "validation_errors.x", func() result {
			waived.plan("-out=saved").succeeds()
			return w.apply("saved")
		})
		if mode == "ephemeral" {
			r.fails("Spot (svc.spot)")
		} else {
			r.succeeds()
		}
	})
}
