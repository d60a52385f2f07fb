package e2e

import (
	"strings"
	"testing"
)

func TestAListRuleThatWasFalseAndIsNowUnknownFiresAtApply(t *testing.T) {
	every.bothSeverities(t, `
		variable "on" { type = bool }
		resource "validation_LEVELs" "x" {
		  LEVEL {
		    condition = var.on ? timestamp() != "" : false
		    summary   = "Late"
		  }
		}`, func(w *workspace, level string) {
		w.apply("on=false").succeeds().warns()
		id := w.state()["validation_"+level+"s.x"].ID
		w.plan("on=true").succeeds().warns().prints("1 to change, 0 to destroy")
		w.apply("on=true").fires(level, "Late")
		w.apply("on=false").succeeds().warns().omits("Destroying")
		w.plan("on=false").plansNothing()
		if !strings.Contains(readFile(w.t, w.dir, "terraform.tfstate"), id) {
			w.t.Fatal("the id changed")
		}
	})
}

func TestADynamicBlockOfUnknownLengthFiresAtApply(t *testing.T) {
	every.bothSeverities(t, `
		variable "items" {}
		resource "fixture_thing" "late" { input = var.items }
		resource "validation_LEVELs" "x" {
		  dynamic "LEVEL" {
		    for_each = compact(split(",", fixture_thing.late.output))
		    content {
		      condition = substr(LEVEL.value, 0, 3) == "bad"
		      summary   = "Item ${LEVEL.value}"
		    }
		  }
		}`, func(w *workspace, level string) {
		w.apply("items=a,b").succeeds().warns()
		w.apply("items=a,bad-stays").fires(level, "Item bad-stays")
		w.apply("items=a,b,bad-grows").fires(level, "Item bad-grows")
		w.apply("items=bad-shrinks").fires(level, "Item bad-shrinks")
		w.apply("items=,").succeeds().warns()
		w.apply("items=a,b,c").succeeds().warns()
		w.plan("items=a,b,c").plansNothing()
	})
}

func TestATrueRuleDoesNotWaitForAnUnknownOne(t *testing.T) {
	every.bothModes(t, `
		variable "now" { type = bool }
		resource "fixture_thing" "late" { input = "x" }
		MODE "validation_errors" "x" {
		  error {
		    condition = fixture_thing.late.output == "x"
		    summary   = "Late"
		  }
		  error {
		    condition = var.now
		    summary   = "Now"
		  }
		}`, func(w *workspace, mode string) {
		if mode == "resource" {
			w.plan("now=true").fails("Now").says("condition = var.now")
			w.apply("now=false").fails("Late")
			return
		}
		w.plan("now=true").succeeds()
		w.apply("now=true").fails("Late", "Now")
	})
}

func TestEveryErrorOfAListShowsInOrder(t *testing.T) {
	ends.bothModes(t, `
		MODE "validation_errors" "x" {
		  dynamic "error" {
		    for_each = ["c", "fine", "a", "b"]
		    content {
		      condition = error.value != "fine"
		      summary   = error.value == "c" ? "First" : "Same"
		      details   = "Item ${error.value}."
		    }
		  }
		}`, func(w *workspace, _ string) {
		w.plan().fails("First", "Same", "Same").says("Item c. Error: Same", "Item a. Error: Same", "Item b.")
	})
}

func TestWarningsOfAListThatShareASummaryAllShow(t *testing.T) {
	every.bothModes(t, `
		resource "fixture_thing" "disks" { input = "sda,sdb,sdc" }
		MODE "validation_warnings" "x" {
		  dynamic "warning" {
		    for_each = split(",", fixture_thing.disks.output)
		    content {
		      condition = true
		      summary   = "Disk is not encrypted"
		      details   = "Disk ${warning.value}."
		    }
		  }
		}`, func(w *workspace, _ string) {
		const all = "Disk sda. Disk sdb. Disk sdc."
		w.apply().succeeds().warns("Disk is not encrypted").says(all)
		if again := w.plan().plansNothing().warnsAtPlan("Disk is not encrypted"); w.showsPlanWarnings() {
			again.says(all)
		}
	})
}

func TestWhatReadsAListSeesAtApplyWhatWasPlanned(t *testing.T) {
	every.bothModes(t, `
		resource "fixture_thing" "late" { input = "x" }
		MODE "validation_errors" "x" {
		  error {
		    condition = fixture_thing.late.output != "x"
		    summary   = "No details"
		  }
		}
		resource "fixture_thing" "reader" { input = jsonencode([REF.validation_errors.x.error[0].details]) }
		`, func(w *workspace, _ string) {
		w.apply().succeeds()
		w.holds("reader", "[null]")
		w.plan().plansNothing()
	})
}
