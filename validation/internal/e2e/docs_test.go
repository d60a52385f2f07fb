package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// The pages of recipes have tests of their own, and .scripts/test-install runs the hcl and go blocks.
func TestConfigurationInTheManualApplies(t *testing.T) {
	scenario(t, func(w *workspace) {
		var root strings.Builder
		for path, page := range pages(w.t) {
			if regexp.MustCompile("recipes|waivers|rolling-out").MatchString(path) || strings.Contains(path, "ephemeral") && !w.hasEphemerals() {
				continue
			}
			for i, block := range codeBlocks(page, "terraform") {
				name := fmt.Sprint(strings.NewReplacer("/", "_", ".", "_").Replace(path), i)
				w.module(name, w.portable(block))
				fmt.Fprintf(&root, "module %q { source = \"./%s\" }\n", name, name)
			}
		}
		w.init(root.String())
		w.apply().succeeds().prints("website_docs_r_error_html_markdown0.validation_error.size: Creation complete")
	})
}

func TestACallerCanPasteTheManualsProviderBlock(t *testing.T) {
	scenario(t, func(w *workspace) {
		w.module("service", exampleSources(w.t, "root-policy")["service/main.tf"])
		w.write("main.tf", "module \"service\" {\nsource = \"./service\"\nspot = true\n}\n")
		if w.takesSource() {
			w.write("policy.tf", `provider "validation" {}`)
			w.runInit().failsWithOneOf("Failed to query available provider packages", "Failed to install provider").says("hashicorp/validation")
		}
		w.write("policy.tf", blocksUnder(w.t, "policy", "Setting policy", "terraform")[0])
		w.runInit().succeeds()
		w.apply().succeeds().says("because it matches waive_errors.")
	})
}

func TestTheManualsVersionLetsAnotherModuleMoveOn(t *testing.T) {
	scenario(t, func(w *workspace) {
		block := requiredProviders(w.t)
		w.module("moved_on", regexp.MustCompile(`\d+\.\d+\.\d+`).ReplaceAllString(block, "99.0.0")+`resource "validation_errors" "x" {}`)
		w.module(".", block+`module "moved_on" { source = "./moved_on" }`)
		w.run("init", w.mirror(address+"@99.0.0")).succeeds()
		w.plan().succeeds().prints("1 to add")
	})
}

func TestTheREADMEQuotesWhatTheCLIPrints(t *testing.T) {
	scenario(t, func(w *workspace) {
		readme := readFile(w.t, repository, "README.md")
		w.write("main.tf", codeBlocks(readme, "terraform")[0])
		w.runInit().succeeds()
		for _, block := range codeBlocks(readme, "console") {
			command, output, _ := strings.Cut(strings.TrimPrefix(block, "$ terraform "), "\n")
			if !w.namesInstances() {
				output = regexp.MustCompile(`  with .*,\n`).ReplaceAllString(output, "")
			}
			w.run(command).prints(output)
		}
	})
}
