package e2e

// This test runs the shell steps of the fleet example's workflows. A script stands in for gh, and nothing for the actions.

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
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	must(w.t, yaml.Load([]byte(readFile(w.t, w.dir, ".github/workflows", workflow)), &file))
	runner := w.t.TempDir()
	must(w.t, os.Symlink(w.path, filepath.Join(runner, "terraform")))
	must(w.t, os.WriteFile(filepath.Join(runner, "path"), []byte(filepath.Join(w.dir, "fake")+"\n"), 0o600))
	for _, job := range file.Jobs {
		for _, step := range job.Steps {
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
		w.script("fake/gh", `
			case "$1 $2" in
			  "run list") echo 7 ;;
			  "run download") cp artifact.jsonl "$7/report.jsonl" ;;
			  *) echo "gh $*"; for last; do :; done; test ! -f "$last" || cat "$last" ;;
			esac`)
		const git = "git -c user.name=test -c user.email=test@example.com "
		w.shell("git init -q --bare origin && git init -q && git remote add origin ./origin && git add policy && " + git + "commit -qm Start").succeeds()

		// One plan dies, and another shows a violation fixed.
		w.with("TF_VAR_public=maybe", "TF_VAR_tls=true").job("nightly.yaml").succeeds().prints("gh pr create --head prune", "Deleted 1 item")
		w.shell("git -C origin show prune:policy/tls-baseline.yaml && cp report.jsonl artifact.jsonl && cat summary.md").succeeds().
			prints("baseline: []", "### Incomplete plans (1)", "### Pruned (1)")

		// The violation is back before the proposal is merged.
		w.shell("git reset -q --hard HEAD^").succeeds()
		w.job("nightly.yaml").succeeds().prints("gh pr close prune").omits("pr create")
		w.with("TF_CLI_ARGS_plan=-no-such-flag").job("nightly.yaml").fails().prints("Every recorded plan failed")

		propose := func(policy string) result {
			w.write("policy/new.yaml", policy)
			w.shell("rm -rf base && git worktree prune && git add policy && " + git + "commit -qm Change").succeeds()
			return w.job("review.yaml").prints("gh pr comment url")
		}
		propose("waivers: [{rule: bucket.public, stack: wiki/prod, reason: Why, expires: never}]").succeeds().prints("1 rule in 1 stack")
		propose("enforce: [bucket.logging]").fails().prints("### Would fail (2)")
		propose("enforce:").fails().prints("enforce is null")
	})
}
