package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-validation/validation"
)

const late = `timestamp() != ""`

var failure = regexp.MustCompile(`(?s)Error: .*Headline.*Body`)

func stepsForRules() []resource.TestStep {
	rules := func(errorCondition, warningCondition string) string {
		return strings.NewReplacer("ERROR", errorCondition, "WARNING", warningCondition).Replace(`
			resource "validation_rules" "x" {
			  error {
			    condition = ERROR
			    summary   = "Headline"
			    details   = "Body"
			  }
			  warning {
			    condition = WARNING
			    summary   = "Old"
			    code      = "old"
			  }
			}`)
	}
	const recording = `provider "validation" { record_codes = true }`
	return []resource.TestStep{
		{Config: rules("true", "false"), PlanOnly: true, ExpectError: failure},
		{Config: rules("false", "false")},
		{Config: rules(late, "false"), ExpectError: failure},
		{Config: rules("false", late), Check: resource.TestCheckNoResourceAttr("validation_rules.x", "triggered_codes.0"), ExpectNonEmptyPlan: true},
		{Config: recording + rules("false", "true"), Check: resource.TestCheckResourceAttr("validation_rules.x", "triggered_codes.0", "old")},
	}
}

func stepsForLists() []resource.TestStep {
	config := func(mode, errorCondition, warningCondition string) string {
		return fmt.Sprintf(`
			%[1]s "validation_errors" "x" {
			  error {
			    condition = %[2]s
			    summary   = "Headline"
			    details   = "Body"
			    code      = "stop"
			  }
			}
			%[1]s "validation_warnings" "x" {
			  store_rules = false
			  warning {
			    condition = %[3]s
			    summary   = "Old"
			  }
			}`, mode, errorCondition, warningCondition)
	}
	const policy = `
		provider "validation" {
		  waive_errors     = ["stop"]
		  promote_warnings = ["*"]
		}`
	item := func(waiver string) string {
		return "provider \"validation\" {\n" + waiver + "}\n" + strings.Replace(config("resource", "true", "false"), `"stop"`, `"stop@www"`, 1)
	}
	triggered := func(address, want string) resource.TestCheckFunc {
		return resource.ComposeTestCheckFunc(
			resource.TestCheckResourceAttr(address, "triggered", want),
			resource.TestCheckResourceAttr(address, "triggered_codes.#", map[string]string{"true": "1", "false": "0"}[want]),
		)
	}
	return []resource.TestStep{
		{Config: config("data", "true", "false"), PlanOnly: true, ExpectError: failure},
		{Config: config("data", "false", "true"), Check: triggered("data.validation_warnings.x", "true")},
		{Config: config("resource", "true", "false"), PlanOnly: true, ExpectError: failure},
		{Config: config("resource", "false", "false"), Check: triggered("validation_warnings.x", "false")},
		{Config: config("resource", late, "false"), ExpectError: failure},
		{Config: config("resource", "false", late), Check: triggered("validation_warnings.x", "true"), ExpectNonEmptyPlan: true},
		{Config: config("resource", "false", "false"), Check: triggered("validation_warnings.x", "false")},
		{Config: policy + config("resource", "true", "true"), PlanOnly: true, ExpectError: regexp.MustCompile(`(?s)Error: Old.*promote_warnings`)},
		{Config: policy + config("resource", late, "false"), Check: triggered("validation_errors.x", "true"), ExpectNonEmptyPlan: true},
		{Config: item(waiver("stop@www", `"2020-01-01"`)), PlanOnly: true, ExpectError: regexp.MustCompile(`its\s+waiver\s+has\s+ended`)},
		{Config: item(waiver("stop@www", `"2999-01-01"`)), Check: resource.TestCheckResourceAttr("validation_errors.x", "triggered_codes.0", "stop@www")},
	}
}

func TestTheSDKsUnitTestWorksWrappedAndBare(t *testing.T) {
	for _, c := range every {
		// The SDK takes its CLI from the environment, so only the cases of one CLI can run together.
		t.Run(c.String(), func(t *testing.T) {
			t.Setenv("TF_ACC_TERRAFORM_PATH", c.path)
			if c.tofu {
				t.Setenv("TF_ACC_PROVIDER_HOST", "registry.opentofu.org")
			}
			var cases sync.WaitGroup
			for name, steps := range map[string]func() []resource.TestStep{"rules": stepsForRules, "lists": stepsForLists} {
				run := func(server string, testCase resource.TestCase) {
					testCase.Steps = steps()
					cases.Go(func() { t.Run(server+"/"+name, func(t *testing.T) { resource.UnitTest(t, testCase) }) })
				}
				run("bare", resource.TestCase{ProviderFactories: map[string]func() (*schema.Provider, error){
					"validation": func() (*schema.Provider, error) { return validation.Provider(), nil },
				}})
				if slices.Contains(ends, c) { // Every other scenario runs the wrapper too.
					run("wrapped", resource.TestCase{ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){
						"validation": func() (tfprotov5.ProviderServer, error) { return validation.NewServer(), nil },
					}})
				}
			}
			cases.Wait()
		})
	}
}
