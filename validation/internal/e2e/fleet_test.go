package e2e

// These tests follow the guide for a fleet.

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// publicBuckets warns of each bucket that var.public names.
const publicBuckets = `
	variable "public" { default = "www" }
	resource "validation_rules" "x" {
	  dynamic "warning" {
	    for_each = split(",", var.public)
	    content {
	      condition = true
	      summary   = "Public"
	      code      = "security.public@${warning.value}"
	    }
	  }
	}
	`

const securityWWW = "Public (security.public@www)"

// underPolicy writes a policy file, and returns the workspace with the variable that names it.
func (w *workspace) underPolicy(content string) *workspace {
	w.t.Helper()
	w.write("policy.yaml", content)
	return w.with("VALIDATION_POLICY=" + filepath.Join(w.dir, "policy.yaml"))
}

// underFolder is underPolicy for a folder of files.
func (w *workspace) underFolder(folder string, contents ...string) *workspace {
	w.t.Helper()
	for i, content := range contents {
		w.write(fmt.Sprint(folder, "/", i, ".yaml"), content)
	}
	return w.with("VALIDATION_POLICY=" + filepath.Join(w.dir, folder))
}

// applyAfresh starts from no state, so that Terraform 0.12 shows the warnings too.
func (w *workspace) applyAfresh(args ...string) result {
	w.t.Helper()
	must(w.t, os.RemoveAll(filepath.Join(w.dir, "terraform.tfstate")))
	return w.apply(args...)
}

func TestAQuarterInAFleet(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		// A stack is its name and its inputs.
		run := func(w *workspace, stack, public string) result {
			w.t.Helper()
			return w.with("VALIDATION_STACK=" + stack).applyAfresh("public=" + public)
		}
		w.setPolicy("")
		w.init(publicBuckets)
		reporting := w.with("VALIDATION_REPORT=report.jsonl")
		run(reporting, "shop/prod", "www,s3:*").succeeds()
		run(reporting, "blog/*", "logs").succeeds()
		bound := w.underFolder("policy", "contact: '#security'\nenforce:\n  - security.*")
		bound.command("baseline", "--reason", "Old", "--expires", endingIn(90, "2000-01-01"), "--output", "policy/old.yaml", "report.jsonl").succeeds()
		baseline := readFile(w.t, w.dir, "policy/old.yaml")

		run(bound, "shop/prod", "www").succeeds().warns(securityWWW).says("matches the baseline", endingIn(90, "ends on 2000-01-01"), "will fail when that baseline ends")
		run(bound, "shop/prod", "s3:Delete").fails("Public (security.public@s3:Delete)").says(
			`because it matches enforce in VALIDATION_POLICY. The pattern that matched is "security.*".`,
			`This stack is "shop/prod", and its own settings cannot let the rule pass.`, "policy/0.yaml, line 3 Contact: #security")
		run(bound, "blog/*", "logs,www").fails(securityWWW).
			says(`has a baseline for this rule in other stacks, but not in this one, "blog/*". The baseline is for "shop/prod".`)
		run(bound, "blog/dev", "logs").fails("Public (security.public@logs)")
		run(bound, "", "www").fails(securityWWW).says("VALIDATION_STACK is not set")

		w.setPolicy(`ignore_warnings = ["*"]`)
		run(bound, "shop/prod", "www").succeeds().warns()
		w.write("policy/old.yaml", endingIn(14, baseline))
		run(bound, "shop/prod", "www").succeeds().warns(securityWWW).says("shown because it will soon fail", "has 14 days left")

		w.write("policy/old.yaml", endingIn(0, baseline))
		w.setPolicy("errors_as_warnings = true\n" + `ignore_warnings = ["*"]` + "\n" + `waive_errors = ["*"]` + "\n" + waiver("*", `"never"`))
		run(bound, "shop/prod", "www").fails(securityWWW).says("This rule fails because its baseline has ended.", "Reason: Old", "old.yaml, line 4")

		w.write("policy/shop.yaml", endingIn(90, "waivers: [{rule: '*@www', stack: [shop/*], reason: Ours, expires: 2000-01-01, quiet: true}]"))
		run(bound, "shop/prod", "www").succeeds().warns()
	})
}

func TestTheFleetGuideShowsRealOutput(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.openExample("fleet")
		must(w.t, os.Chmod(filepath.Join(w.dir, "plan-all.sh"), 0o700))
		w.walkThrough(guide(w.t, "fleet"))
		w.command("audit", "--policy", "policy", "report.jsonl").succeeds().omits("MATCHES NO")

		message := strings.ReplaceAll(snippet(w.t, "waivers", "If a rule is enforced", "text"), "/srv/fleet", w.dir)
		w.shell("! TF_VAR_public=true ./plan-all.sh && cat stacks/blog/prod/plan.log").succeeds().prints(strings.Split(message, "\n...\n")...)
	})
}

