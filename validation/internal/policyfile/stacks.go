package policyfile

// This file reads the stack of an item. A name that misses there makes enforce reach
// less, and an exclusion that misses makes any item reach further.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

func (r *reader) readStacks(f fields, kind policy.Kind) (stacks []policy.StackPattern) {
	nodes := r.notEmpty(f, "stack")
	for _, node := range nodes {
		s := policy.ParseStack(r.textOf(node, "stack"), isList(f["stack"]))
		switch oddity := oddityOf(s); {
		case s.Text == "":
			continue
		case oddity != "" && (kind == policy.PolicyEnforce || s.Excludes):
			r.fault(node, "the stack %.80q %s", s.Text, oddity)
		case oddity != "":
			r.report(Doubt, node.Line, "the stack %.80q %s", s.Text, oddity)
		case kind == policy.PolicyEnforce && isUnquoted(node) && strings.Contains(s.Text, " - "):
			r.report(EnforceDoubt, node.Line, "the stack %.80q is one name. %s", s.Text, policy.LineDashesUp)
		case kind == policy.PolicyBaseline && !s.Excludes && s.HasWildcard():
			r.report(Doubt, node.Line, wildBaseline, "stack", s.Text)
		}
		r.doubtComment(node, "stack", Doubt)
		stacks = append(stacks, s)
	}
	includes := func(s policy.StackPattern) bool { return !s.Excludes }
	if len(stacks) > 0 && len(stacks) == len(nodes) && !slices.ContainsFunc(stacks, includes) {
		r.fault(f["stack"], `every item of stack starts with !, so it matches no stack. Add what to include, such as "*".`)
	}
	return stacks
}

var braces = regexp.MustCompile(`^([^{},]*)\{([^{}]*)\}([^{},]*)$`)

// oddityOf says why a name is most likely not what its author meant, and what to write instead.
func oddityOf(s policy.StackPattern) string {
	written := strings.TrimSpace(s.Text)
	switch {
	case strings.ContainsFunc(written, unicode.IsControl):
		return `has a control character. In double quotes a backslash starts an escape, so write \\ for one.`
	case s.Excludes && text.IsBlank(strings.TrimPrefix(written, "!")):
		return "excludes nothing. Put a name after the !."
	case !strings.ContainsAny(written, ",{}") && (s.Excludes || !strings.HasPrefix(written, "!")):
		return ""
	}
	before, alternatives, after := "", written, ""
	if parts := braces.FindStringSubmatch(written); parts != nil {
		before, alternatives, after = parts[1], parts[2], parts[3]
	}
	var list []string
	for name := range strings.SplitSeq(alternatives, ",") {
		name = before + strings.TrimSpace(name) + after
		if strings.HasPrefix(written, "!") && !strings.HasPrefix(name, "!") {
			name = "!" + name
		}
		list = append(list, fmt.Sprintf("%.80q", name))
	}
	if strings.HasPrefix(written, "!") {
		list = slices.Insert(list, 0, `"*"`)
	}
	return fmt.Sprintf("is taken as one name. For several names or an exclusion, write a list: [%.400s]. "+
		"If the name does have that sign in it, write * for the sign.", strings.Join(list, ", "))
}
