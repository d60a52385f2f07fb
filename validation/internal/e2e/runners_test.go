package e2e

// These tests follow the guide to runners. .scripts/test-install runs the part about Terragrunt.

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"go.yaml.in/yaml/v4"
)

func TestTheCIJobAppliesOnlyAWholePlanThatPassesTheReferencesPolicy(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(publicBuckets + `resource "fixture_thing" "bucket" { input = "one" }`)
		w = w.underPolicy(endingIn(90, snippet(w.t, "policy-file", "", "yaml")))
		w.command("check").succeeds().prints("0 faults and 0 doubts")
		dev := w.with("VALIDATION_STACK=shop/dev")
		dev.follow("runners", "A CI job").fails(securityWWW)
		dev.with("TF_CLI_ARGS_plan=-target=fixture_thing.bucket").follow("runners", "A CI job").prints("has -target").omits("Apply complete")
		w.with("VALIDATION_STACK=shop/prod").follow("runners", "A CI job").succeeds().warns()
		w.holds("bucket", "one")
		var got []string
		for _, line := range w.report() {
			if line.Type != "run" && line.Type != "start" {
				got = append(got, unwrap(fmt.Sprintln(line.Stack, line.Pattern, line.Outcome, line.Setting, line.Quiet)))
			}
		}
		if want := []string{
			"shop/dev !security.experimental policy_enforce false", "shop/dev error policy_enforce false", "shop/dev security.* policy_enforce false",
			"shop/prod !security.experimental policy_enforce false", "shop/prod cost.* policy_enforce false", "shop/prod security.* policy_enforce false",
			"shop/prod security.public@static policy_waiver false", "shop/prod security.public@www policy_waiver false",
			"shop/prod warning policy_waiver true",
		}; !slices.Equal(slices.Compact(slices.Sorted(slices.Values(got))), want) {
			w.t.Fatalf("the report has %q", got)
		}
	})
}

// atlantisConfig is the part of a server-side configuration that the example uses.
type atlantisConfig struct {
	Repos []struct {
		Hooks []struct{ Run string } `yaml:"post_workflow_hooks"`
	}
	Workflows map[string]map[string]struct{ Steps []yaml.Node }
}

// stage runs the steps of a stage as Atlantis does, up to the first that fails.
func (w *workspace) stage(config atlantisConfig, workflow, name string) (r result) {
	for _, node := range config.Workflows[workflow][name].Steps {
		if node.Kind == yaml.AliasNode {
			node = *node.Alias
		}
		if len(node.Content) == 2 && node.Content[0].Value == "run" {
			if r = w.shell(node.Content[1].Value); r.process.ExitCode() != 0 {
				break
			}
			continue
		}
		step := map[string]struct {
			Name, Command string
			ExtraArgs     []string `yaml:"extra_args"`
		}{node.Value: {}}
		if node.Kind == yaml.MappingNode {
			clear(step)
			must(w.t, node.Load(&step))
		}
		for kind, s := range step {
			switch kind {
			case "env":
				r = w.shell(s.Command)
				w = w.with(s.Name + "=" + strings.TrimSuffix(r.output, "\n"))
			case "init":
				r = w.runInit()
			case "plan":
				r = w.run("plan -input=false -refresh -out saved.tfplan", s.ExtraArgs...)
			case "import":
				r = w.run("import -input=false", "terraform_data.bucket", "one")
			default:
				r = w.run(kind, "saved.tfplan")
			}
		}
		if r.process.ExitCode() != 0 {
			break
		}
	}
	return r
}

// atlantis reads the example's configuration, and writes stand-ins for the server and for gh.
func (w *workspace) atlantis() (config atlantisConfig) {
	must(w.t, yaml.Load([]byte(readFile(w.t, repository, "examples/atlantis/repos.yaml")), &config))
	for _, name := range []string{"atlantis", "gh"} {
		w.script("bin/"+name, `echo "$GH_TOKEN $GH_ENTERPRISE_TOKEN $*"`)
	}
	return config
}

func (config atlantisConfig) hook(w *workspace) result {
	return w.shell("PATH=$PWD/bin:$PATH\n" + config.Repos[0].Hooks[0].Run).succeeds()
}

// inShopsPullRequest has Atlantis's variables, for a stack whose bucket www is waived.
func (w *workspace) inShopsPullRequest() *workspace {
	const policy = "enforce: [security.*]\nwaivers: [{rule: '*@www', stack: acme/shop/prod/default, reason: Why, expires: never}]"
	return w.underPolicy(policy).with(
		"RULE_REPORTS="+filepath.Join(w.dir, "reports"), "ATLANTIS_GH_TOKEN=token", "PULL_URL=url", "PULL_NUM=1",
		"BASE_REPO_OWNER=acme", "BASE_REPO_NAME=shop", "REPO_REL_DIR=prod", "WORKSPACE=default")
}

