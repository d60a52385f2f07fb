package e2e

// A setting does what its author meant, or says why not.

import (
	"strings"
	"testing"
)

var serviceResources = strings.ReplaceAll(service, "MODE", "resource")

func TestAnErrorNamesTheArgumentThatHidesTheVariableMeantToWaiveIt(t *testing.T) {
	ends.allModes(t, service+`resource "fixture_thing" "server" {}`, func(w *workspace, mode string) {
		const note = "VALIDATION_WAIVE_ERRORS would have made this a warning, but the provider block sets waive_errors, which hides that variable."
		w.setPolicy(`waive_errors = ["other"]`)
		w.apply().succeeds()
		waived := w.with("VALIDATION_WAIVE_ERRORS=svc.spot")
		waived.plan("fire=Spot").fails("Spot (svc.spot)").says(note)
		if mode == "data" || w.plansBeforeDestroy() {
			waived.destroy("fire=Spot").fails("Spot (svc.spot)").says(note)
		}
		waived.plan("fire=Public").fails("Public (security.public)").omits("hides")
	})
}

func TestVariablesAreReadAsPeopleTypeThem(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.setPolicy("")
		w.init(serviceResources)
		w.with("VALIDATION_ENFORCE=true").plan("fire=Logs").fails("Ambiguous pattern").says("VALIDATION_ENFORCE", "Write * for every rule.")
		w.with("VALIDATION_WAIVE_ERRORS=summary:Spot instances, *").plan("fire=Public").fails("Ambiguous pattern").
			says("summary:Spot instances*", "*, summary:Spot instances")
		w.with("VALIDATION_ENFORCE=summary:Logs\r\n"+numbered("other.N\n", 18)+"legacy.*\n").plan("fire=Logs,Name").
			fails("Name (legacy.name)", "Logs (svc.logs)").says(`The pattern that matched is "legacy.*".`, `"summary:Logs"`).omits("other.")
		w.with("VALIDATION_ENFORCE=security.*@prod-* pci.*").plan().succeeds().warns("Ambiguous pattern")
		w.with("VALIDATION_IGNORE_WARNINGS=summary:Old, *").apply("fire=Logs").succeeds().warns("Ambiguous pattern")
	})
}

func TestASummaryPastedFromOurOwnOutputMatches(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(`
			resource "validation_error" "x" {
			  condition = true
			  summary   = "The [default] profile is in use"
			}`)
		pasted := "summary:" + w.plan().fails("The [\u2060default] profile is in use").headlines("Error")[0]
		w.with("VALIDATION_WAIVE_ERRORS=" + pasted).plan().succeeds()
		w.setPolicy(`waive_errors = ["` + pasted + `"]`)
		w.plan().succeeds()
	})
}

func TestAReportThatWouldBeLostOrHangTheRunIsRefused(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.setPolicy("")
		w.init(serviceResources)
		for _, path := range []string{"/dev/stdout", "/dev/stderr"} {
			w.with("VALIDATION_REPORT=" + path).plan().fails("Cannot write the report").says("standard streams belong to the plugin protocol")
		}
		w.with("VALIDATION_REPORT=/dev/null").plan("fire=Logs").succeeds()

		w = w.with("VALIDATION_REPORT=pipe")
		w.shell("mkfifo pipe && terraform plan").fails("Cannot write the report").says("a pipe must be open for reading")
		w.shell("exec 3<>pipe && terraform plan -var fire=Logs && head -n 1 <&3 >report.jsonl").succeeds()
		if lines := w.report(); len(lines) != 1 || lines[0].Code != "svc.logs" {
			w.t.Fatalf("the pipe gave %+v", lines)
		}
	})
}

func TestAnUnknownExclusionLetsNoErrorThrough(t *testing.T) {
	every.bothModes(t, `
		variable "excluded" { default = "other" }
		variable "late" { default = false }
		locals { subject = var.late ? (timestamp() != "" ? var.excluded : "") : var.excluded }
		provider "validation" { waive_errors = ["pci.*", "!pci.open@${local.subject}"] }
		MODE "validation_error" "x" {
		  condition = true
		  summary   = "Open database"
		  code      = "pci.open@db"
		}`, func(w *workspace, mode string) {
		const open = "Open database (pci.open@db)"
		w.apply().succeeds()
		r := w.apply("late=true", "excluded=db").fails(open)
		if mode == "resource" {
			w.apply("late=true").succeeds().warnsAtPlan(open)
		} else if w.readsPlannedValues() {
			r.says("that list has an unknown item, which may be an exclusion")
		}
	})
}
