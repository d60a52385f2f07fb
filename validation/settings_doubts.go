package validation

// This file finds patterns that are well formed, but would not do what their author meant.

import (
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

const invalidPattern, ambiguousPattern = "Invalid pattern", "Ambiguous pattern"

// requireInclusion stops a list that reads as "all but these" and would match nothing.
// An unknown item may be the one that includes.
func requireInclusion(path cty.Path, l check.List) diag.Diagnostics {
	if l.HasUnknown || !l.OnlyExcludes() {
		return nil
	}
	return errorAt(path, "Only exclusions in "+l.Name,
		"Every pattern in %s starts with !, so it matches no rule. Add a pattern for what to include, such as *.", l.Name)
}

// doubtSubjects only warns, since a subject may be any text.
func doubtSubjects(path cty.Path, where string, patterns ...check.Pattern) diag.Diagnostics {
	i := slices.IndexFunc(patterns, check.Pattern.MaySwallowAnother)
	if i < 0 {
		return nil
	}
	return warningAt(path, ambiguousPattern,
		"In %s, %.200q is one pattern, and all that follows its first @ is the subject. If the rest is a second pattern or a comment, "+
			"move it out. If the subject is meant, write * for the space, ; or comma in it, and this warning goes.", where, patterns[i].Text)
}

// doubtLoneWord stops a word that was meant as "every rule", and would make none fail.
func doubtLoneWord(l check.List, role check.Role) diag.Diagnostics {
	words := []string{"true", "1", "yes", "on", "all", ".*"}
	if role.Outcome() != check.Failed || len(l.Patterns) != 1 || !slices.Contains(words, strings.ToLower(l.Patterns[0].Text)) {
		return nil
	}
	return errorAt(nil, ambiguousPattern,
		"The environment variable %s is a list of patterns, so %q would match only a code of that form. Write * for every rule. "+
			"If you do mean that code, write it twice: %[2]s,%[2]s", l.Name, l.Patterns[0].Text)
}

// doubtStar stops a * that may have been meant as the rest of a text with a comma in
// it, and that as a pattern of its own takes in every rule.
func doubtStar(l check.List, role check.Role) diag.Diagnostics {
	i := slices.IndexFunc(l.Patterns, check.Pattern.EndsInFreeText)
	if i < 0 || !slices.ContainsFunc(l.Patterns[i:], check.Pattern.IsBareStar) {
		return nil
	}
	tell := errorAt
	if role == check.IgnoreWarnings {
		tell = warningAt // No error is at stake.
	}
	return tell(nil, ambiguousPattern,
		`In the environment variable %s, a bare * comes after "%[2]s". A comma or a line end starts a new pattern, so that * `+
			"matches every code.\n\nIf you mean one text that goes on, write:\n  %[2]s*\nIf you mean every rule, put the * first:\n  *, %[2]s",
		l.Name, check.Excerpt(l.Patterns[i].Text))
}
