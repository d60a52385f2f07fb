package e2e

// These tests run the fleet example's jobs, and hold their colour against real plans.

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	green, red = "success", "failure"

	baselineFile = "policy/tls-baseline.yaml"
	// expired makes the plan of blog/prod die, as credentials that have expired would. With them every plan does.
	expired, allExpired = "TF_VAR_public=maybe", "TF_CLI_ARGS_plan=-var=undeclared=1"
)

var tomorrow = time.Now().UTC().AddDate(0, 0, 1).Format(time.DateOnly)

// newFleet is the example with two of its stacks, blog/prod and wiki/prod, on the default branch.
func newFleet(t *testing.T) hub {
	if *newestDone {
		t.Skip("no CLI changes what the jobs do, and the newest has run this")
	}
	t.Parallel()
	w := newWorkspace(t, every[len(every)-1])
	w.needs(w.hasLockFiles(), ".terraform/providers")
	for path, source := range exampleSources(t, "fleet") {
		if !strings.Contains(path, "shop") {
			w.write(path, source)
		}
	}
	h := newHub(w)
	h.commit()
	return h
}

func (h hub) night() run { return h.start("nightly.yaml", event{name: "schedule", branch: "main"}) }

// propose commits what a script changes, and reviews that commit.
func (h hub) propose(script string) run {
	h.t.Helper()
	h.shell(replaceInFile + script).succeeds()
	h.commit()
	return h.start("review.yaml", event{name: "pull_request"})
}

// amend adds to the pull request that was proposed last.
func (h hub) amend(script string) run {
	h.t.Helper()
	return h.propose("git reset -q --soft HEAD^\n" + script)
}

// replaceInFile is a shell function that takes a file and a script for sed. It writes through a link.
const replaceInFile = `replace() { changed=$(sed "$2" "$1"); test "$changed" != "$(cat "$1")"; echo "$changed" >"$1"; }` + "\n"

func (r run) is(job, colour string) run {
	r.w.t.Helper()
	r.require(r.jobs[job] == colour, "want %s for the job %s, got %v", colour, job, r.jobs)
	return r
}

// finds asserts that the review has a finding of this kind.
func (r run) finds(kind string) run {
	r.w.t.Helper()
	var kinds []string
	for _, f := range r.last.findingsIn("findings.jsonl") {
		kinds = append(kinds, f.Finding)
	}
	r.require(slices.Contains(kinds, kind), "want the finding %s, got %q", kind, kinds)
	return r
}

// failingTomorrow plans each stack with the CLI alone. It moves the policy's dates instead of the clock.
func (h hub) failingTomorrow() string {
	w := newWorkspace(h.t, h.cli).with(h.env...)
	return unwrap(w.shell(`
		cp -RL "` + h.dir + `"/[a-z]* .
		for file in policy/*; do sed s/` + tomorrow + `/2020-01-01/ "$file" >moved; mv moved "$file"; done
		export VALIDATION_POLICY="$PWD/policy"
		cd stacks
		for stack in */*; do
		  terraform -chdir="$stack" init >/dev/null
		  VALIDATION_STACK=$stack terraform -chdir="$stack" plan -input=false >/dev/null 2>&1 || echo "$stack"
		done`).succeeds().output)
}

func (h hub) requireFailing(stacks string) {
	h.t.Helper()
	if got := h.failingTomorrow(); got != stacks {
		h.t.Fatalf("the real plans fail in %q, want %q", got, stacks)
	}
}

const (
	renameStack = "git mv stacks/wiki stacks/docs\n"
	renameCode  = "replace buckets/main.tf s/security.tls/security.https/\n"
	followStack = "replace " + baselineFile + " s,wiki/prod,docs/prod,\n"
	followCode  = "replace " + baselineFile + " s/security.tls/security.https/\n"
	deleteItems = "echo 'baseline: []' >" + baselineFile + "\n"
	// linkBaseline makes the baseline a link to a file outside the policy's folder.
	linkBaseline = "mkdir teams && git mv " + baselineFile + " teams && ln -s ../teams/tls-baseline.yaml policy"
)

var endTomorrow = "replace " + baselineFile + " s/2040-01-01/" + tomorrow + "/\n"

