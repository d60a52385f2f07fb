package pool_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"

	"terraform-provider-validation/validation"
)

func TestRules(t *testing.T) {
	module := moduleSource(t)
	isolate(t)
	for name, test := range map[string]struct {
		variable, value string
		want            []string
	}{
		"a sound size fires no rule":     {"min_size", "1", nil},
		"reversed sizes are an error":    {"min_size", "5", []string{"error size.order"}},
		"a small subnet is an error":     {"free_addresses", "2", []string{"error subnet.room"}},
		"a minimum of zero is a warning": {"min_size", "0", []string{"warning size.zero"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TF_VAR_"+test.variable, test.value)
			if got := firedAtPlan(t, module); !slices.Equal(got, test.want) {
				t.Errorf("these rules fired: %q, want %q", got, test.want)
			}
		})
	}
}

// The block lets every rule pass, so that the plan reaches them all. The resource keeps the plan from being empty.
const harness = `
provider "validation" { errors_as_warnings = true }
resource "validation_rules" "go_test" {}`

// firedAtPlan returns the severity and the code of each true rule, sorted. It creates nothing.
func firedAtPlan(t *testing.T, module string) (fired []string) {
	report := filepath.Join(t.TempDir(), "report.jsonl")
	t.Setenv("VALIDATION_REPORT", report)
	resource.UnitTest(t, resource.TestCase{
		ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){
			"validation": func() (tfprotov5.ProviderServer, error) { return validation.NewServer(), nil },
		},
		// Without PlanOnly, the SDK would apply the module.
		Steps: []resource.TestStep{{Config: module + harness, PlanOnly: true, ExpectNonEmptyPlan: true}},
	})
	lines, err := os.ReadFile(report)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(lines) {
		var rule struct{ Severity, Code string }
		if err := json.Unmarshal(line, &rule); err != nil {
			t.Fatal(err)
		}
		fired = append(fired, rule.Severity+" "+rule.Code)
	}
	slices.Sort(fired)
	return slices.Compact(fired) // The SDK plans more than once.
}

// moduleSource joins the module's files, because resource.UnitTest cannot install a module.
func moduleSource(t *testing.T) string {
	paths, _ := filepath.Glob("*.tf") // The pattern is well formed.
	var source strings.Builder
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		source.WriteString(string(content) + "\n")
	}
	// The SDK serves the provider under this address, whatever its real one is.
	return strings.ReplaceAll(source.String(), "terraform.local/local/validation", "hashicorp/validation")
}

// isolate names the CLI, since the SDK would download one, and keeps it from the network, your files and settings.
func isolate(t *testing.T) {
	named, _, _ := strings.Cut(os.Getenv("VALIDATION_TEST_CLIS"), "\n") // The provider's own make test sets this.
	path, err := exec.LookPath(cmp.Or(named, os.Getenv("TF_ACC_TERRAFORM_PATH"), "terraform"))
	if err != nil {
		t.Fatalf("put terraform on the path, or set TF_ACC_TERRAFORM_PATH to terraform or tofu: %v", err)
	}
	t.Setenv("TF_ACC_TERRAFORM_PATH", path)
	t.Setenv("TF_CLI_CONFIG_FILE", os.DevNull)
	t.Setenv("CHECKPOINT_DISABLE", "1")
	for _, name := range []string{"VALIDATION_ENFORCE", "VALIDATION_POLICY", "VALIDATION_REPORT_ALL"} {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", t.TempDir())
	t.Chdir(t.TempDir()) // The SDK would show the CLI the folders beside this file, such as tests.
	if version, _ := exec.Command(path, "version").Output(); strings.Contains(string(version), "OpenTofu") {
		t.Setenv("TF_ACC_PROVIDER_HOST", "registry.opentofu.org")
	}
}
