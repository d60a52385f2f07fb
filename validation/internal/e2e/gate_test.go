package e2e

// These tests hold what the command rules says of a module, and the advice that it gives, against a real CLI.

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func firing(form, name, code string) string {
	return fmt.Sprintf("%s \"validation_warning\" %q {\ncondition = true\nsummary = \"Fired\"\ncode = %q\n}\n", form, name, code)
}

func TestRulesListsTheRulesThatTheCLILoads(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.hasCheckBlocks(), "check blocks")
		w.module("absolute", firing("data", "x", "absolute"))
		w.write("empty/README.md", "")
		overrides := `data "validation_warning" "in_check" { code = "overridden" }` + "\n"
		config := fmt.Sprintf(`
			module "absolute" { source = %q }
			module "empty" { source = "./empty" }
			resource "validation_rules" "escaped" {
			  _ {
			    warning {
			      condition = true
			      summary   = "Fired"
			      code      = "escaped"
			    }
			  }
			}
			check "c" {
			  %s
			  assert {
			    condition     = data.validation_warning.in_check.id != ""
			    error_message = "No id."
			  }
			}
			`, filepath.Join(w.dir, "absolute"), firing("data", "in_check", "replaced"))
		// Each CLI fires one of the two codes of the ephemeral resource.
		var ofTheOtherCLI []string
		if w.hasEphemerals() {
			config += firing("ephemeral", "x", "terraform")
			overrides += `ephemeral "validation_warning" "x" { code = "tofu" }`
			ofTheOtherCLI = []string{map[bool]string{true: "terraform", false: "tofu"}[w.tofu]}
		}
		if w.tofu || w.since("1.15") {
			w.module("lib/db", firing("data", "x", "constant"))
			config += "locals { base = \"./lib\" }\n" + `module "db" { source = "${local.base}/db" }` + "\n"
		}
		if w.tofu {
			w.module("directive", firing("data", "x", "directive"))
			config += `module "directive" { source = "%{ if true }./directive%{ endif }" }`
		}
		w.write("override.tf", overrides)
		w.init(config)
		r := w.plan().succeeds()

		var listed []string
		found, _ := w.findings("rules .")
		for _, f := range found {
			if f.Finding == "rule" && !slices.Contains(ofTheOtherCLI, f.Rule) {
				listed = append(listed, "Fired ("+f.Rule+")")
			}
		}
		r.warns(listed...)
	})
}

func TestTheAdviceForATextThatIsMeantWorksWhetherOrNotItIsMarked(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.since("0.15"), "the function sensitive")
		const config = `
			variable "marked" {
			  default   = "a"
			  sensitive = "1"
			}
			variable "plain" { default = "b" }
			resource "validation_error" "x" {
			  condition = true
			  summary   = "It is ${%s}${%s}"
			}`
		w.init(fmt.Sprintf(config, "var.marked", "var.plain"))
		w.command("rules", ".").isRed().prints("nonsensitive(sensitive(x))")
		w.module(".", fmt.Sprintf(config, "nonsensitive(sensitive(var.marked))", "nonsensitive(sensitive(var.plain))"))
		w.command("rules", ".").succeeds()
		w.plan().fails("It is ab")
	})
}

func TestEphemeralAsNullTakesOutOnlyAnEphemeralSecret(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		var config strings.Builder
		for name, marks := range map[string]string{"e": "ephemeral = true", "s": "sensitive = true", "both": "ephemeral = true\nsensitive = true"} {
			fmt.Fprintf(&config, "variable %q {\ndefault = \"SECRET\"\n%s\n}\n", name, marks)
			config.WriteString(strings.Replace(firing("ephemeral", name, name), `"Fired"`, "jsonencode(ephemeralasnull([var."+name+"]))", 1))
		}
		w.init(config.String())
		w.plan().succeeds().warns("[null] (e)", "[null] (both)", `["SECRET"] (s)`)
		w.command("rules", ".").prints("PRINTS A SECRET (1)", "Uses var.s")
	})
}

func TestTheWayOutWorksInARootThatOnlyCallsAModuleUnlessThatHasAProviderBlock(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		rule := strings.Replace(firing("resource", "x", "db.size"), "warning", "error", 1)
		w.module("db", rule)
		w.write("main.tf", `module "db" { source = "./db" }`)
		w.runInit().succeeds()
		w.plan().fails("Fired (db.size)").says("source in required_providers, and a waiver with rule, reason and expires in its provider block")
		w.write("waiver.tf", requiredProviders(w.t)+"provider \"validation\" {\n"+waiver("db.size", `"2999-01-01"`)+"}\n")
		w.runInit().succeeds()
		w.plan().succeeds()
		w.command("rules", ".").succeeds()

		w.module("db", rule+`provider "validation" {}`)
		w.plan().fails("Fired (db.size)")
		w.command("rules", ".").isRed().prints("HAS ITS OWN PROVIDER BLOCK (1)")
	})
}