func TestTheReviewIsRedExactlyIfRealPlansWouldFail(t *testing.T) {
	fleet := newFleet(t)
	fleet.shell(linkBaseline).succeeds()
	fleet.commit()
	fleet.night().is("record", green)
	for name, c := range map[string]struct {
		change string
		// plan is what becomes of the job that needs credentials.
		plan, failing string
		// remedy does what the review advises.
		remedy string
	}{
		"a baseline in a linked file ends tomorrow": {change: endTomorrow, plan: "skipped", failing: "wiki/prod"},
		"an enforce starts tomorrow": {
			change: "echo 'enforce: [{rule: ops.*, from: " + tomorrow + "}]' >policy/ops.yaml", plan: "skipped", failing: "blog/prod wiki/prod",
		},
		"a stack is renamed, and the baseline forgotten": {change: renameStack, plan: green, failing: "docs/prod", remedy: followStack},
		"a code is renamed, and the baseline forgotten":  {change: renameCode, plan: green, failing: "wiki/prod", remedy: followCode},
		"a renamed stack's baseline ends tomorrow":       {change: renameStack + followStack + endTomorrow, plan: green, failing: "docs/prod"},
		"a violation is fixed, and its item deleted": {
			change: "replace stacks/wiki/prod/main.tf 's/default = false/default = true/'\n" + deleteItems, plan: green,
		},
		"a stack is retired, and its items deleted": {change: "git rm -qr stacks/wiki\n" + deleteItems, plan: green},
		"a new stack breaks a rule": {
			change: "cp -R stacks/wiki stacks/new", plan: green, failing: "new/prod",
			remedy: "sed s,wiki/prod,new/prod, " + baselineFile + " >policy/new.yaml",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := fleet.clone(newWorkspace(t, fleet.cli))
			r := h.propose(c.change).is("plan", c.plan)
			h.requireFailing(c.failing)
			if c.failing == "" {
				r.is("review", green)
				return
			}
			_, comment, _ := strings.Cut(r.is("review", red).output, "gh pr comment url")
			r.output = comment
			r.prints(strings.Fields(c.failing)...)
			if c.remedy != "" {
				h.amend(c.remedy).is("review", green)
				h.requireFailing("")
			}
		})
	}
}

func TestTheReviewShowsWhatIsLoosenedAfterANightInWhichEveryPlanDied(t *testing.T) {
	fleet := newFleet(t)
	fleet.withEnv(allExpired).night().is("record", red).prints("blog/prod failed", "| Error: Value for undeclared variable")
	fleet.withEnv("TF_VAR_public=true").requireFailing("blog/prod")
	for _, pattern := range []string{"security.*", "summary:*"} {
		fleet.propose(`echo 'waivers: [{rule: "`+pattern+`", stack: "*", reason: Why, expires: never}]' >policy/off.yaml`).
			is("review", green).finds("loosened").prints("gh pr comment url", pattern).omits("for 0 rules")
		fleet.withEnv("TF_VAR_public=true").requireFailing("")
		fleet.shell("git reset -q --hard HEAD^").succeeds()
	}
	// A plan that died last night is no excuse for a rule that fails it now.
	fleet.propose(renameCode).is("review", red)
}

func TestAStackWhoseCredentialsHaveExpiredBlocksOnlyAChangeThatCouldFailIt(t *testing.T) {
	fleet := newFleet(t)
	broken := fleet.withEnv(expired)
	broken.night().is("record", red).prints("start nightly by hand")
	broken.propose("echo 'Notes' >README.md").is("plan", "skipped").is("review", green).omits("gh pr comment")
	broken.propose(renameStack+followStack).is("review", green).prints("blog/prod failed")
	broken.requireFailing("blog/prod")
	fleet.shell("git reset -q --hard HEAD^").succeeds()

	const enforce = "echo 'enforce: [{rule: ops.*, stack: blog/*}]' >policy/ops.yaml\n"
	broken.propose(enforce).is("review", red).finds("incomplete").prints("start nightly by hand")
	fleet.requireFailing("blog/prod")
	broken.amend("echo 'baseline: [{rule: ops.*, stack: blog/prod, reason: Why, expires: 2040-01-01}]' >>policy/ops.yaml").is("review", green)
	fleet.requireFailing("")
}

func TestARuleThatFailedLastNightTooLeavesTheReviewGreenAndExcusesNoOther(t *testing.T) {
	fleet := newFleet(t).withEnv("TF_VAR_public=true")
	fleet.night().is("record", red).prints("| Error: The bucket is public")
	fleet.propose("echo '# A comment' >>buckets/main.tf").is("review", green).omits("gh pr comment")
	fleet.amend("replace stacks/blog/prod/main.tf 's/tls = true/tls = false/'").is("review", red).
		prints("blog/prod: security.tls@blog-www").omits("blog/prod: security.public")
}

func TestTheReviewTakesOnlyANightOfTheDefaultBranchAndOnlyPlansOfItsOwnRepository(t *testing.T) {
	fleet := newFleet(t)
	review := func() run { return fleet.start("review.yaml", event{name: "pull_request"}) }
	fleet.start("nightly.yaml", event{name: "workflow_dispatch", branch: "other"}).is("record", "skipped")
	// A fork can name its branch main, and have a pull request start the workflow.
	fleet.start("nightly.yaml", event{name: "pull_request", branch: "main", isFromFork: true})
	fleet.propose("echo 'enforce: [security.tls]' >policy/more.yaml").is("review", red).prints("Start nightly by hand on main")
	fleet.start("nightly.yaml", event{name: "workflow_dispatch", branch: "main"}).is("record", green).omits("::warning::")
	// A later night was cut short, and has no report.
	fleet.withEnv("TMPDIR=/dev/null").night().is("record", red)
	review().is("review", green).omits("::warning::")
	fleet.propose("echo 'enforce:' >policy/more.yaml").is("review", red).prints("enforce is null")

	fleet.amend("echo 'enforce: [ops.*]' >policy/more.yaml").is("review", red)
	fromFork := event{name: "pull_request", isFromFork: true}
	fleet.start("review.yaml", fromFork).is("review", red).finds("fails").prints("The review is in the job's summary.")
	fleet.shell("git reset -q --hard HEAD^ && rm " + filepath.Join(fleet.store, "cli.log")).succeeds()

	fleet.propose("echo '# A comment' >>buckets/main.tf").is("review", green).omits("gh pr comment")
	log := readFile(t, fleet.store, "cli.log")
	if strings.Count(log, "plan -lock=false\n") != 2 || strings.Contains(log, "plan \n") {
		t.Errorf("want two plans that take no lock, got\n%s", log)
	}
	fleet.start("review.yaml", fromFork).is("plan", "skipped").is("review", red).prints("push it to a branch here")
	fleet.propose("git rm -q policy/more.yaml").is("review", green).prints("::warning::The configuration has changed since the report")
	fleet.propose("echo 'exit 2' >plan-all.sh").is("plan", red).is("review", red)
}