func TestTheStepsToRollOutARuleFailNoStackButThoseThatTheGuideNames(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		const logging = "Public (ops.logging@www)"
		trial, stages := guide(w.t, "fleet").sections()["Roll out a rule"].blocks("yaml")[0], `enforce: [{rule: ops.*, stack: wild}]`
		w.init(strings.ReplaceAll(publicBuckets, "security.public", "ops.logging"))
		bare, tried := w.underFolder("bare", stages), w.underFolder("policy", stages, trial)
		for stack, block := range map[string]string{"wild": "", "strict": "warnings_as_errors = true", "promoting": `promote_warnings = ["ops.*"]`} {
			w.setPolicy(block)
			bare.with("VALIDATION_STACK=" + stack).plan().fails(logging)
			tried.record(stack).succeeds()
		}

		// Without the waiver, the commands name each stack that a baseline cannot spare.
		must(w.t, os.Remove(filepath.Join(w.dir, "policy/1.yaml")))
		tried.command("baseline", "--reason", "Old", "--expires", "2999-01-01", "--output", "policy/old.yaml", "report.jsonl").fails()
		tried.finds("check report.jsonl", "fails promoting ops.logging@www", "fails strict ops.logging@www")

		tried.write("policy/1.yaml", trial)
		const shutOut = "warnings_as_errors = true\nerrors_as_warnings = false\n"
		w.setPolicy(shutOut)
		tried.plan().fails(logging)
		w.setPolicy(shutOut + waiver("ops.logging", "null"))
		tried.plan().succeeds()
		w.plan().succeeds()
		tried.with("VALIDATION_ENFORCE=ops.*").plan().fails(logging)
		tried.with("VALIDATION_ENFORCE=ops.*,!ops.logging").plan().succeeds()
	})
}

func TestAPolicyThatIsWrongOrShutOutFailsTheRunAndSaysWhy(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.setPolicy("errors_as_warnings = false")
		w.init(strings.ReplaceAll(buckets, "MODE", "resource"))
		w.underPolicy("enforce:\n  - bucket.*\n  - !bucket.logs\n").plan("public=none").fails("Invalid VALIDATION_POLICY").says("policy.yaml", "line 3:", "put it in quotes")
		w.underFolder("two", "enforce:\nowner: Us", "").plan("public=none").fails("Invalid VALIDATION_POLICY").
			says("0.yaml, line 1: enforce is null", "0.yaml, line 2: the key", "1.yaml, line 1: the file is empty")
		w.underPolicy("enforce: [all]").plan("public=none").succeeds().warns("Ambiguous pattern").says(`line 1: enforce is a list of patterns, so "all"`)
		w.with(`VALIDATION_POLICY={"waivers": [{"rule": "bucket.*", "stack": "*", "reason": "Why", "expires": "never"}]}`).plan().
			fails(publicWWW).says("VALIDATION_POLICY waives this rule, but the provider block sets errors_as_warnings to false")
	})
}

func TestAQuietWaiverSilencesAWarningUntilItsLastDays(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(publicBuckets)
		until := func(days int) result {
			w.setPolicy(endingIn(days, waiver("*@www", "\"2000-01-01\"\nquiet = true")))
			return w.applyAfresh().succeeds()
		}
		until(15).warns()
		until(1).warns(securityWWW).says(`This rule matches the waiver for "*@www"`, "at most 1 day left")
		until(0).warns(securityWWW).says("This warning's waiver has ended.")
	})
}

func TestArgumentsBindOnlyTheSameSourceAndVariablesBindEveryCopy(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.takesSource(), "provider addresses")
		const copied = "example.org/other/validation"
		rule := func(summary string) string {
			return "resource \"validation_warning\" \"x\" {\ncondition = true\nsummary = \"" + summary + "\"\n}\n"
		}
		w.module("same", rule("Same"))
		w.module("copy", strings.Replace(requiredProviders(w.t), address, copied, 1)+rule("Copy"))
		w.module(".", `
			module "same" { source = "./same" }
			module "copy" { source = "./copy" }`)
		w.setPolicy(`promote_warnings = ["*"]`)
		w.run("init", w.mirror(address+"@"+release, copied+"@"+release)).succeeds()
		w.plan().fails("Same")
		w.with(`VALIDATION_POLICY={"enforce": ["*"]}`).plan().failsInAnyOrder("Same", "Copy")

		r := w.follow("installing", "Find the modules that use another address").succeeds()
		_, below, _ := strings.Cut(r.output, "module.copy\n")
		next, _, _ := strings.Cut(below, "\n")
		r.require(strings.Contains(next, copied), "want the copy's address under its module")
	})
}
