package validation

import (
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

// fromEnvironment reads the option's variable. One that is blank gives the zero Setting.
func (o option) fromEnvironment() (check.Setting, diag.Diagnostics) {
	if o.isList {
		return listVariable(o.variable(), o.role)
	}
	return switchVariable(o.variable())
}

func switchVariable(name string) (check.Setting, diag.Diagnostics) {
	switch text := os.Getenv(name); strings.ToLower(strings.TrimSpace(text)) {
	case "true", "1":
		return check.Setting{Name: name, On: true}, nil
	case "false", "0":
		return check.Setting{Name: name}, nil
	case "":
		return check.Setting{}, nil
	default:
		return check.Setting{}, errorAt(nil, "Invalid "+name,
			"The environment variable %s is %.80q. Set it to true, false, 1 or 0, or leave it empty.", name, text)
	}
}

func listVariable(name string, role check.Role) (check.Setting, diag.Diagnostics) {
	var setting check.Setting
	// cty puts text in the Unicode normal form in which a rule's summary arrives.
	for item := range strings.FieldsFuncSeq(cty.NormalizeString(os.Getenv(name)), func(r rune) bool { return r == ',' || r == '\n' }) {
		if item = strings.TrimSpace(item); item == "" {
			continue // "$TEAM, $GLOBAL" can leave such a gap.
		}
		pattern, ok := check.ParsePattern(item)
		if !ok {
			return check.Setting{}, errorAt(nil, invalidPattern,
				"The environment variable %s holds %.80q. Every comma in it ends a pattern, as a line end does, so write * for either in a summary or a subject.\n\n%s",
				name, item, check.PatternSyntax)
		}
		setting.Name, setting.Patterns = name, append(setting.Patterns, pattern)
	}
	return setting, slices.Concat(requireInclusion(setting, nil), doubtLoneWord(setting, role), doubtStar(setting, role))
}

// doubtLoneWord stops a word that was meant as "every rule", and would tighten none.
func doubtLoneWord(s check.Setting, role check.Role) diag.Diagnostics {
	if !role.Tightens() || len(s.Patterns) != 1 || !slices.Contains([]string{"true", "1", "all", ".*"}, strings.ToLower(s.Patterns[0].Text)) {
		return nil
	}
	return errorAt(nil, "Ambiguous pattern",
		"The environment variable %s is a list of patterns, so %q would match only a code of that form. Write * for every rule. "+
			"If you do mean that code, write it twice: %[2]s,%[2]s", s.Name, s.Patterns[0].Text)
}

// doubtStar stops a * that may have been meant as the rest of a text with a comma in
// it, and that as a pattern of its own takes in every rule.
func doubtStar(s check.Setting, role check.Role) diag.Diagnostics {
	i := slices.IndexFunc(s.Patterns, check.Pattern.EndsInFreeText)
	if i < 0 || !slices.ContainsFunc(s.Patterns[i:], check.Pattern.IsBareStar) {
		return nil
	}
	diags := errorAt(nil, "Ambiguous pattern",
		`In the environment variable %s, a bare * comes after "%[2]s". A comma or a line end starts a new pattern, so that * `+
			"matches every code.\n\nIf you mean one text that goes on, write:\n  %[2]s*\nIf you mean every rule, put the * first:\n  *, %[2]s",
		s.Name, s.Patterns[i].Text)
	if role == check.IgnoreWarnings {
		diags[0].Severity = diag.Warning // No error is at stake.
	}
	return diags
}
