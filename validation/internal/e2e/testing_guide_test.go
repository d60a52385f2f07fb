package e2e

import (
	"regexp"
	"strings"
	"testing"
)

func TestTheGuideToTestsShowsRealOutputAndItsChecksCatchAMistake(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.needs(w.hasMocks(), "mock_provider")
		page := guide(w.t, "testing")
		module, tests := page.blocks("terraform")[0], page.blocks("terraform")[2]
		w.with("VALIDATION_ENFORCE=pool.*", `VALIDATION_POLICY={"enforce": ["pool.*"]}`).walkThrough(page)
		w.write("check.sh", snippet(w.t, "testing", "List the rules", "shell"))
		w.shell("sh check.sh").succeeds()
		w.plan("size=0").warns("The pool is empty (pool.empty)")
		for _, mistake := range [][]string{{"var.size > 100", "false"}, {"var.size == 0", "var.size != 0"}, {"error {", "warning {"}} {
			w.write("main.tf", strings.NewReplacer(mistake...).Replace(module))
			w.run("test").isRed().prints("1 passed, 1 failed")
		}
		w.shell("sh check.sh").isRed()

		// The page gives only the assertions for the warning's run.
		both := regexp.MustCompile("warning, assert `(.*)` and\\s`(.*)`").FindStringSubmatch(string(page))
		forWarning := "run \"empty\" {\ncommand = plan\nvariables { size = 0 }\n" +
			"assert {\ncondition = " + both[1] + " && " + both[2] + "\nerror_message = \"No.\"\n}\n"
		w.write("main.tf", module)
		w.write("main.tftest.hcl", tests+forWarning+"}\n")
		w.with("VALIDATION_REPORT_ALL=true", "VALIDATION_REPORT=both.jsonl").run("test").prints("3 passed, 0 failed")
		w.shell("terraform-provider-validation rules . both.jsonl").succeeds().prints("prove 2 of 2 tested")
		w.write("main.tf", strings.Replace(module, "warning {", "error {", 1))
		w.run("test").isRed().prints("2 passed, 1 failed")
		w.write("main.tftest.hcl", tests)

		// The run gets past a guarded expression only with a target.
		w.write("main.tf", module+"resource \"terraform_data\" \"x\" {\ninput = [1, 2][var.size]\ndepends_on = [validation_rules.inputs]\n}\n")
		w.run("test").fails("Invalid index")
		target := regexp.MustCompile("`(plan_options .*?)`").FindStringSubmatch(string(page))[1]
		w.write("main.tftest.hcl", strings.Replace(tests, "variables {", target+"\nvariables {", 1))
		w.run("test").succeeds().prints("2 passed, 0 failed")

		// Only the real fixture repeats its input.
		w.init(withFixture(module) + `
			data "fixture_thing" "cloud" {
			  input = "real"
			  lifecycle {
			    postcondition {
			      condition     = self.output != "real"
			      error_message = "The real cloud was reached."
			    }
			  }
			}`)
		for providers, want := range map[string]string{"": "The real cloud was reached.", ", fixture = fixture": "2 passed, 0 failed"} {
			listed := strings.Replace(tests, "variables {", "providers = { validation = validation"+providers+" }\nvariables {", 1)
			w.write("strict.tftest.hcl", "mock_provider \"fixture\" {}\n"+page.blocks("terraform")[1])
			w.write("main.tftest.hcl", "mock_provider \"fixture\" {}\n"+listed)
			w.run("test").prints(want)
		}
	})
}
