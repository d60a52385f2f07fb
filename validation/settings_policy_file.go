package validation

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/paths"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/text"
)

func readPolicy() (policy.Policy, diag.Diagnostics) {
	value := strings.TrimSpace(os.Getenv(envPolicy))
	source := fmt.Sprintf("is %.200q", value)
	refuse := func(why string) (policy.Policy, diag.Diagnostics) {
		return policy.Policy{}, badVariable(envPolicy, source+": "+why)
	}
	switch {
	case value == "":
		return policy.Policy{}, nil
	case policyfile.IsInline(value):
		source = "holds the policy itself"
	case !filepath.IsAbs(value):
		return refuse("the path must be absolute, or else each stack could bring a file of its own")
	}
	loaded, err := policyfile.Load(value)
	if err != nil {
		return refuse(err.Error())
	}
	if faults := listProblems(loaded, policyfile.Fault, value); faults != "" {
		return refuse(faults)
	}
	if doubts := listProblems(loaded, policyfile.EnforceDoubt, value); doubts != "" {
		return loaded.Policy, warningAt(nil, ambiguousPattern, "In %s, which %s: %s", envPolicy, source, doubts)
	}
	return loaded.Policy, nil
}

// listProblems gives each a paragraph, which names its file if the policy is a folder.
func listProblems(loaded policyfile.Loaded, level policyfile.Level, path string) string {
	const most = 100
	var paragraphs []string
	for _, problem := range loaded.At(level) {
		var place []string
		if name, err := filepath.Rel(paths.Clean(path), problem.File); err == nil && loaded.IsFolder && name != "." {
			place = append(place, name)
		}
		if problem.Line > 0 {
			place = append(place, fmt.Sprint("line ", problem.Line))
		}
		paragraphs = append(paragraphs, strings.TrimPrefix(strings.Join(place, ", ")+": "+problem.Text, ": "))
	}
	return text.JoinParagraphs(paragraphs[:min(len(paragraphs), most)])
}