func TestTheNightProposesToPruneOnlyWhatNoPlanOrApplyNeeds(t *testing.T) {
	fleet := newFleet(t)
	fleet.module("stacks/late/prod", `
		resource "fixture_thing" "first" { input = "up" }
		resource "validation_warning" "a" {
		  condition = false
		  summary   = "No TLS"
		  code      = "security.tls@a"
		}
		data "validation_warning" "b" {
		  condition = fixture_thing.first.output != ""
		  summary   = "No TLS"
		  code      = "security.tls@b"
		}`)
	fleet.write("policy/late.yaml", "enforce: [securty.*]\nbaseline: [{rule: security.tls, stack: late/prod, reason: Old, expires: 2040-01-01}]")
	fleet.shell("git rm -qr stacks/blog && " + linkBaseline).succeeds()
	fleet.commit()

	fixed := fleet.withEnv("TF_VAR_tls=true")
	r := fixed.night().is("record", green)
	r.prints("::warning::securty.* (policy/late.yaml:1) matches no rule", "gh pr create --head prune", `"Approve workflows to run"`)
	r.last.shell(`git -C "` + fleet.store + `/origin" show prune:teams/tls-baseline.yaml`).succeeds().prints("baseline: []")
	pruned := r.last.with("VALIDATION_POLICY="+filepath.Join(r.last.dir, "policy"), "VALIDATION_STACK=late/prod")
	pruned.shell("terraform -chdir=stacks/late/prod apply -auto-approve").succeeds().prints("No TLS (security.tls@b)")
	fixed.propose(deleteItems).is("plan", "skipped").is("review", green)
	fleet.shell("git reset -q --hard HEAD^ && echo 12 >" + filepath.Join(fleet.store, "open")).succeeds()

	fixed.night().is("record", green).prints("gh api -X PATCH repos/{owner}/{repo}/pulls/12")
	// The violation is back before the proposal is merged.
	fleet.night().is("record", green).prints("gh pr close 12")
}

func TestAStackWithNoRulesIsToldHowToGetToGreen(t *testing.T) {
	fleet := newFleet(t)
	fleet.shell("git rm -qr stacks/blog").succeeds()
	fleet.commit()
	// There has been no night, and a pull request with plans of its own needs none.
	fleet.propose(`mkdir stacks/dns && echo 'output "zone" { value = "a" }' >stacks/dns/main.tf`).is("review", red).
		prints("dns: the plan records no rule")
	fleet.night().is("record", red).prints("dns is not bound by the policy", "add a validation_warning whose condition is false").omits("dns failed")
	fleet.shell("cp buckets/versions.tf stacks/dns").succeeds()
	fleet.write("stacks/dns/rule.tf", "resource \"validation_warning\" \"none\" {\ncondition = false\nsummary = \"None\"\n}")
	fleet.commit()
	fleet.night().is("record", green)
}

func TestPlanAllRecordsEveryStackWhateverItsFilesAreCalledAndWhetherOrNotItsInitFails(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.openExample("fleet")
		w.shell("rm -r stacks/blog stacks/shop && mv stacks/wiki/prod/main.tf stacks/wiki/prod/buckets.tf").succeeds()
		w.write("stacks/lost/main.tf.json", `{"module": {"gone": {"source": "./gone"}}}`)
		w.shell("sh plan-all.sh").fails().prints("lost failed", "| Error: Unreadable module directory", "wiki/prod passed")
		w.finds("audit report.jsonl", "fired wiki/prod ops.logging@wiki-uploads", "fired wiki/prod security.tls@wiki-uploads", "incomplete lost")
	})
}

func TestInstallLeavesTheOldBinarysFileAsItWas(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.needs(w.hasLockFiles(), ".terraform/providers")
		w.openExample("fleet")
		w.write("bin/terraform-provider-validation", "The old one")
		w.shell("ln bin/terraform-provider-validation old && sh commands/install.sh bin").succeeds()
		w.shell("cat old && bin/terraform-provider-validation -version").succeeds().prints("The old one", release)
	})
}
