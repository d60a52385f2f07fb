package e2e

// This file stands in for GitHub. It runs the jobs of a workflow with their own conditions, variables and shell steps.
// A script stands in for gh, and a few commands for each action.

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v4"
)

type workflow struct {
	Permissions map[string]string
	// Jobs keeps the order of the file, in which each job follows those that it needs.
	Jobs yaml.Node
}

type job struct {
	If                        string
	Env, Outputs, Permissions map[string]string
	Steps                     []struct {
		ID, If, Run, Uses string
		Env, With         map[string]string
	}
}

// expressions maps a name such as github.ref_name to its value.
type expressions map[string]string

// holds reads a condition as HCL, whose operators are GitHub's.
func (e expressions) holds(w *workspace, condition string) bool {
	source := regexp.MustCompile(`'[^']*'|[a-z_.]+(\(\))?`).ReplaceAllStringFunc(condition, func(word string) string {
		switch {
		case word == "always()":
			return "true"
		case word[0] == '\'':
			return fmt.Sprintf("%q", strings.Trim(word, "'"))
		default:
			return fmt.Sprintf("%q", e[word])
		}
	})
	expression, problems := hclsyntax.ParseExpression([]byte(source), "if", hcl.InitialPos)
	value, more := expression.Value(nil)
	if problems.HasErrors() || more.HasErrors() {
		w.t.Fatalf("cannot read the condition %s", condition)
	}
	return value == cty.True
}

func (e expressions) fill(text string) string {
	return regexp.MustCompile(`\$\{\{ .*? \}\}`).ReplaceAllStringFunc(text, func(name string) string {
		return e[strings.Trim(name, "${ }")]
	})
}

func (e expressions) variables(env map[string]string) (entries []string) {
	for name, value := range env {
		entries = append(entries, name+"="+e.fill(value))
	}
	return entries
}

// fakeGH keeps GitHub's side in the folder $HUB. There the file open has the number of prune's pull request.
const fakeGH = `
	test -n "$GH_TOKEN" || { echo "gh has no token"; exit 4; }
	for last; do :; done
	case "$1 $2" in
	"run list") jq -s --arg branch "$6" 'map(select(.headBranch == $branch)) | reverse' "$HUB/runs" | jq -r "$last" ;;
	"run download") test -d "$HUB/$3/$5" && mkdir -p "$7" && cp "$HUB/$3/$5"/* "$7" ;;
	"pr list") test ! -f "$HUB/open" || cat "$HUB/open" ;;
	*) test -z "$READ_ONLY" && echo "gh $*" && cat "${last#body=@}" 2>/dev/null || test "$2" = close ;;
	esac`

// hub is a repository on GitHub. Its workspace is a clone, and its runs get the workspace's variables.
type hub struct {
	*workspace
	// store has the bare repository, the list of runs and each run's artifacts.
	store string
}

const git = "git -c user.name=test -c user.email=test@example.com "

func newHub(w *workspace) hub {
	if _, err := exec.LookPath("jq"); err != nil {
		w.t.Fatal("the example's jobs need jq on the path")
	}
	h := hub{w, w.t.TempDir()}
	h.shell(fmt.Sprintf("touch %[1]q/runs && git init -q --bare %[1]q/origin && git init -q && git checkout -qb main", h.store)).succeeds()
	return h
}

// clone returns a hub with the same history, which this one will not see change.
func (h hub) clone(w *workspace) hub {
	other := hub{w, w.t.TempDir()}
	w.shell(fmt.Sprintf("cp -R %q/. . && cp -R %q/. %q", h.dir, h.store, other.store)).succeeds()
	return other
}

func (h hub) withEnv(env ...string) hub { return hub{h.with(env...), h.store} }

func (h hub) commit() {
	h.shell("git add -A && " + git + "commit -q --allow-empty -m Change").succeeds()
}

// event starts a run on the clone's last commit.
type event struct {
	name, branch string
	isFromFork   bool
}

// run is how a workflow ended.
type run struct {
	// result has all that the jobs printed, and the status of the last step that ran.
	result
	// jobs has success, failure or skipped for each job.
	jobs map[string]string
	// last is the checkout of the last job that ran.
	last *workspace
}

