package validation

import (
	"fmt"
	"os"
	"strings"

	"terraform-provider-validation/validation/internal/policy"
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
