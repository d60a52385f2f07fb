package pool_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"

	"terraform-provider-validation/validation"
)

func TestRules(t *testing.T) {
	config := moduleSource(t) + `provider "validation" { record_codes = true }`
	isolate(t)
	for name, test := range map[string]struct{ minSize, wantError, wantWarning string }{
		"a sound size fires no rule":     {minSize: "1"},
		"reversed sizes are an error":    {minSize: "5", wantError: "size.order"},
		"a minimum of zero is a warning": {minSize: "0", wantWarning: "size.zero"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TF_VAR_min_size", test.minSize)
			step := resource.TestStep{Config: config, Check: firesOnly(test.wantWarning)}
			if test.wantError != "" {
				step = resource.TestStep{Config: config, ExpectError: regexp.MustCompile(`Error: .*\(` + regexp.QuoteMeta(test.wantError) + `\)`)}
			}
			resource.UnitTest(t, resource.TestCase{
				ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){
					"validation": func() (tfprotov5.ProviderServer, error) { return validation.NewServer(), nil },
				},
				Steps: []resource.TestStep{step},
			})
		})
	}
}

// firesOnly checks that no other rule fired. With "" it checks that none did.
func firesOnly(code string) resource.TestCheckFunc {
	if code == "" {
		return resource.TestCheckResourceAttr("validation_rules.pool", "triggered_codes.#", "0")
	}
	return resource.ComposeTestCheckFunc(
		resource.TestCheckResourceAttr("validation_rules.pool", "triggered_codes.#", "1"),
		resource.TestCheckResourceAttr("validation_rules.pool", "triggered_codes.0", code),
	)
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

// isolate names the CLI, since the SDK would download one, and keeps it from the network and from your files.
func isolate(t *testing.T) {
	named, _, _ := strings.Cut(os.Getenv("VALIDATION_TEST_CLIS"), "\n") // The provider's own make test sets this.
	path, err := exec.LookPath(cmp.Or(named, os.Getenv("TF_ACC_TERRAFORM_PATH"), "terraform"))
	if err != nil {
		t.Fatalf("put terraform on the path, or set TF_ACC_TERRAFORM_PATH to terraform or tofu: %v", err)
	}
	t.Setenv("TF_ACC_TERRAFORM_PATH", path)
	t.Setenv("TF_CLI_CONFIG_FILE", os.DevNull)
	t.Setenv("CHECKPOINT_DISABLE", "1")
	t.Setenv("HOME", t.TempDir())
	t.Chdir(t.TempDir()) // The SDK would show the CLI the folders beside this file, such as tests.
	if version, _ := exec.Command(path, "version").Output(); strings.Contains(string(version), "OpenTofu") {
		t.Setenv("TF_ACC_PROVIDER_HOST", "registry.opentofu.org")
	}
}
