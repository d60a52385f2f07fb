package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const ephemeralPassword = `
	variable "password" {
	  type      = string
	  ephemeral = true
	}
	`

func ephemeralScenario(t *testing.T, config string, run func(w *workspace)) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.hasEphemerals(), "ephemeral variables")
		w.init(ephemeralPassword + config)
		run(w)
	})
}

// appliesInForm runs an apply with a validator that nothing refers to. A CLI that skips such an
// ephemeral validator must pass in silence. It then starts over, with a reference to it.
func (w *workspace) appliesInForm(form, address string, apply func() result) result {
	w.t.Helper()
	r := apply()
	if form != "ephemeral" || !w.skipsEphemeralsAtApply() {
		return r
	}
	r.succeeds().warns()
	must(w.t, os.Remove(filepath.Join(w.dir, "terraform.tfstate")))
	w.write("reference.tf", "check \"x\" {\nassert {\ncondition = ephemeral."+address+".id != \"\"\nerror_message = \"Not run.\"\n}\n}\n")
	return apply()
}

func TestTheEphemeralFormChecksAPasswordAndKeepsNothing(t *testing.T) {
	ephemeralScenario(t, `
		ephemeral "validation_error" "x" {
		  for_each  = toset(["a", "b", "c"])
		  condition = length(var.password) < 8
		  summary   = "Too short"
		}
		resource "fixture_thing" "other" {}`, func(w *workspace) {
		const address = "ephemeral.validation_error.x"
		w.plan("password=hunter2").fails("Too short", "Too short", "Too short").
			says("condition = length(var.password) < 8").omits("hunter2")
		w.plan("-json", "password=hunter2").names("error", address+`["a"]`, address+`["b"]`, address+`["c"]`).omits("hunter2")
		w.with(lenient).apply("password=hunter2").succeeds().warns("Too short").says("because VALIDATION_ERRORS_AS_WARNINGS is true")
		w.stateOmits("hunter2", "Too short", "validation_error")
		w.plan("password=long-enough").plansNothing().warns()
	})
}

func TestTheEphemeralFormStopsASavedPlanWhoseValueHasGoneBad(t *testing.T) {
	ephemeralScenario(t, `
		ephemeral "validation_errors" "x" {
		  error {
		    condition = length(var.password) < 8
		    summary   = "Too short"
		  }
		}
		resource "fixture_thing" "user" {
		  input      = "user"
		  depends_on = [ephemeral.validation_errors.x]
		}`, func(w *workspace) {
		w.plan("-out=saved", "password=long-enough").succeeds()
		w.apply("password=short", "saved").fails("Too short").omits("Creating")
		w.apply("password=long-enough").succeeds()
		w.holds("user", "user")
	})
}

func TestTheEphemeralFormTakesEphemeralTextAndLateValues(t *testing.T) {
	ephemeralScenario(t, `
		resource "fixture_thing" "late" { input = "weak" }
		ephemeral "validation_warnings" "x" {
		  store_rules = false
		  warning {
		    condition = var.password == fixture_thing.late.output
		    summary   = "It has ${length(var.password)} characters"
		    code      = "weak"
		  }
		}
		ephemeral "validation_warning" "reader" {
		  condition = ephemeral.validation_warnings.x.triggered
		  summary   = "Fired: ${join(",", ephemeral.validation_warnings.x.triggered_codes)}"
		}`, func(w *workspace) {
		w.plan("password=weak").succeeds().warns()
		w.appliesInForm("ephemeral", "validation_warning.reader", func() result { return w.apply("password=weak") }).
			succeeds().warns("It has 4 characters (weak)", "Fired: weak")
		w.with(strict).plan("password=weak").fails("It has 4 characters (weak)")
	})
}

func TestOnlyOpenTofuPutsOffAnEphemeralValidatorThatRefersToAChangingResource(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			resource "fixture_thing" "server" { input = "known" }
			ephemeral "validation_error" "x" {
			  condition = true
			  summary   = "It is ${fixture_thing.server.input}"
			}`)
		if r := w.plan(); w.tofu {
			r.succeeds()
		} else {
			r.fails("It is known")
		}
		w.appliesInForm("ephemeral", "validation_error.x", func() result { return w.apply() }).fails("It is known")
	})
}

func TestAResourceRefusesAnEphemeralValueEvenUnstored(t *testing.T) {
	ephemeralScenario(t, `
		resource "validation_error" "x" {
		  store_rules = false
		  condition   = var.password == ""
		  summary     = "Empty"
		}`, func(w *workspace) {
		r := w.plan("password=x")
		errs := r.headlines("Error")
		r.require(len(errs) == 1 && strings.Contains(strings.ToLower(errs[0]), "ephemeral"), "want an error about the ephemeral value")
	})
}
