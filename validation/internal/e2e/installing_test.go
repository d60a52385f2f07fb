package e2e

// These tests follow the guide to installing and upgrading. .scripts/test-install runs the rest.

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const lockFile = ".terraform.lock.hcl"

func TestAStackMovesFromAnEarlierReleaseAsTheGuideSays(t *testing.T) {
	t.Parallel()
	// Version 0.1.0 writes either format.
	for sample, isCurrent := range map[string]bool{"format-1": false, "format-2": true} {
		t.Run(sample, func(t *testing.T) {
			every.scenario(t, func(w *workspace) {
				w.needs(w.hasLockFiles(), "lock files")
				w.open("own-state/" + sample + "/0.13.7")
				w.run("init", w.mirror(address+"@0.1.0")).succeeds()
				before := w.state()

				w.module("child", requiredProviders(w.t))
				w.write("child.tf", `module "child" { source = "./child" }`)
				w.runInit().failsWithOneOf("Failed to query available provider packages", "Failed to resolve provider packages").says("does not match configured version constraint")

				must(w.t, os.Remove(filepath.Join(w.dir, lockFile)))
				w.runInit().succeeds()
				if r := w.run("show -json"); isCurrent {
					r.succeeds()
				} else {
					r.require(r.process.ExitCode() == 1, "want a failure").prints("schema version 1")
				}
				w.follow("changelog", "Upgrade").succeeds().prints("No changes.")
				w.apply().succeeds().prints("0 added, 0 changed, 0 destroyed")
				w.run("show -json").succeeds().prints(before["validation_error.plain"].ID)

				// The folder .terraform now has both versions.
				w.with("HOME="+w.t.TempDir()).follow("installing", "Put the binary on your path").succeeds().prints("validation " + release)
			})
		})
	}
}

func TestOneCommandLocksEveryPlatformOfATeam(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.hasLockFiles(), "lock files")
		command := strings.NewReplacer("/opt/providers", "mirror", "linux_amd64", platform, "darwin_arm64", "freebsd_arm64").
			Replace(snippet(w.t, "installing", "Lock files for several platforms", "shell"))
		for _, path := range mirrorPaths(address, release) {
			must(w.t, link(binary("validation"), w.dir, filepath.Join("mirror", path)))
			for _, other := range []string{"freebsd_arm64", "windows_amd64"} {
				w.write(filepath.Join("mirror", strings.Replace(path, platform, other, 1)), "a binary for "+other)
			}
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

func TestTheManualsVersionLetsAnotherModuleMoveOn(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		block := requiredProviders(w.t)
		w.module("moved_on", regexp.MustCompile(`\d+\.\d+\.\d+`).ReplaceAllString(block, "99.0.0")+`resource "validation_errors" "x" {}`)
		w.module(".", block+`module "moved_on" { source = "./moved_on" }`)
		w.run("init", w.mirror(address+"@99.0.0")).succeeds()
		w.plan().succeeds().prints("1 to add")
	})
}

func TestTheMigrationWorksInAStackWhoseModuleComesFromGit(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.takesSource(), "provider addresses")
		const validator = "resource \"validation_warning\" \"x\" {\ncondition = false\nsummary = \"S\"\n}\n"
		release := func(tag, declaration string) {
			w.write(".library/main.tf", declaration+validator)
			w.shell("cd .library && git init -q && git add . && " + git + "commit -qm Release && git tag " + tag).succeeds()
			w.write("main.tf", `module "m" { source = "git::file://`+w.dir+`/.library?ref=`+tag+`" }`)
		}
		declaration := requiredProviders(w.t)
		release("v1", regexp.MustCompile(`version = .*`).ReplaceAllString(strings.Replace(declaration, address, "tlkamp/validation", 1), ""))
		w.run("init", w.mirror("tlkamp/validation@1.1.3")).succeeds()
		w.apply().succeeds()

		release("v2", declaration)
		w.follow("installing", "Migrate from tlkamp/validation").succeeds().prints("Successfully replaced provider", "No changes.")
	})
}
