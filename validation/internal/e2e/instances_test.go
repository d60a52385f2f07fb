package e2e

import (
	"slices"
	"strings"
	"testing"
)

func TestEachInstanceGetsItsOwnMessage(t *testing.T) {
	every.bothModes(t, `
		variable "fire" {}
		MODE "validation_error" "x" {
		  for_each  = toset(["a", "b", "c"])
		  condition = var.fire == "error"
		  summary   = "Stop"
		}
		MODE "validation_warnings" "x" {
		  count = 3
		  warning {
		    condition = var.fire == "warning"
		    summary   = "Old"
		  }
		}`, func(w *workspace, mode string) {
		r := w.plan("fire=error").fails("Stop", "Stop", "Stop")
		r.require(strings.Count(r.output, `condition = var.fire == "error"`) == 3, "want the condition quoted three times")
		w.with(strict).plan("fire=warning").fails("Old", "Old", "Old").says(`condition = var.fire == "warning"`)
		if w.showsPlanWarnings() {
			w.plan("fire=warning").succeeds().warns("Old").says("and 2 more similar warnings")
		}
		if w.hasJSONOutput() {
			single, list := reference(mode)+"validation_error.x", reference(mode)+"validation_warnings.x"
			w.plan("-json", "fire=error").names("error", single+`["a"]`, single+`["b"]`, single+`["c"]`)
			w.plan("-json", "fire=warning").names("warning", list+"[0]", list+"[1]", list+"[2]")
		}
	})
}

// The third call has a provider process of its own.
func TestAModuleThatIsCalledThreeTimesNamesEachCaller(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.module("child", `
			resource "validation_errors" "x" {
			  error {
			    condition = true
			    summary   = "Stop"
			  }
			}`)
		w.init(`
			provider "validation" { alias = "other" }
			module "a" { source = "./child" }
			module "b" { source = "./child" }
			module "c" {
			  source    = "./child"
			  providers = { validation = validation.other }
			}`)
		if r := w.plan().fails("Stop", "Stop", "Stop"); w.namesInstances() {
			r.says("with module.a.validation_errors.x,", "with module.b.validation_errors.x,", "with module.c.validation_errors.x,")
		}
	})
}

func TestEachInstanceGetsItsOwnRefusal(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			resource "validation_error" "x" {
			  count     = 3
			  condition = count.index < 3 ? null : false
			  summary   = "Stop"
			}`)
		w.plan().fails(slices.Repeat([]string{"Missing required argument"}, 3)...)
	})
}
