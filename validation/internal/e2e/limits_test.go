package e2e

// These tests keep true what the manual says of the limits of the CLIs.

import (
	"regexp"
	"strings"
	"testing"
)

func TestOldCLIsDropTheWarningsOfAPlan(t *testing.T) {
	every.bothModes(t, `
		MODE "validation_warning" "x" {
		  condition = true
		  summary   = "Old"
		}`, func(w *workspace, mode string) {
		if first := w.apply().succeeds(); mode == "resource" {
			first.warns("Old")
		} else {
			first.warnsAtPlan("Old")
		}
		w.apply().succeeds().warnsAtPlan("Old")
	})
}

func TestATrueErrorBlocksDestroy(t *testing.T) {
	every.bothModes(t, `
		variable "on" { type = bool }
		MODE "validation_error" "x" {
		  condition = var.on
		  summary   = "Stop"
		}
		resource "fixture_thing" "server" { input = "up" }`, func(w *workspace, mode string) {
		w.apply("on=false").succeeds()
		if mode == "resource" && !w.plansBeforeDestroy() {
			w.destroy("on=true").succeeds()
		} else {
			w.destroy("on=true").fails("Stop")
			w.destroy("on=true", "-refresh=false").succeeds()
		}
		w.holds("server", "")
	})
}

func TestDependsOnDefersAModulesDataSourceButNotItsResource(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.module("child", `
			variable "fire" {}
			data "validation_error" "x" {
			  condition = var.fire == "data"
			  summary   = "Data"
			}
			resource "validation_error" "x" {
			  for_each    = { stored = true, unstored = false }
			  store_rules = each.value
			  condition   = var.fire == "resource"
			  summary     = "Resource"
			}`)
		w.module(".", `
			variable "fire" {}
			resource "fixture_thing" "first" { input = "up" }
			module "child" {
			  source     = "./child"
			  fire       = var.fire
			  depends_on = [fixture_thing.first]
			}`)
		if !w.takesModuleDependsOn() {
			w.runInit().prints("Reserved argument name in module block")
			return
		}
		w.runInit().succeeds()
		w.plan("fire=resource").fails("Resource", "Resource")
		w.plan("fire=data").succeeds()
		w.apply("fire=data").fails("Data")
	})
}

func TestALateErrorSavesAReplacedDependentOnlyWithCreateBeforeDestroy(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			variable "zone" {}
			resource "validation_error" "gate" {
			  condition = var.zone == "bad" ? timestamp() != "" : false
			  summary   = "Bad zone"
			}
			resource "fixture_thing" "plain" {
			  input      = var.zone
			  depends_on = [validation_error.gate]
			}
			resource "validation_error" "other_gate" {
			  condition = var.zone == "bad" ? timestamp() != "" : false
			  summary   = "Bad zone"
			}
			resource "fixture_thing" "careful" {
			  input      = var.zone
			  depends_on = [validation_error.other_gate]
			  lifecycle { create_before_destroy = true }
			}`)
		w.apply("zone=good").succeeds()
		w.apply("zone=bad").fails("Bad zone", "Bad zone")
		w.holds("careful", "good")
		w.holds("plain", "")
	})
}

func TestASensitiveValueInTheTextIsPrintedAndStored(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		marking := "sensitive = true"
		if !w.hasSensitiveVariables() {
			marking = ""
		}
		w.init(`
			variable "secret" { ` + marking + ` }
			resource "validation_warning" "x" {
			  condition = var.secret != ""
			  summary   = "Weak"
			  details   = "It is ${var.secret}"
			}`)
		w.apply("secret=swordfish").succeeds().says("It is swordfish")
		if got := w.state()["validation_warning.x"].Details; got != "It is swordfish" {
			w.t.Fatalf("the state holds %q", got)
		}
	})
}

func TestWarningsOfDifferentBlocksThatShareASummaryAreFolded(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			variable "keyed" { default = false }
			resource "validation_warning" "x" {
			  for_each  = toset(["a", "b", "c"])
			  condition = true
			  summary   = var.keyed ? "Disk ${each.key}" : "Disk"
			  details   = "About ${each.key}."
			}`)
		if w.hasJSONOutput() {
			r := w.plan("-json").succeeds()
			r.prints(`"detail":"About a."`, `"detail":"About b."`, `"detail":"About c."`)
		}
		w.apply().succeeds().warns("Disk").says("more similar warnings elsewhere")
		w.apply("keyed=true").succeeds().warns("Disk a", "Disk b", "Disk c")
	})
}

