package e2e

// These tests follow the guides for a fleet. .scripts/test-install runs the part about Terragrunt.

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const lockFile = ".terraform.lock.hcl"

func TestAStackMovesFromAnEarlierReleaseAsTheGuideSays(t *testing.T) {
	t.Parallel()
	// Format 2 is what the last build of 0.1.0, ce83e95, writes.
	for sample, isCurrent := range map[string]bool{"format-1": false, "format-2": true} {
		t.Run(sample, func(t *testing.T) {
			scenario(t, func(w *workspace) {
				w.needs(w.hasLockFiles(), "lock files")
				w.open("own-state/" + sample + "/0.13.7")
				w.run("init", w.mirror(address+"@0.1.0")).succeeds()
				before := w.state()

				w.module("child", blocksUnder(w.t, "upgrading", "What a module asks for", "terraform")[0])
				w.write("child.tf", `module "child" { source = "./child" }`)
				w.runInit().failsWithOneOf("Failed to query available provider packages", "Failed to resolve provider packages").says("does not match configured version constraint")

				must(w.t, os.Remove(filepath.Join(w.dir, lockFile)))
				w.runInit().succeeds()
				if r := w.run("show -json"); isCurrent {
					r.succeeds()
				} else {
					r.require(r.process.ExitCode() == 1, "want a failure").prints("schema version 1")
				}
				w.follow("upgrading", "Move stacks first, then modules").succeeds().prints("No changes.", "0 added, 0 changed, 0 destroyed")
				w.run("show -json").succeeds().prints(before["validation_error.plain"].ID)
			})
		})
	}
}

func TestOneCommandLocksEveryPlatformOfATeam(t *testing.T) {
	scenario(t, func(w *workspace) {
		w.needs(w.hasLockFiles(), "lock files")
		command := strings.NewReplacer("/opt/providers", "mirror", "linux_amd64", platform, "darwin_arm64", "freebsd_arm64").
			Replace(blocksUnder(w.t, "rolling-out", "Lock files for several platforms", "shell")[0])
		path := filepath.Join("mirror", installPaths(address, release)[0])
		must(w.t, link(binary("validation"), filepath.Join(w.dir, path)))
		for _, other := range []string{"freebsd_arm64", "windows_amd64"} {
			w.write(strings.Replace(path, platform, other, 1), "a binary for "+other)
		}
		w.module(".", `resource "validation_errors" "x" {}`)
		w.run("providers lock", "-fs-mirror=mirror", "-platform=windows_amd64").succeeds()
		w.runInit().fails("Failed to install provider").says("checksums")

		w.shell(command).succeeds()
		w.runInit().succeeds()
		if got := readFile(w.t, w.dir, lockFile); strings.Count(got, `"h1:`) != 3 {
			w.t.Fatalf("want three checksums in\n%s", got)
		}
	})
}

func TestArgumentsBindOnlyTheSameSourceAndVariablesBindEveryCopy(t *testing.T) {
	scenario(t, func(w *workspace) {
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
		w.with("VALIDATION_ENFORCE=*").plan().failsInAnyOrder("Same", "Copy")

		r := w.follow("rolling-out", "What policy does not reach").succeeds()
		_, below, _ := strings.Cut(r.output, "module.copy\n")
		next, _, _ := strings.Cut(below, "\n")
		r.require(strings.Contains(next, copied), "want the copy's address under its module")
	})
}

func TestTheOrderOfAdoptionNeverFailsAKnownItemBeforeItsWaiverEnds(t *testing.T) {
	scenario(t, func(w *workspace) {
		w.init(`
			variable "items" { default = "legacy" }
			data "validation_warning" "tls" {
			  for_each  = toset(split(",", var.items))
			  condition = true
			  summary   = "TLS"
			  code      = "security.tls@${each.key}"
			}`)
		w.follow("rolling-out", "First, report").succeeds()
		w.follow("report-recipes", "Count outcomes by code").prints("security.tls@legacy\twarning")

		policy := blocksUnder(w.t, "rolling-out", "Second, promote and waive", "terraform")[0]
		w.write("policy.tf", endingIn(2, policy))
		w.plan("items=legacy,new").fails("TLS (security.tls@new)")

		const enforce = "Third, enforce"
		w.follow("rolling-out", enforce).succeeds()
		w.write("policy.tf", endingIn(-1, policy))
		w.follow("rolling-out", enforce).fails("TLS (security.tls@legacy)").says("its waiver has ended")
		w.setPolicy(`ignore_warnings = ["*"]`)
		w.with("TF_VAR_items=new").follow("rolling-out", enforce).fails("TLS (security.tls@new)")
	})
}
