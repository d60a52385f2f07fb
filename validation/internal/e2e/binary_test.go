package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const sdkLogLine = "Received request"

func TestTheBinaryPrintsItsVersion(t *testing.T) {
	output, err := exec.Command(binary("validation"), "-version").Output()
	if string(output) != "terraform-provider-validation "+release+"\n" || err != nil {
		t.Fatalf("got %q and %v", output, err)
	}
}

func TestRunByHandTheBinaryPrintsItsHelpOrGivesItsCommandsStatus(t *testing.T) {
	w := newWorkspace(t, ends[0])
	w.command().succeeds().prints("terraform-provider-validation check --policy")
	w.command("--help").succeeds().prints("terraform-provider-validation audit --policy")
	w.with(`VALIDATION_POLICY={"enforce": null}`).command("check").fails().prints("VALIDATION_POLICY:1: enforce is null")
	for _, args := range [][]string{{"-verbose"}, {"audit", "gone.jsonl"}} {
		r := w.command(args...)
		r.require(r.process.ExitCode() == 2, "want status 2")
	}
}

func TestDebugModeSaysHowToAttach(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), binary("validation"), "-debug")
	variable, err := attachTo(cmd)
	must(t, err)
	t.Cleanup(func() { _ = cmd.Wait() })
	if !strings.Contains(variable, `"terraform.local/local/validation":{"Protocol":"grpc","ProtocolVersion":5`) {
		t.Fatalf("got %s", variable)
	}
}

func TestLogsComeWhenAskedFor(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(`resource "validation_errors" "x" {}`)
		w.with("TF_LOG=TRACE").plan().succeeds().prints(sdkLogLine)
		if w.since("0.15") {
			w.with("TF_LOG_PROVIDER=TRACE").plan().succeeds().prints(sdkLogLine)
		}
	})
}

// A CLI hides what it throws away, so a script stands in for the provider and
// keeps a copy of its standard error.
func TestTheSDKIsSilentOtherwise(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		script := fmt.Sprintf("#!/bin/sh\nexec %q 2>>%q\n", binary("validation"), filepath.Join(w.dir, "stderr"))
		for _, path := range append(mirrorPaths(address, release), binaryName(address, release)) {
			path = filepath.Join("spy", path)
			w.write(path, script)
			must(w.t, os.Chmod(filepath.Join(w.dir, path), 0o755))
		}
		w.module(".", `resource "validation_errors" "x" {}`)
		w.run("init", "-plugin-dir="+filepath.Join(w.dir, "spy")).succeeds()
		for _, c := range []struct {
			env  string
			logs bool
		}{{"TF_LOG=", false}, {"TF_LOG_SDK=trace", true}} {
			w.with(c.env).plan().succeeds()
			if got := readFile(w.t, w.dir, "stderr"); strings.Contains(got, sdkLogLine) != c.logs {
				w.t.Fatalf("with %s the provider wrote:\n%.2000s", c.env, got)
			}
		}
	})
}
