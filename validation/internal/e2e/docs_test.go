package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestLinksBetweenPagesResolve(t *testing.T) {
	anchors := strings.NewReplacer(" ", "-", "'", "")
	for path, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(?:#([^)]+))?\)`).FindAllStringSubmatch(page, -1) {
			target := filepath.Join(repository, filepath.Dir(path), link[1])
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if link[2] != "" && !strings.Contains(strings.ToLower(anchors.Replace(readFile(t, target))), "#-"+link[2]+"\n") {
				t.Errorf("%s: %s has no heading %s", path, link[1], link[2])
			}
		}
	}
}

// The recipes have tests of their own, and .scripts/test-install runs the hcl and go blocks.
func TestConfigurationInTheManualApplies(t *testing.T) {
	scenario(t, func(w *workspace) {
		var root strings.Builder
		for path, page := range pages(w.t) {
			if strings.Contains(path, "recipes") || strings.Contains(path, "ephemeral") && !w.hasEphemerals() {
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
		w.write("policy.tf", blocksUnder(w.t, "policy-and-ci", "Policy and CI", "terraform")[0])
		w.runInit().succeeds()
		w.apply().succeeds().says("because it matches waive_errors.")
	})
}

func TestTheManualsVersionLetsAnotherModuleMoveOn(t *testing.T) {
	scenario(t, func(w *workspace) {
		later := w.t.TempDir()
		for _, folder := range []string{".", mirrorFolder("validation")} {
			path := filepath.Join(later, strings.ReplaceAll(filepath.Join(folder, filepath.Base(binary("validation"))), "0.1.0", "0.2.0"))
			must(w.t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Link(binary("validation"), path)))
		}
		block := requiredProviders(w.t)
		w.module("moved_on", strings.Replace(block, "0.1.0", "0.2.0", 1)+`resource "validation_errors" "x" {}`)
		w.module(".", block+`module "moved_on" { source = "./moved_on" }`)
		w.run("init", "-plugin-dir="+later).succeeds()
		w.plan().succeeds().prints("1 to add")
	})
}

func TestTheREADMEQuotesWhatTheCLIPrints(t *testing.T) {
	scenario(t, func(w *workspace) {
		readme := readFile(w.t, repository, "README.md")
		w.init(codeBlocks(readme, "terraform")[0])
		for _, block := range codeBlocks(readme, "console") {
			command, output, _ := strings.Cut(strings.TrimPrefix(block, "$ terraform "), "\n")
			if !w.namesInstances() {
				output = regexp.MustCompile(`  with .*,\n`).ReplaceAllString(output, "")
			}
			w.run(command).prints(output)
		}
	})
}
