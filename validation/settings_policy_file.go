package validation

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/policyfile"
)

// readPolicyFile returns the policy that VALIDATION_POLICY names or holds, for this stack.
func readPolicyFile(stack string) (file check.File, diags diag.Diagnostics) {
	value := strings.TrimSpace(os.Getenv(envPolicy))
	if value == "" {
		return file, nil
	}
	source, content, err := "holds the policy itself", []byte(value), error(nil)
	if !strings.HasPrefix(value, "{") {
		source = fmt.Sprintf("is %.200q", value)
		content, err = readPolicyAt(value)
	}
	if err == nil {
		file, err = policyfile.Parse(content)
	}
	if err != nil {
		return check.File{}, errorAt(nil, "Invalid "+envPolicy, "The environment variable %s %s: %v", envPolicy, source, err)
	}
	var patterns []check.Pattern
	for _, c := range (&check.Policy{File: file, Stack: stack}).Patterns() {
		patterns = append(patterns, c.Item.Pattern)
	}
	return file, doubtSubjects(nil, envPolicy, patterns...)
}

func readPolicyAt(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case !filepath.IsAbs(path):
		return nil, errors.New("the path must be absolute, or else each stack could bring a file of its own")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("that is not a regular file")
	case info.Size() > 16<<20:
		return nil, fmt.Errorf("the file has %d bytes, and the limit is 16 MiB", info.Size())
	default:
		return os.ReadFile(path)
	}
}
