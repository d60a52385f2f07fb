package e2e

// These tests hold examples/module-test to what its README says.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// These are the headings of the README's checks.
const (
	tableIsCurrent   = "The table is current"
	testsPass        = "The tests pass"
	noRuleIsUntested = "No rule is untested"
)

func (w *workspace) runCheck(heading string) result {
	w.t.Helper()
	w.write("check.bash", text(readFile(w.t, w.dir, "README.md")).sections()[heading].blocks("shell")[0])
	return w.shell("bash -e check.bash")
}

// goEnvironment is from before TestMain moves the home, in which Go has its caches.
var goEnvironment = os.Environ()

var buildGoTest = sync.OnceValues(func() ([]byte, error) {
	cmd := exec.Command("go", "test", "-c", "-trimpath", "-vet=off", "-ldflags=-s -w", "-o", goTestBinary(), repository+"/examples/module-test")
	cmd.Env = append(goEnvironment, "CGO_ENABLED=0")
	return cmd.CombinedOutput()
})

func goTestBinary() string { return filepath.Join(filepath.Dir(plugins), "module.test") }

// runGoTest runs the example's Go test on the workspace's copy of the module.
func (w *workspace) runGoTest(cli string) result {
	w.t.Helper()
	if output, err := buildGoTest(); err != nil {
		w.t.Fatalf("%v\n%s", err, output)
	}
	return w.with("TF_ACC_TERRAFORM_PATH=" + cli).exec(exec.Command(goTestBinary()))
}

func (r result) isRed() result {
	r.w.t.Helper()
	return r.require(r.process.ExitCode() == 1, "want status 1")
}

func TestTheExamplePassesItsOwnChecks(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.openExample("module-test")
		w.runCheck(tableIsCurrent).succeeds()
		if w.hasTests() {
			w.runCheck(testsPass).succeeds().prints("5 passed, 0 failed")
			w.runCheck(noRuleIsUntested).succeeds().prints("The module has 3 rules and 0 traps. The reports prove 3 of 3 tested.")
		}
	})
}

func TestTheExamplesGoTestCreatesNothingAndCatchesAMistake(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.openExample("module-test")
		created := filepath.Join(w.dir, "created")
		w.write("server.tf", fmt.Sprintf(`
			resource "validation_rules" "server" {
			  provisioner "local-exec" { command = "touch '%s'" }
			}`, created))
		w.with("VALIDATION_ENFORCE=*").runGoTest(w.path).succeeds().prints("PASS").require(w.glob("created") == nil, "the module was applied")

		w.edit("main.tf", `error \{`, "warning {")
		w.edit("main.tf", `size\.zero`, "size.none")
		w.runGoTest(w.path).isRed().prints(`["warning size.order"], want ["error size.order"]`, `["warning size.none"], want`)

		w.apply().succeeds().require(w.glob("created") != nil, "an apply should leave the file")
	})
}

func TestTheExamplesGoTestFailsWithNoCLI(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, ends[0])
	w.with("PATH=" + w.dir).runGoTest("").isRed().prints("put terraform on the path, or set TF_ACC_TERRAFORM_PATH")
}

func TestTheExamplesTestLeavesNothingBehindWhereAStrictOneDoesOnOpenTofu(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.needs(w.hasTests(), "test command")
		leavesResources := func(r result, want bool) {
			_, err := os.Stat(filepath.Join(w.dir, "errored_test.tfstate"))
			r.require((err == nil) == want && strings.Contains(r.output, "left the following resources") == want, "want resources left behind: %t", want)
		}
		const file = "tests/rules.tftest.hcl"
		w = w.with("VALIDATION_ENFORCE=*")
		w.openExample("module-test")
		leavesResources(w.runCheck(testsPass).succeeds(), false)

		w.edit(file, `(?s)run "reversed.*\nrun "a_small`, `run "a_small`)
		w.edit(file, `\["subnet.room"\]`, `["another"]`)
		leavesResources(w.runCheck(testsPass).fails("Test assertion failed"), false)

		w.edit(file, `errors_as_warnings = true`, "")
		leavesResources(w.runCheck(testsPass).isRed().prints("The subnet has no room for 3 servers (subnet.room)"), w.tofu)
	})
}
