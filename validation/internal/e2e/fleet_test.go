package e2e

// These tests follow the guide for a fleet. .scripts/test-install runs the part about Terragrunt.

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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
		w.follow("fleet", "Adopt a rule with a baseline").succeeds()
		baseline := readFile(w.t, w.dir, "policy.json")

		bound := w.underPolicy(endingIn(90, baseline))
		run(bound, "shop/prod", "www,s3:*").succeeds().warns()
		run(bound, "shop/prod", "www,s3:Delete").fails("Public (security.public@s3:Delete)").warns().
			says(`because it matches enforce in VALIDATION_POLICY. The pattern that matched is "security.*".`)
		run(bound, "blog/*", "logs,www").fails(securityWWW).says(`waives this rule in other stacks, but not in this one, "blog/*".`)
		run(bound, "blog/dev", "logs").fails("Public (security.public@logs)")
		run(bound, "", "www").fails(securityWWW).says("VALIDATION_STACK is not set")

		w.underPolicy(endingIn(14, baseline))
		run(bound, "shop/prod", "www").succeeds().warns(securityWWW).says("in VALIDATION_POLICY, which ends on", "has 14 days left. Reason: In the baseline")

		w.underPolicy(endingIn(0, baseline))
		for _, block := range []string{"", "errors_as_warnings = true\n" + `ignore_warnings = ["*"]` + "\n" + `waive_errors = ["*"]` + "\n" + waiver("*", `"never"`)} {
			w.setPolicy(block)
			run(bound, "shop/prod", "www").fails(securityWWW).says("This rule fails because its waiver has ended.", "Reason: In the baseline")
		}
	})
}

func TestTheBaselineWaivesExactlyWhatFires(t *testing.T) {
	w := newWorkspace(t, ends[0])
	line := func(outcome string, code, summary *string) string {
		encoded, err := json.Marshal(map[string]*string{"stack": new("a"), "outcome": &outcome, "code": code, "summary": summary})
		must(t, err)
		return string(encoded) + "\n"
	}
	w.write("report.jsonl", line("error", new("a@ "), nil)+line("error", new("a@ "), nil)+line("ignored", new(`b@x@\*`), nil)+line("passed", new("c"), nil)+
		line("unknown", new("d"), nil)+line("warning", new(""), new("No code"))+line("warning", nil, new("Any *"))+line("warning", nil, nil)+`{"type":"pattern"}`)
	w.follow("fleet", "Adopt a rule with a baseline").succeeds()
	var policy struct{ Waivers []struct{ Rule string } }
	must(t, json.Unmarshal([]byte(readFile(t, w.dir, "policy.json")), &policy))
	if got := fmt.Sprint(policy.Waivers); got != `[{a} {b@x@\\*} {summary:No code}]` {
		t.Fatalf("got %s", got)
	}
	w.write("report.jsonl", `{"outcome":"error","code":"a","stack":null}`)
	r := w.follow("fleet", "Adopt a rule with a baseline").prints("A line has no stack")
	r.require(r.process.ExitCode() != 0, "want a failure")
}

func TestTheManualsPolicyFileBindsEachWorkspaceOfALoop(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(publicBuckets)
		w = w.underPolicy(endingIn(90, snippet(w.t, "fleet", "The policy file", "yaml"))).with("VALIDATION_REPORT=report.jsonl", "VALIDATION_REPORT_ALL=true")
		w.shell("terraform workspace new dev && terraform workspace new prod").succeeds()
		w.follow("fleet", "In a CI loop over workspaces").fails(securityWWW).warns()
		var got []string
		for _, line := range w.report() {
			got = append(got, unwrap(fmt.Sprintln(line.Stack, line.Pattern, line.Outcome, line.Setting, line.Quiet)))
		}
		if want := []string{
			"shop/dev error policy_enforce false", "shop/dev security.* policy_enforce false",
			"shop/prod security.* policy_enforce false", "shop/prod security.public@www policy_waiver false", "shop/prod warning policy_waiver true",
		}; !slices.Equal(slices.Compact(slices.Sorted(slices.Values(got))), want) {
			w.t.Fatalf("the report has %q", got)
		}

		step := regexp.MustCompile(`name: (.*)\n *command: (.*)`).FindStringSubmatch(snippet(w.t, "fleet", "In Atlantis", "yaml"))
		w.with("REPO_REL_DIR=shop", "WORKSPACE=prod").shell(step[1] + "=$(" + step[2] + ") terraform plan").succeeds()
	})
}

func TestAPolicyThatIsWrongOrShutOutFailsTheRunAndSaysWhy(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.setPolicy("errors_as_warnings = false")
		w.init(strings.ReplaceAll(buckets, "MODE", "resource"))
		w.underPolicy("enforce:\n  - bucket.*\n  - !bucket.logs\n").plan("public=none").fails("Invalid VALIDATION_POLICY").says("policy.yaml", "line 3:", "put it in quotes")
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

		r := w.follow("fleet", "What policy does not reach").succeeds()
		_, below, _ := strings.Cut(r.output, "module.copy\n")
		next, _, _ := strings.Cut(below, "\n")
		r.require(strings.Contains(next, copied), "want the copy's address under its module")
	})
}
