package e2e

import "testing"

const (
	strict  = "VALIDATION_WARNINGS_AS_ERRORS=true"
	lenient = "VALIDATION_ERRORS_AS_WARNINGS=true"
)

func TestStrictModeFailsOnAnUnchangedWarningUnlessItIsIgnored(t *testing.T) {
	ends.bothModes(t, `
		MODE "validation_warning" "x" {
		  condition = true
		  summary   = "Old"
		  details   = "Use the new one."
		  code      = "vpc.old_cidr"
		}
		MODE "validation_warnings" "x" {
		  warning {
		    condition = true
		    summary   = "Logs"
		    code      = "audit.logs"
		  }
		}`, func(w *workspace, _ string) {
		w.apply().succeeds()
		w.with(strict, "VALIDATION_IGNORE_WARNINGS=audit.*").plan().fails("Old (vpc.old_cidr)").
			says("Use the new one. This warning is reported as an error because VALIDATION_WARNINGS_AS_ERRORS is true.")
		w.with(strict, "VALIDATION_IGNORE_WARNINGS=vpc.*").plan().fails("Logs (audit.logs)")
		w.with(strict, "VALIDATION_IGNORE_WARNINGS= vpc.* , audit.logs ").plan().plansNothing().warns()
		w.with(strict, lenient).plan().plansNothing().warnsAtPlan("Old (vpc.old_cidr)", "Logs (audit.logs)")
	})
}

func TestAStackThatFailedHalfWayCanBeTornDown(t *testing.T) {
	every.bothModes(t, `
		resource "fixture_thing" "server" { input = "bad" }
		MODE "validation_error" "x" {
		  condition = fixture_thing.server.output == "bad"
		  summary   = "Bad server"
		}`, func(w *workspace, mode string) {
		w.apply().fails("Bad server")
		if mode == "data" || w.plansBeforeDestroy() {
			w.destroy().fails("Bad server")
			w.holds("server", "bad")
		}
		w.with(lenient).plan().succeeds().warnsAtPlan("Bad server")
		if r := w.with(lenient).destroy().succeeds(); w.showsDestroyWarnings() {
			r.warns("Bad server")
		} else {
			r.warns()
		}
		w.holds("server", "")
		w.apply().fails("Bad server")
	})
}

func TestPolicyLeavesNothingInTheState(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(`
			resource "validation_errors" "x" {
			  error {
			    condition = true
			    summary   = "Stop"
			  }
			}
			output "triggered" { value = validation_errors.x.triggered }`)
		w.with(lenient).apply().succeeds().warns("Stop").prints("triggered = true").
			says("This error is reported as a warning because VALIDATION_ERRORS_AS_WARNINGS is true.")
		w.with(lenient).plan().plansNothing()
		w.plan().fails("Stop")
	})
}

func TestAliasedProvidersKeepTheirOwnPolicies(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			variable "fire_guarded" { type = bool }
			provider "validation" {}
			provider "validation" {
			  alias              = "lenient"
			  errors_as_warnings = true
			}
			resource "validation_error" "lenient" {
			  provider  = validation.lenient
			  condition = true
			  summary   = "Lenient"
			}
			resource "validation_error" "guarded" {
			  condition  = var.fire_guarded
			  summary    = "Guarded"
			  depends_on = [validation_error.lenient]
			}`)
		w.plan("fire_guarded=true").fails("Guarded")
		w.apply("fire_guarded=false").succeeds().warns("Lenient")
	})
}

func TestAnUnknownSettingCountsAsOff(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			resource "fixture_thing" "late" { input = "true" }
			provider "validation" {
			  errors_as_warnings = fixture_thing.late.output
			  ignore_warnings    = [fixture_thing.late.output]
			}
			resource "validation_error" "x" {
			  condition = true
			  summary   = "Stop"
			}`)
		w.with(lenient).plan().fails("Stop")
	})
}

func TestASettingThatCannotBeReadIsNamed(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(`
			variable "patterns" {
			  type    = list(string)
			  default = null
			}
			provider "validation" { ignore_warnings = var.patterns }
			resource "validation_errors" "x" {}`)
		const accepted = "A pattern is a code, such as vpc.*"
		w.plan(`patterns=["a", ""]`).fails("Invalid pattern").says(`ignore_warnings[1] is ""`, accepted)
		w.plan(`patterns=[null]`).fails("Invalid pattern").says("ignore_warnings[0] is null", accepted)
		w.plan(`patterns=["!a"]`).fails("Only exclusions in ignore_warnings").says("Add a pattern for what to include, such as *.")
		w.with("VALIDATION_ENFORCE=a,,b c").plan().fails("Invalid pattern").says(`VALIDATION_ENFORCE holds "b c"`, accepted)
		w.with("VALIDATION_WARNINGS_AS_ERRORS=maybe").plan().fails("Invalid VALIDATION_WARNINGS_AS_ERRORS").
			says(`"maybe"`, "true, false, 1 or 0")
	})
}