// followsAtlantis takes a workspace in which examples/atlantis is open.
func (w *workspace) followsAtlantis() {
	config := w.atlantis()
	server := w.shell("PATH=$PWD/bin:$PATH sh server.sh --port=1").succeeds().
		prints("--repo-config=./repos.yaml --blocked-extra-args=-chdir,--chdir,-plugin-dir,--plugin-dir,", " --disable-markdown-folding --port=1")
	for name := range strings.FieldsSeq("target refresh-only destroy invoke exclude target-file exclude-file h help v version var var-file") {
		server.prints(",-" + name + ",--" + name)
	}

	w = w.inShopsPullRequest()
	comment := config.hook
	w.module(".", publicBuckets+`resource "fixture_thing" "bucket" { input = "one" }`)
	blog := w.with("BASE_REPO_NAME=blog")
	blog.stage(config, "default", "plan").fails(securityWWW)
	w.stage(config, "default", "plan").succeeds()
	comment(blog).prints("token token pr comment url --body **In 1 stack, 1 rule fired: 1 failed", "| `acme/blog/prod/default` | `security.public@www` | Failed |")
	comment(w).prints("1 waived").omits("blog", "Matches no")
	comment(w).omits("pr comment")
	w.stage(config, "default", "plan").succeeds()
	comment(w.with("PULL_URL=")).omits("pr comment")

	// A repository that is listed as remote cannot use that to spare a local plan its second one.
	w.with("PLANFILE=saved.tfplan").stage(config, "remote", "apply").fails().prints("was planned locally")
	w.write("remote.tfplan", "Atlantis: this plan was created by remote ops\nPlan: 1 to add")
	w.with("PLANFILE=remote.tfplan").shell(config.Workflows["remote"]["apply"].Steps[0].Content[1].Value).succeeds()
	w.stage(config, "default", "apply").succeeds()

	// The validator is in the state and unchanged, so the saved plan alone would not run it.
	w.module(".", publicBuckets+`resource "fixture_thing" "bucket" { input = "two" }`)
	w.stage(config, "default", "plan").succeeds()
	w.underPolicy("enforce: [security.*]")
	w.with(`COMMENT_ARGS=\-\d\e\s\t\r\o\y`).stage(config, "default", "apply").fails().prints("takes no arguments")
	w.stage(config, "default", "apply").fails(securityWWW)
	w.holds("bucket", "one")
	w.apply("saved.tfplan").succeeds()
}

func TestAtlantissHookDuringAPlanNeitherFailsItNorLosesARule(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		config := w.atlantis()
		w = w.inShopsPullRequest()
		// The plan waits between its two rules, until something has opened the pipe and closed it.
		must(w.t, syscall.Mkfifo(filepath.Join(w.dir, "pipe"), 0o600))
		w.module(".", publicBuckets+`
			resource "validation_warning" "late" {
			  condition = true
			  summary   = "Late${file(validation_rules.x.revision != "" ? "pipe" : "gone")}"
			  code      = "ops.late"
			}`)
		planned := make(chan result, 1)
		go func() { planned <- w.stage(config, "default", "plan") }()
		var pipe *os.File
		w.waitUntil("the plan to read the pipe", func() bool {
			if len(planned) > 0 {
				(<-planned).require(false, "want a plan that waits")
			}
			pipe, _ = os.OpenFile(filepath.Join(w.dir, "pipe"), os.O_WRONLY|syscall.O_NONBLOCK, 0)
			return pipe != nil
		})
		config.hook(w).prints("security.public@www").omits("ops.late")
		w.shell("rm pipe && touch pipe").succeeds()
		must(w.t, pipe.Close())
		(<-planned).succeeds()
		config.hook(w).prints("ops.late")
		if left := w.glob("reports/acme/shop/*"); left != nil {
			w.t.Fatalf("the hook left %q", left)
		}
	})
}

func TestAnImportInAtlantisGetsTheStacksWaivers(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.needs(w.hasTerraformData(), "terraform_data")
		config := w.atlantis()
		w = w.inShopsPullRequest()
		w.module(".", `
			resource "terraform_data" "bucket" {}
			data "validation_warning" "x" {
			  condition = true
			  summary   = "Public"
			  code      = "security.public@www"
			}`)
		for workflow := range config.Workflows {
			w.with("BASE_REPO_NAME=blog").stage(config, workflow, "import").fails(securityWWW)
			w.stage(config, workflow, "import").succeeds()
			// Atlantis's stage state_rm runs no rule, and so needs no name.
			w.runLine("state", "rm", "terraform_data.bucket").succeeds()
		}
	})
}

func TestTheGuidesPatternsForProductionMatchTheNameThatEachRunnerGives(t *testing.T) {
	t.Parallel()
	w, rollout := newWorkspace(t, ends[0]), guide(t, "fleet").sections()["Roll out a rule"].blocks("yaml")[1]
	w.init(strings.ReplaceAll(publicBuckets, "security.public", "ops.logging"))
	rows := regexp.MustCompile("(?m)\\| `(.*)` \\| `(.*)` \\|$").FindAllStringSubmatch(string(guide(t, "runners")), -1)
	for _, row := range rows {
		w = w.underPolicy(strings.Replace(rollout, "*/prod", row[2], 1))
		w.with("VALIDATION_STACK=" + row[1]).plan().fails("Public (ops.logging@www)").says(`"ops.*"`)
		w.with("VALIDATION_STACK=" + strings.Replace(row[1], "prod", "products", 1)).plan().succeeds()
	}
	if len(rows) != 4 {
		t.Errorf("the guide has %d names", len(rows))
	}
}