func (h hub) start(name string, on event) run {
	h.t.Helper()
	var file workflow
	must(h.t, yaml.Load([]byte(readFile(h.t, h.dir, ".github/workflows", name)), &file))
	id := strings.Count(readFile(h.t, h.store, "runs"), "\n")
	if name == "nightly.yaml" {
		commit := strings.TrimSpace(h.shell("git rev-parse HEAD").output)
		line, err := json.Marshal(map[string]string{"databaseId": fmt.Sprint(id), "event": on.name, "headBranch": on.branch, "headSha": commit})
		must(h.t, err)
		h.shell(fmt.Sprintf("echo '%s' >>%q/runs", line, h.store)).succeeds()
	}
	e := expressions{
		"github.token": "token", "github.event_name": on.name, "github.ref_name": on.branch, "github.repository": "acme/fleet",
		"github.event.repository.default_branch": "main", "github.event.pull_request.html_url": "url",
		"github.event.pull_request.head.repo.full_name": map[bool]string{false: "acme/fleet", true: "other/fleet"}[on.isFromFork],
	}
	artifacts := map[bool]string{true: filepath.Join(h.store, fmt.Sprint(id)), false: h.t.TempDir()}[name == "nightly.yaml"]
	r := run{result: h.shell("true"), jobs: map[string]string{}}
	for pair := range slices.Chunk(file.Jobs.Content, 2) {
		name, j := pair[0].Value, job{Permissions: file.Permissions}
		must(h.t, pair[1].Load(&j))
		mayRun := strings.Contains(j.If, "always()") || !slices.Contains(slices.Collect(maps.Values(r.jobs)), "failure")
		r.jobs[name] = "skipped"
		if mayRun && (j.If == "" || e.holds(h.workspace, j.If)) {
			runner := h.withEnv("ARTIFACTS=" + artifacts)
			if on.isFromFork || j.Permissions["pull-requests"] != "write" {
				runner = runner.withEnv("READ_ONLY=true")
			}
			r.jobs[name] = runner.runJob(j, e, &r)
		}
		e["needs."+name+".result"] = r.jobs[name]
		for output, value := range j.Outputs {
			e["needs."+name+".outputs."+output] = e.fill(value)
		}
	}
	return r
}

// runJob gives the job a machine of its own, on which only a step can put our binary on the path.
func (h hub) runJob(j job, e expressions, r *run) string {
	machine, checkout := newWorkspace(h.t, h.cli), newWorkspace(h.t, h.cli)
	machine.script("gh", fakeGH)
	machine.script("terraform", fmt.Sprintf(`echo "$1 $TF_CLI_ARGS_plan" >>"$HUB/cli.log"; exec %q "$@"`, h.path))
	machine.write("path", "")
	machine.write("summary", "")
	e["runner.temp"], r.last = machine.dir, checkout
	checkout = checkout.with(h.env...).with(e.variables(j.Env)...).with("HUB="+h.store, "RUNNER_TEMP="+machine.dir,
		"GITHUB_PATH="+machine.dir+"/path", "GITHUB_OUTPUT="+machine.dir+"/output", "GITHUB_STEP_SUMMARY="+machine.dir+"/summary")
	defer func() { r.output += readFile(h.t, machine.dir, "summary") }()
	for _, step := range j.Steps {
		if step.If != "" && !e.holds(h.workspace, step.If) {
			continue
		}
		name, path := step.With["name"], e.fill(step.With["path"])
		switch action, _, _ := strings.Cut(step.Uses, "@"); action {
		case "actions/checkout":
			depth := map[string]string{"": "--depth 1", "2": "--depth 2"}[step.With["fetch-depth"]]
			step.Run = fmt.Sprintf(`git clone -q %s "file://%s" . && git remote set-url origin "$HUB/origin"
				git -C "$HUB/origin" fetch -q %[2]q +main:main`, depth, h.dir)
		case "actions/upload-artifact":
			step.Run = fmt.Sprintf(`mkdir -p "$ARTIFACTS/%s" && cp %q "$ARTIFACTS/%[1]s"`, name, path)
		case "actions/download-artifact":
			step.Run = fmt.Sprintf(`cp -R "$ARTIFACTS/%s" %q`, name, path)
		}
		machine.write("output", "")
		added := strings.ReplaceAll(readFile(h.t, machine.dir, "path"), "\n", ":")
		ended := checkout.with(e.variables(step.Env)...).with("PATH=" + added + machine.dir + ":" + os.Getenv("PATH")).
			exec(exec.Command("bash", "-ec", step.Run))
		ended.output = r.output + ended.output
		r.result = ended
		if ended.process.ExitCode() != 0 {
			return "failure"
		}
		for line := range strings.FieldsSeq(readFile(h.t, machine.dir, "output")) {
			output, value, _ := strings.Cut(line, "=")
			e["steps."+step.ID+".outputs."+output] = value
		}
	}
	return "success"
}
