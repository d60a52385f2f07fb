package e2e

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// taken holds each code block of the manual that a test has run.
var taken sync.Map

// untestedSnippets is for the end of a run that had every test, on a CLI that has every feature.
func untestedSnippets() (err error) {
	if flag.Lookup("test.run").Value.String()+flag.Lookup("test.skip").Value.String()+flag.Lookup("test.list").Value.String() != "" ||
		!ends[len(ends)-1].hasEphemerals() {
		return nil
	}
	paths, _ := filepath.Glob(repository + "/website/docs/guides/*.html.markdown")
	script, err := os.ReadFile(repository + "/.scripts/test-install")
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".html.markdown")
		page, readErr := os.ReadFile(path)
		err = errors.Join(err, readErr)
		for heading, section := range text(page).sections() {
			for _, match := range codeBlock.FindAllStringSubmatch(string(section), -1) {
				if _, ran := taken.Load(match[2]); !ran && !strings.Contains(string(script), fmt.Sprintf("from_manual %s %q %s", name, heading, match[1])) {
					err = errors.Join(err, fmt.Errorf("no test runs a %s block under %q in %s", match[1], heading, name))
				}
			}
		}
	}
	return err
}

func TestTheREADMEShowsRealOutput(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.needs(w.showsPlanWarnings(), "warnings at plan")
		w.walkThrough(text(readFile(w.t, repository, "README.md")))
	})
}

func TestTheREADMEsCommandGetsADestroyPastAnyError(t *testing.T) {
	const config = `
		variable "fire" { default = false }
		resource "fixture_thing" "server" { input = "a" }
		MODE "validation_error" "x" {
		  condition = var.fire
		  summary   = "No code"
		}`
	every.allModes(t, config, func(w *workspace, _ string) {
		command := regexp.MustCompile("`(terraform destroy.*?)`").FindStringSubmatch(readFile(w.t, repository, "README.md"))[1]
		w.apply().succeeds()
		w = w.with("TF_VAR_fire=true", "VALIDATION_ENFORCE=*")
		w.plan().fails("No code")
		w.shell(command).succeeds().prints("fixture_thing.server: Destruction complete")
	})
}

func TestTheExamplesOfTheFrontPagesAndTheReferenceApply(t *testing.T) {
	paths, err := filepath.Glob(repository + "/website/docs/[^g]*/*.markdown")
	must(t, err)
	ends.scenario(t, func(w *workspace) {
		var root strings.Builder
		for _, path := range append([]string{repository + "/README.md", repository + "/website/docs/index.html.markdown"}, paths...) {
			if strings.Contains(path, "ephemeral") && !w.hasEphemerals() {
				continue
			}
			for i, block := range text(readFile(w.t, path)).blocks("terraform") {
				name := fmt.Sprint(strings.NewReplacer(repository+"/", "", "/", "_", ".", "_").Replace(path), i)
				w.module(name, w.portable(block))
				fmt.Fprintf(&root, "module %q { source = \"./%s\" }\n", name, name)
			}
		}
		w.init(root.String())
		w.apply().succeeds().prints("r_rules_html_markdown0.validation_rules.name: Creation complete", "README_md0.validation_error.production: Creation complete")
	})
}
