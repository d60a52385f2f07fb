package e2e

// These tests hold examples/module-test to what its README says.

import (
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

func TestTheExamplesGoTestPasses(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.openExample("module-test")
		w.runGoTest(w.path).succeeds().prints("PASS")
	})
}

func TestTheExamplesGoTestFailsWithNoCLI(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, ends[0])
	w.with("PATH=" + w.dir).runGoTest("").isRed().prints("put terraform on the path, or set TF_ACC_TERRAFORM_PATH")
}

func TestTheExamplesOwnChecksCatchEachMutation(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		file, pattern, replacement string
		// red has each check that must fail, with a part of its output.
		red         map[string]string
		failsGoTest bool
	}{
		"an error becomes a warning": {"main.tf", `error \{`, "warning {", map[string]string{
			tableIsCurrent: "> | `size.order` | warning |", testsPass: `"reversed_sizes_are_an_error"... fail`,
		}, true},
		"a code is renamed": {"main.tf", `size\.zero`, "size.none", map[string]string{
			tableIsCurrent: "> | `size.none` | warning |", testsPass: `"a_minimum_of_zero_is_a_warning"... fail`,
		}, true},
		"a test is deleted": {"tests/rules.tftest.hcl", `(?s)run "a_small_new_subnet.*`, "", map[string]string{
			noRuleIsUntested: "UNTESTED (1)",
		}, false},
		"a condition is inverted": {"main.tf", `var.min_size > var.max_size`, "var.min_size <= var.max_size", map[string]string{
			testsPass: `"the_defaults_fire_no_rule"... fail`,
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			ends.scenario(t, func(w *workspace) {
				w.needs(w.hasTests(), "test command")
				w.openExample("module-test")
				w.edit(test.file, test.pattern, test.replacement)
				for _, check := range []string{tableIsCurrent, testsPass, noRuleIsUntested} {
					if r := w.runCheck(check); test.red[check] != "" {
						r.isRed().prints(test.red[check])
					}
				}
				if test.failsGoTest {
					w.runGoTest(w.path).isRed().prints("--- FAIL: TestRules/")
				}
			})
		})
	}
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

		w.edit(file, `(?s)run "the_defaults.*\nrun "a_small`, `run "a_small`)
		w.edit(file, `\["subnet.room"\]`, `["another"]`)
		leavesResources(w.runCheck(testsPass).fails("Test assertion failed"), false)

		w.edit(file, `errors_as_warnings = true`, "")
		leavesResources(w.runCheck(testsPass).isRed().prints("The subnet has no room for 3 servers (subnet.room)"), w.tofu)
	})
}
