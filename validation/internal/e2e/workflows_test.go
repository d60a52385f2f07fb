package e2e

// This test runs the shell steps of the fleet example's workflows. A script stands in for gh, and a copy for the upload.

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

// job runs a workflow's steps as GitHub's runner does, up to the first that fails. Only a step can put our binary on the path.
func (w *workspace) job(workflow string) (r result) {
	w.t.Helper()
	var file struct {
		Jobs map[string]struct{ Steps []struct{ Run, Uses string } }
	}
	must(w.t, yaml.Load([]byte(readFile(w.t, w.dir, ".github/workflows", workflow)), &file))
	runner := w.t.TempDir()
	must(w.t, os.Symlink(w.path, filepath.Join(runner, "terraform")))
	must(w.t, os.WriteFile(filepath.Join(runner, "path"), []byte(filepath.Join(w.dir, "fake")+"\n"), 0o600))
	for _, job := range file.Jobs {
		for _, step := range job.Steps {
			if strings.Contains(step.Uses, "upload-artifact") {
				step.Run = "cp report.jsonl artifact.jsonl"
			}
			path := runner + ":" + strings.ReplaceAll(readFile(w.t, runner, "path"), "\n", ":") + os.Getenv("PATH")
			env := []string{"PATH=" + path, "RUNNER_TEMP=" + runner, "GITHUB_PATH=" + runner + "/path", "GITHUB_STEP_SUMMARY=summary.md", "PULL_URL=url"}
			if r = w.with(env...).exec(exec.Command("bash", "-ec", step.Run)); r.process.ExitCode() != 0 {
				return r
			}
		}
	}
	return r
}

func TestTheFleetsWorkflowsPruneEachNightAndCommentOnAChange(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.needs(w.hasLockFiles(), ".terraform/providers")
		w.openExample("fleet")
		// The newest night, 8, was cut short. The file open has the number of the proposal, and the file fork forbids comments.
		w.script("fake/gh", `
			case "$1 $2" in
			"run list") echo 8 7 ;;
			"run download") test "$3" = 7 && cp artifact.jsonl "$7/report.jsonl" ;;
			"pr list") test ! -f open || cat open ;;
			*) echo "gh $*" | tee -a gh.log; test ! -f fork ;;
			esac`)
		const git = "git -c user.name=test -c user.email=test@example.com "
		w.shell("git init -q --bare origin && git init -q && git remote add origin ./origin && git add policy && " + git + "commit -qm Start").succeeds()
		propose := func(file, content string) result {
			w.write(file, content)
			w.shell("rm -rf base summary.md && git worktree prune && git add " + file + " && " + git + "commit -qm Change").succeeds()
			r := w.job("review.yaml")
			r.output += w.shell("touch summary.md && cat summary.md").output
			return r
		}

		// One plan dies, and another shows a violation fixed. The night ends red, but keeps its report.
		badNight := w.with("TF_VAR_public=maybe", "TF_VAR_tls=true")
		badNight.job("nightly.yaml").fails().prints("The reports prove nothing for 1 stack")
		w.shell("git -C origin show prune:policy/tls-baseline.yaml && cat summary.md prune.md").succeeds().
			prints("baseline: []", "### Incomplete plans (1)", "### Pruned (1)", "Close and reopen it")
		w.shell("git reset -q --hard HEAD^").succeeds()
		propose("policy/new.yaml", "waivers: [{rule: security.public, stack: wiki/prod, reason: Why, expires: never}]").succeeds().
			prints("1 rule in 1 stack", "gh pr comment url")
		propose("policy/new.yaml", "enforce: [{rule: ops.*, stack: blog/prod}]").fails().prints("prove nothing for 1 stack")
		w.shell("git reset -q --hard HEAD~2").succeeds()

		// A night that is cut short keeps no report, and a rule that fails a plan makes a night red.
		w.script("stops", `case "$PWD $1" in *wiki*init) kill "$(cat ../../../pid)"; exit 1 ;; esac; exec terraform "$@"`)
		w.shell(`TF=./stops sh -c 'echo $$ >pid; exec sh plan-all.sh' || true; test ! -e report.jsonl`).succeeds().prints("shop/prod passed")
		w.write("open", "12")
		w.with("TF_VAR_public=true", "TF_VAR_tls=true").job("nightly.yaml").fails().prints("Some plan failed")
		w.shell("git reset -q --hard HEAD^").succeeds()

		// The violation is back before the proposal is merged.
		w.job("nightly.yaml").succeeds()
		w.shell("cat gh.log").prints("gh pr create --head prune", "gh api -X PATCH repos/{owner}/{repo}/pulls/12", "gh pr close 12")

		propose("notes.txt", "No policy").succeeds().prints("The policy has not changed.")
		w.write("fork", "")
		propose("policy/new.yaml", "enforce: [ops.*]").fails().prints("### Would fail (3)", "The review is in the job's summary.")
		propose("policy/new.yaml", "enforce:").fails().prints("enforce is null")
	})
}

func TestPlanAllRecordsEveryStackWhateverItsFilesAreCalledAndWhetherOrNotItsInitFails(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.openExample("fleet")
		w.shell("rm -r stacks/blog stacks/shop && mv stacks/wiki/prod/main.tf stacks/wiki/prod/buckets.tf").succeeds()
		w.write("stacks/lost/main.tf.json", `{"module": {"gone": {"source": "./gone"}}}`)
		w.shell("sh plan-all.sh").fails().prints("lost failed", "wiki/prod passed")
		w.command("audit", "report.jsonl").succeeds().prints("In 2 stacks", "with no rule to blame lost")
	})
}
