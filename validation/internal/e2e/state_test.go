package e2e

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

// open copies a configuration and its state from testdata.
func (w *workspace) open(folder string) {
	w.t.Helper()
	must(w.t, os.CopyFS(w.dir, os.DirFS(filepath.Join("testdata", folder))))
	// The samples keep the address that they were written with, wherever the provider moves.
	for _, name := range []string{"main.tf", "terraform.tfstate"} {
		w.write(name, regexp.MustCompile(`terraform\.local/local/validation`).ReplaceAllString(readFile(w.t, w.dir, name), address))
	}
	w.module(".", readFile(w.t, w.dir, "main.tf"))
}

// migrate opens the newest state of tlkamp/validation 1.1.3 that this CLI can read,
// and moves it to this provider as the manual says to.
func (w *workspace) migrate() {
	w.t.Helper()
	switch {
	case w.since("1.0"):
		w.open("tlkamp-state/1.5.7")
	case w.since("0.13"):
		w.open("tlkamp-state/0.13.7")
	default:
		w.open("tlkamp-state/0.12.31")
		w.runInit().succeeds()
		return
	}
	if w.tofu {
		// Terraform wrote the sample. OpenTofu would have named its own registry.
		w.write("terraform.tfstate", strings.ReplaceAll(readFile(w.t, w.dir, "terraform.tfstate"), "registry.terraform.io", "registry.opentofu.org"))
	}
	w.write("main.tf", regexp.MustCompile(`(?s)^terraform \{.*?\n\}\n`).ReplaceAllLiteralString(readFile(w.t, w.dir, "main.tf"), requiredProviders(w.t)))
	w.follow("installing", "Migrate from tlkamp/validation").succeeds().prints("Successfully replaced provider", "No changes.")
}

// keepsEverything asserts that an apply changes nothing and keeps every id.
func (w *workspace) keepsEverything() {
	w.t.Helper()
	before := w.state()
	w.plan().plansNothing()
	w.apply().succeeds().prints("0 added, 0 changed, 0 destroyed")
	after := w.state()
	if len(after) == 0 || len(after) != len(before) {
		w.t.Fatalf("the state went from %d validators to %d", len(before), len(after))
	}
	for address, got := range after {
		// The test data names its true validators so, and every list of warnings has one.
		want := strings.Contains(address, ".true_") || strings.Contains(address, "validation_warnings.")
		if strings.HasPrefix(address, "validation_rules.") {
			if !reflect.DeepEqual(got, before[address]) {
				w.t.Errorf("%s is %+v, want %+v", address, got, before[address])
			}
		} else if got.ID != before[address].ID || got.Triggered == nil || *got.Triggered != want || got.Codes == nil || (len(got.Codes) > 0) != want {
			w.t.Errorf("%s is %+v, want the id %s and triggered %t", address, got, before[address].ID, want)
		}
	}
}

func TestStateOfTlkampValidationOpensWithNoChanges(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.migrate()
		if r := w.plan("-refresh=false"); w.since("0.13") && !w.since("0.14") {
			// 0.13 reads the list data sources again, and reports that they gained triggered.
			r.succeeds().prints("0 to add, 0 to change, 0 to destroy").omits(`resource "validation`)
		} else {
			r.plansNothing()
		}
		w.keepsEverything()
	})
}

// The files in testdata/own-state stand for our users' state: add to them, never rewrite.
func TestStateOfAnEarlierReleaseOpensWithNoChanges(t *testing.T) {
	t.Parallel()
	formats, err := os.ReadDir("testdata/own-state")
	must(t, err)
	for _, format := range formats {
		t.Run(format.Name(), func(t *testing.T) {
			every.scenario(t, func(w *workspace) {
				if w.takesSource() {
					w.open("own-state/" + format.Name() + "/0.13.7")
				} else {
					w.open("own-state/" + format.Name() + "/0.12.31")
				}
				w.runInit().succeeds()
				w.plan("-refresh=false").plansNothing()
				w.keepsEverything()
			})
		})
	}
}

func TestErrorCodesAreNullInAnEarlierStateUntilTheResourceChanges(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.open("own-state/format-2-codes/" + map[bool]string{true: "0.13.7", false: "0.12.31"}[w.takesSource()])
		w.write("outputs.tf", `output "codes" { value = "<${try(join(",", validation_rules.mixed.error_codes), "null")}>" }`)
		w.runInit().succeeds()
		w.apply().succeeds().prints("0 added, 0 changed, 0 destroyed", "<null>")
		w.apply("code=renamed").succeeds().prints("0 added, 1 changed, 0 destroyed", "<renamed>")
		w.plan("code=renamed").plansNothing()
	})
}

// At apply the CLI plans the resource again, with a request that a provider cannot tell from
// that of a first plan. That plan must be empty if the codes are the same, so the CLI drops its update.
func TestAnUnknownConditionFillsInErrorCodesUnlessTheCLIDropsItsUpdate(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		open := func(condition string) *workspace {
			w := newWorkspace(w.t, w.cli)
			w.open("own-state/format-2-codes/" + map[bool]string{true: "0.13.7", false: "0.12.31"}[w.takesSource()])
			w.write("outputs.tf", `output "codes" { value = "<${try(join(",", validation_rules.mixed.error_codes), "null")}>" }`)
			w.edit("main.tf", `condition = true`, "condition = "+condition)
			w.runInit().succeeds()
			return w
		}
		open(`timestamp() == ""`).apply().succeeds().prints("0 added, 1 changed, 0 destroyed", "<>")
		same := open(`timestamp() != ""`)
		same.apply().succeeds().prints("0 added, 0 changed, 0 destroyed", "<null>")
		same.run("taint", "validation_rules.mixed").succeeds()
		same.apply().succeeds().prints("<rules.error>")
	})
}

// A migrated list holds "" where the configuration has null.
func TestAMigratedListTakesUnknownValues(t *testing.T) {
	for name, rules := range map[string]string{
		"a condition that turns out unchanged": `
			error {
			  condition = timestamp() == ""
			  summary   = "resource errors false, details set"
			  details   = "some details"
			}
			error {
			  condition = timestamp() == ""
			  summary   = "resource errors false, no details"
			}`,
		"a dynamic block that grows": `
			error {
			  condition = false
			  summary   = "Literal"
			}
			dynamic "error" {
			  for_each = split(":", timestamp())
			  content {
			    condition = false
			    summary   = error.value
			  }
			}`,
	} {
		t.Run(name, func(t *testing.T) {
			every.scenario(t, func(w *workspace) {
				w.migrate()
				w.write("override.tf", "resource \"validation_errors\" \"all\" {"+rules+"\n}\n")
				w.apply().succeeds().prints("0 added", "0 destroyed")
			})
		})
	}
}

func TestAStateWithANullRuleIsRepairedOrDestroyed(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(listOf(strings.Replace(literalBlock, "!=", "==", 1)))
		w.apply().succeeds()
		damaged := regexp.MustCompile(`"error": ?\[[^\]]*\]`).ReplaceAllString(readFile(w.t, w.dir, "terraform.tfstate"), `"error": [null]`)
		w.write("terraform.tfstate", damaged)
		w.apply().succeeds().prints("0 added, 1 changed, 0 destroyed")
		w.plan().plansNothing()
		w.write("terraform.tfstate", damaged)
		w.destroy().succeeds().prints("1 destroyed")
	})
}
