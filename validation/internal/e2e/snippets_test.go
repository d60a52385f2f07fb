package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// snippets maps each section of a guide that has code to the test that runs that code.
var snippets = map[string]func(*testing.T){
	"get-started#A warning":            TestGetStartedAndTheFrontPagesShowRealOutput,
	"get-started#An error":             TestGetStartedAndTheFrontPagesShowRealOutput,
	"get-started#A waiver":             TestGetStartedAndTheFrontPagesShowRealOutput,
	"get-started#A line of the report": TestGetStartedAndTheFrontPagesShowRealOutput,

	"writing-rules#Codes and subjects":                TestARuleForEachItemLetsACallerWaiveOne,
	"writing-rules#Deprecate an input":                TestTheDeprecationWarnsAndChangesNothingDownstream,
	"writing-rules#Remind of an expiry":               TestTheReminderComesDueAndChangesNothingDownstream,
	"writing-rules#Guard a resource or an expression": TestTheGuardShowsOnlyOurErrorAndAppliesNothingUnderAWaiver,
	"limits#Guard an expression on 0.12 and 0.13":     TestTheGuardShowsOnlyOurErrorAndAppliesNothingUnderAWaiver,
	"when-checks-run#Ephemeral resources":             TestTheEphemeralRecipeStopsASavedPlanWithABadPassword,
	"testing#With terraform test":                     TestTheRecipeForTestsCatchesABrokenRuleAndKeepsToMocks,
	"testing#In Go":                                   nil,

	"policy#": TestACallerCanPasteTheManualsProviderBlock,
	"policy#Waive a rule in one call of a module": TestTheRecipeWaivesOneCallOfAModuleAndStillPromotesInIt,
	"policy#Tear-down":                            TestAWaiverCoversOneErrorAndLetsADestroyThrough,

	"fleet#The policy file":              TestTheManualsPolicyFileBindsEachWorkspaceOfALoop,
	"fleet#In a CI loop over workspaces": TestTheManualsPolicyFileBindsEachWorkspaceOfALoop,
	"fleet#In Atlantis":                  TestTheManualsPolicyFileBindsEachWorkspaceOfALoop,
	"fleet#Adopt a rule with a baseline": TestAQuarterInAFleet,
	"fleet#Under Terragrunt":             nil,
	"fleet#What policy does not reach":   TestArgumentsBindOnlyTheSameSourceAndVariablesBindEveryCopy,

	"installing#Declare the provider":             TestTheManualsVersionLetsAnotherModuleMoveOn,
	"installing#From a zip, offline":              nil,
	"installing#Lock files for several platforms": TestOneCommandLocksEveryPlatformOfATeam,
	"installing#Upgrade":                          TestAStackMovesFromAnEarlierReleaseAsTheGuideSays,
	"installing#Migrate from tlkamp/validation":   TestStateOfTlkampValidationOpensWithNoChanges,
}

// A section whose test is nil is run by .scripts/test-install.
func TestEverySnippetOfTheGuidesHasATest(t *testing.T) {
	paths, err := filepath.Glob(repository + "/website/docs/guides/*.html.markdown")
	must(t, err)
	script, found := readFile(t, repository, ".scripts/test-install"), 0
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".html.markdown")
		for heading, section := range guide(t, name).sections() {
			if !codeBlock.MatchString(string(section)) {
				continue
			}
			found++
			if snippets[name+"#"+heading] == nil && !strings.Contains(script, fmt.Sprintf("from_manual %s %q", name, heading)) {
				t.Errorf("no test runs the code under %q in %s", heading, name)
			}
		}
	}
	if found != len(snippets) {
		t.Errorf("%d sections have code, but %d are listed", found, len(snippets))
	}
}

func TestGetStartedAndTheFrontPagesShowRealOutput(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"README.md", "website/docs/index.html.markdown", "website/docs/guides/get-started.html.markdown"} {
		t.Run(filepath.Base(page), func(t *testing.T) {
			ends.scenario(t, func(w *workspace) {
				w.needs(w.showsPlanWarnings(), "warnings at plan")
				w.walkThrough(text(readFile(w.t, repository, page)))
			})
		})
	}
}

func TestTheREADMEsCommandTearsItsExampleDown(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		readme := text(readFile(w.t, repository, "README.md"))
		w.init(readme.blocks("terraform")[0])
		w.apply().succeeds()
		command := regexp.MustCompile("`(VALIDATION_.* destroy)`").FindStringSubmatch(string(readme))[1]
		w.with("TF_VAR_replicas=3").shell(command).succeeds().prints("1 destroyed")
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
		w.apply().succeeds().prints("r_rules_html_markdown0.validation_rules.name: Creation complete", "README_md1.validation_warning.debug: Creation complete")
	})
}
