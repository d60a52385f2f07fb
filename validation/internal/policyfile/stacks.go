package policyfile

// This file reads the stack of an item. A name that misses there makes enforce reach
// less, and an exclusion that misses makes any item reach further.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"terraform-provider-validation/validation/internal/check"
)

func (r *reader) readStacks(f fields, kind check.Kind) (stacks []check.StackPattern) {
	nodes := r.notEmpty(f, "stack")
	for _, node := range nodes {
		s := check.ParseStack(r.textOf(node, "stack"), isList(f["stack"]))
		switch oddity := oddityOf(s); {
		case s.Text == "":
			continue
		case oddity != "" && (kind == check.FileEnforce || s.Excludes):
			r.fault(node, "the stack %.80q %s", s.Text, oddity)
		case oddity != "":
			r.report(Doubt, node.Line, "the stack %.80q %s", s.Text, oddity)
		case kind == check.FileEnforce && isUnquoted(node) && strings.Contains(s.Text, " - "):
			r.report(Weakness, node.Line, "the stack %.80q is one name. %s", s.Text, check.LineDashesUp)
		case kind == check.FileBaseline && !s.Excludes && s.Literal() == "":
			r.report(Doubt, node.Line, wildBaseline, "stack", s.Text)
		}
		stacks = append(stacks, s)
	}
	if len(stacks) > 0 && len(stacks) == len(nodes) && !slices.ContainsFunc(stacks, func(s check.StackPattern) bool { return !s.Excludes }) {
		r.fault(f["stack"], `every item of stack starts with !, so it matches no stack. Add what to include, such as "*".`)
	}
	return stacks
}

var braces = regexp.MustCompile(`^([^{},]*)\{([^{}]*)\}([^{},]*)$`)

// oddityOf says why a name is most likely not what its author meant, and what to write instead.
func oddityOf(s check.StackPattern) string {
	text := strings.TrimSpace(s.Text)
	switch {
	case strings.ContainsFunc(text, unicode.IsControl):
		return `has a control character. In double quotes a backslash starts an escape, so write \\ for one.`
	case s.Excludes && check.IsBlank(strings.TrimPrefix(text, "!")):
		return "excludes nothing. Put a name after the !."
	case !strings.ContainsAny(text, ",{}") && (s.Excludes || !strings.HasPrefix(text, "!")):
		return ""
	}
	before, alternatives, after := "", text, ""
	if parts := braces.FindStringSubmatch(text); parts != nil {
		before, alternatives, after = parts[1], parts[2], parts[3]
	}
	var list []string
	for name := range strings.SplitSeq(alternatives, ",") {
		name = before + strings.TrimSpace(name) + after
		if strings.HasPrefix(text, "!") && !strings.HasPrefix(name, "!") {
			name = "!" + name
		}
		list = append(list, fmt.Sprintf("%.80q", name))
	}
	if strings.HasPrefix(text, "!") {
		list = slices.Insert(list, 0, `"*"`)
	}
	return fmt.Sprintf("is taken as one name. For several names or an exclusion, write a list: [%.400s]. "+
		"If the name does have that sign in it, write * for the sign.", strings.Join(list, ", "))
}
