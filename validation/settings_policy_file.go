package validation

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/policyfile"
)

// readPolicyFile returns the policy that VALIDATION_POLICY names or holds.
func readPolicyFile() (check.File, diag.Diagnostics) {
	value := strings.TrimSpace(os.Getenv(envPolicy))
	source := fmt.Sprintf("is %.200q", value)
	refuse := func(why string) (check.File, diag.Diagnostics) {
		return check.File{}, errorAt(nil, "Invalid "+envPolicy, "The environment variable %s %s: %s", envPolicy, source, why)
	}
	switch {
	case value == "":
		return check.File{}, nil
	case policyfile.IsInline(value):
		source = "holds the policy itself"
	case !filepath.IsAbs(value):
		return refuse("the path must be absolute, or else each stack could bring a file of its own")
	}
	policy, err := policyfile.Load(value)
	if err != nil {
		return refuse(err.Error())
	}
	if faults := listProblems(policy, policyfile.Fault, value); faults != "" {
		return refuse(faults)
	}
	if doubts := listProblems(policy, policyfile.Weakness, value); doubts != "" {
		return policy.File, warningAt(nil, ambiguousPattern, "In %s, which %s: %s", envPolicy, source, doubts)
	}
	return policy.File, nil
}

// listProblems gives each a paragraph, which names its file if the policy is a folder.
func listProblems(policy policyfile.Policy, level policyfile.Level, path string) string {
	const most = 100
	var paragraphs []string
	for _, problem := range policy.At(level) {
		var place []string
		if name, err := filepath.Rel(path, problem.File); err == nil && policy.IsFolder && name != "." {
			place = append(place, name)
		}
		if problem.Line > 0 {
			place = append(place, fmt.Sprint("line ", problem.Line))
		}
		paragraphs = append(paragraphs, strings.TrimPrefix(strings.Join(place, ", ")+": "+problem.Text, ": "))
	}
	return check.JoinParagraphs(paragraphs[:min(len(paragraphs), most)])
}
