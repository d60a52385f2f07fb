package validation

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"terraform-provider-validation/validation/internal/paths"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// fromEnvironment reads the option's variable. One that is blank gives no setting.
func (o option) fromEnvironment() (policy.Setting, diag.Diagnostics) {
	if o.isList {
		return listVariable(o.variable(), o.role)
	}
	on, diags := switchVariable(o.variable())
	if on.Is == rule.Null {
		return nil, diags
	}
	return policy.Switch{Name: o.variable(), On: on}, nil
}

func switchVariable(name string) (on rule.Value[bool], diags diag.Diagnostics) {
	switch text := os.Getenv(name); strings.ToLower(strings.TrimSpace(text)) {
	case "true", "1":
		return rule.Of(true), nil
	case "false", "0":
		return rule.Of(false), nil
	case "":
		return on, nil
	default:
		return on, badVariable(name, fmt.Sprintf("is %.80q. Set it to true, false, 1 or 0, or leave it empty.", text))
	}
}

func badVariable(name, problem string) diag.Diagnostics {
	return errorAt(nil, "Invalid "+name, "The environment variable %s %s", name, problem)
}

func stackVariable() (string, diag.Diagnostics) {
	name, problem := policy.ParseStackName(os.Getenv(envStack))
	if problem != "" {
		return "", badVariable(envStack, problem)
	}
	return name, nil
}

func listVariable(name string, role policy.Role) (policy.Setting, diag.Diagnostics) {
	list := policy.List{Name: name}
	endsAPattern := func(r rune) bool { return r == ',' || r == '\n' }
	for item := range strings.FieldsFuncSeq(text.Normal(os.Getenv(name)), endsAPattern) {
		item = strings.TrimSpace(item)
		if item == "" {
			continue // "$TEAM, $GLOBAL" can leave such a gap.
		}
		pattern, ok := policy.ParsePattern(item)
		if !ok {
			return nil, errorAt(nil, invalidPattern, "The environment variable %s holds %.80q. "+
				"Every comma in it ends a pattern, as a line end does, so write * for either in a summary or a subject.\n\n%s",
				name, item, policy.PatternSyntax)
		}
		list.Patterns = append(list.Patterns, pattern)
	}
	if list.Patterns == nil {
		return nil, nil
	}
	return list, doubtList(nil, list, policy.InVariable, role)
}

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