func TestASavedPlanDoesNotRepeatTheWarningOfAnUnchangedValidator(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			variable "input" {}
			resource "fixture_thing" "other" { input = var.input }
			resource "validation_warning" "x" {
			  condition = true
			  summary   = "Old"
			}`)
		w.apply("input=a").succeeds()
		w.plan("-out=saved", "input=b").succeeds().warnsAtPlan("Old")
		w.apply("saved").succeeds().warns()
	})
}

func TestTargetSkipsAValidatorUnlessTheTargetDependsOnIt(t *testing.T) {
	every.bothModes(t, `
		MODE "validation_error" "x" {
		  condition = true
		  summary   = "Stop"
		}
		resource "fixture_thing" "free" {}
		resource "fixture_thing" "gated" { depends_on = [REF.validation_error.x] }`, func(w *workspace, _ string) {
		w.plan("-target=fixture_thing.free").succeeds()
		w.apply("-target=fixture_thing.gated").fails("Stop")
	})
}

func TestIgnoreChangesSkipsAValidator(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			variable "on" { type = bool }
			resource "validation_error" "x" {
			  condition = var.on
			  summary   = "Stop"
			  lifecycle { ignore_changes = [condition] }
			}`)
		w.apply("on=false").succeeds()
		if w.since("0.14") {
			w.plan("on=true").plansNothing()
		} else {
			w.plan("on=true").fails("Stop")
		}
	})
}

func TestWithoutARefreshOnly012And013SkipADataSource(t *testing.T) {
	every.bothModes(t, `
		variable "on" { type = bool }
		MODE "validation_error" "x" {
		  condition = var.on
		  summary   = "Stop"
		}`, func(w *workspace, mode string) {
		w.apply("on=false").succeeds()
		if r := w.plan("on=true", "-refresh=false"); mode == "data" && !w.since("0.13") {
			r.succeeds()
		} else {
			r.fails("Stop")
		}
		w.with(lenient).apply("on=true").succeeds()
		if r := w.plan("on=true", "-refresh=false"); mode == "data" && !w.refreshesInsideThePlan() {
			r.succeeds()
		} else {
			r.fails("Stop")
		}
	})
}

const (
	literalBlock = `
		error {
		  condition = "literal" != ""
		  summary   = "Literal"
		}`
	dynamicBlock = `
		dynamic "error" {
		  for_each = var.late ? [timestamp()] : ["a"]
		  content {
		    condition = error.value == "dynamic"
		    summary   = "Dynamic"
		  }
		}`
)

func listOf(blocks string) string {
	return `variable "late" { default = false }
		resource "validation_errors" "x" {` + blocks + "\n}\n"
}

func TestADynamicBlockSpoilsTheQuotedLine(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		const line = `condition = "literal" != ""`
		w.init(listOf(literalBlock + dynamicBlock))
		w.plan().fails("Literal").says(line)
		w.module(".", listOf(dynamicBlock+literalBlock))
		w.plan().fails("Literal").omits(line)
		w.module(".", listOf(strings.Replace(dynamicBlock, `["a"]`, `["dynamic"]`, 1)))
		w.plan().fails("Dynamic").says(`resource "validation_errors" "x" {`).omits("error.value")
	})
}

func TestADynamicBlockOfUnknownLengthHidesItsNeighboursUntilApply(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(listOf(literalBlock + strings.Replace(dynamicBlock, "[timestamp()]", `split(":", timestamp())`, 1)))
		if r := w.plan("late=true"); w.hidesListOfUnknownLength() {
			r.succeeds()
		} else {
			r.fails("Literal")
		}
		w.apply("late=true").fails("Literal")
	})
}

func TestExpectFailuresDoesNotSeeAnError(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.write("main.tftest.hcl", `
			run "expects" {
			  command         = plan
			  expect_failures = [validation_error.x]
			}`)
		w.init(`
			resource "validation_error" "x" {
			  condition = true
			  summary   = "Stop"
			}`)
		if r := w.run("test"); w.hasTests() {
			r.prints("Error: Stop", "0 passed, 1 failed")
		} else {
			r.omits("expects")
		}
	})
}

func TestAModulesOwnProviderBlockCutsItOffFromTheRootsPolicy(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		const validator = `
			resource "validation_error" "x" {
			  condition = true
			  summary   = "Stop"
			}`
		w.module("child", `provider "validation" {}`+validator)
		w.init(`
			provider "validation" { errors_as_warnings = true }
			module "child" { source = "./child" }`)
		w.plan().fails("Stop")
		w.with(lenient).plan().succeeds()
		w.module("child", validator)
		w.plan().succeeds()
	})
}

func TestAnErrorInAResourceThatFailedAtApplyBlocksDestroyOnEveryCLI(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			resource "fixture_thing" "server" { input = "up" }
			resource "validation_error" "x" {
			  condition = fixture_thing.server.output == "up"
			  summary   = "Stop"
			  code      = "stop"
			}`)
		w.apply().fails("Stop (stop)")
		w.destroy().fails("Stop (stop)")
		w.with("VALIDATION_WAIVE_ERRORS=stop").destroy().succeeds()
		w.holds("server", "")
	})
}

func TestADynamicBlockTakesTheKeysOfASensitiveMapAsTheManualWritesThem(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.since("1.5"), "row in that table")
		w.init(`
			variable "users" {
			  default   = { ann = "short" }
			  sensitive = true
			}
			resource "validation_rules" "x" {
			  dynamic "error" {
			    ` + regexp.MustCompile("`(for_each = .*?)`").FindStringSubmatch(string(guide(w.t, "limits")))[1] + `
			    content {
			      condition = length(var.users[error.key]) < 8
			      summary   = "The password of ${error.key} is weak"
			    }
			  }
			}`)
		w.plan().fails("The password of ann is weak").omits("short")
	})
}
