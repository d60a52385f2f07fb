package e2e

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var examples = map[string]func(w *workspace){
	"production-guard": func(w *workspace) {
		w.apply().succeeds().warns()
		w.apply("experimental=true").succeeds().warns("The experimental feature is on")
		w.plan("experimental=true", "environment=production").fails("The experimental feature is not allowed in production").
			says("Set experimental to false, or deploy to staging.")
	},
	"deprecated-input": func(w *workspace) {
		const flowLogs = "Flow logs are off (audit.flow_logs)"
		w.apply().succeeds().warns(flowLogs)
		w.destroy().succeeds()
		w.apply("ignored=[]").succeeds().warns(flowLogs, "The cidr input is deprecated (vpc.old_cidr)")
	},
	"root-policy": func(w *workspace) {
		const spot = "Spot instances can stop at any time (svc.spot@batch)"
		w.apply().succeeds().warns(spot).says("Reason: Batch jobs can be run again")
		w.plan("web_spot=true").fails("Spot instances can stop at any time (svc.spot@web)")
		w.plan("size=small").fails("The size input is deprecated (svc.deprecated.size@web)")
		w.plan("public=true").failsInAnyOrder("The service is open to the internet (security.public@batch)", "The service is open to the internet (security.public@web)")
		w.with("VALIDATION_ENFORCE=svc.*").plan().fails(spot)
	},
	"password-policy": func(w *workspace) {
		w.plan("length=15").succeeds()
		r := w.apply("length=15").fails("The password is too short")
		r.require(!regexp.MustCompile(`[0-9a-f]{15}`).MatchString(r.output), "the password was printed")
		w.apply().succeeds().warns()
	},
	"ephemeral-password": func(w *workspace) {
		w.apply("password=correct-horse-battery").succeeds().warns()
		w.stateOmits("correct-horse")
		w.plan("password=hunter2").fails("The password is too short (password.length)").omits("hunter2")
		w.stopsASavedPlanWithABadPassword()
	},
	"rule-per-item": func(w *workspace) {
		w.apply().succeeds().warns("Disk is not encrypted (disk.encryption@data)", "Disk is not encrypted (disk.encryption@logs)")
		w.plan("max_size=100").fails("Disk logs is too large (disk.size@logs)").says("Disk data is too large (disk.size@data)", "It holds the archive")
	},
	"fleet": func(w *workspace) {
		w.write("stacks/README.md", "No stack")
		w.shell("sh plan-all.sh").succeeds().prints("blog/prod passed shop/dev passed shop/prod passed wiki/prod passed").omits("README")
		w.command("check", "--policy", "policy", "report.jsonl").succeeds().prints("In 4 stacks, 0 rules would start to fail").omits("doubt")

		// This stands in for a provider that is too old to know the variables.
		w.write("bin/old.sh", "#!/bin/sh\nVALIDATION_POLICY= VALIDATION_STACK= exec terraform \"$@\"\n")
		w.shell("cd bin && chmod +x old.sh && TF=./old.sh sh ../plan-all.sh").fails().prints("shop/prod is not bound by the policy")
	},
	"expiry-reminder": func(w *workspace) {
		w.needs(w.hasPlanTimestamp(), "plantimestamp")
		w.plan().succeeds().warns()
		w.plan("expiry=2020-01-01T00:00:00Z").succeeds().warns("The certificate expires at 2020-01-01T00:00:00Z (tls.expiry)")
	},
	"atlantis": (*workspace).followsAtlantis,
	"module-test": func(w *workspace) {
		w.plan("min_size=5").fails("min_size is greater than max_size (size.order)")
	},
}

// exampleSources maps paths below the folder to their content. It leaves out
// what a user's own runs of an example may have put there.
func exampleSources(t testing.TB, folder string) map[string]string {
	root := filepath.Join(repository, "examples", folder)
	sources := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		if slices.Contains([]string{".tf", ".hcl", ".yaml", ".sh", ".md"}, filepath.Ext(path)) && !strings.Contains(path, ".terraform") {
			sources[path] = readFile(t, root, path)
		}
		return err
	}))
	return sources
}

func (w *workspace) openExample(folder string) {
	w.t.Helper()
	for path, source := range exampleSources(w.t, folder) {
		w.write(path, source)
	}
	w.runInit().succeeds()
}

// edit replaces the first match of a regular expression in a file.
func (w *workspace) edit(name, pattern, replacement string) {
	w.t.Helper()
	content := readFile(w.t, w.dir, name)
	match := regexp.MustCompile(pattern).FindStringIndex(content)
	if match == nil {
		w.t.Fatalf("nothing in %s matches %s", name, pattern)
	}
	w.write(name, content[:match[0]]+replacement+content[match[1]:])
}

func TestExamples(t *testing.T) {
	t.Parallel()
	folders, err := os.ReadDir(filepath.Join(repository, "examples"))
	must(t, err)
	for _, folder := range folders {
		if !folder.IsDir() {
			continue
		}
		t.Run(folder.Name(), func(t *testing.T) {
			run, tested := examples[folder.Name()]
			if !tested {
				t.Fatal("this example has no test")
			}
			ends.scenario(t, func(w *workspace) {
				w.openExample(folder.Name())
				run(w)
			})
		})
	}
}

func TestRulesListsEveryRuleOfEachExampleAndFindsNoTrap(t *testing.T) {
	t.Parallel()
	folders := map[string]bool{}
	for path := range exampleSources(t, ".") {
		if filepath.Ext(path) == ".tf" {
			folders[filepath.Dir(path)] = true
		}
	}
	// Each rule has one summary, which the examples write on one line.
	summary := regexp.MustCompile(`(?m)^ *summary += "(.*)"$`)
	for folder := range folders {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			dir, err := filepath.Abs(filepath.Join(repository, "examples", folder))
			must(t, err)
			var got, want []string
			for line := range strings.Lines(newWorkspace(t, ends[0]).command("rules", "--format", "json", dir).succeeds().output) {
				var found struct{ Summary, Source string }
				must(t, json.Unmarshal([]byte(line), &found))
				if !strings.Contains(found.Source, "/") { // A child module is one of the folders too.
					got = append(got, found.Summary)
				}
			}
			for path, source := range exampleSources(t, folder) {
				for _, match := range summary.FindAllStringSubmatch(source, -1) {
					if filepath.Dir(path) == "." && filepath.Ext(path) == ".tf" {
						want = append(want, match[1])
					}
				}
			}
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
