package policyfile

// This file reads values from YAML's nodes, and puts what is wrong with them in a user's words.

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"go.yaml.in/yaml/v4"

	"terraform-provider-validation/validation/internal/check"
)

const quoteIt = `If a value starts with ! or *, or has ": " in it, put it in quotes.`

func at(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", max(node.Line, 1), fmt.Sprintf(format, args...))
}

// resolved returns what an alias stands for.
func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return resolved(node).ShortTag() == "!!null" }

// items takes a list that is missing or null for an empty one.
func items(node *yaml.Node, key string) ([]*yaml.Node, error) {
	if !isNull(node) && resolved(node).Kind != yaml.SequenceNode {
		return nil, at(node, "%s is not a list. Start each of its items on a line of its own, with a dash.", key)
	}
	return resolved(node).Content, nil
}

// text returns a value as it was written, even if YAML would take it for a date or a number.
func text(node, parent *yaml.Node, key string) (check.Value[string], error) {
	var err error
	switch value := resolved(node); {
	case node.IsZero():
		err = at(parent, `the waiver lacks %s. Each needs rule, stack, reason and expires. "*" is every stack, and never is no end.`, key)
	case value.Kind != yaml.ScalarNode || value.Style&yaml.TaggedStyle != 0 || value.Tag == "!":
		err = at(node, "YAML does not read %s as one text. %s", key, quoteIt)
	case isNull(value) || strings.TrimSpace(value.Value) == "":
		err = at(node, "%s is blank or null.", key)
	default:
		// cty puts text in the Unicode normal form in which a rule's code arrives.
		return check.Of(cty.NormalizeString(value.Value)), nil
	}
	return check.Value[string]{}, err
}

var (
	unknownKey  = regexp.MustCompile(`(?s)^field (.*) not found in type`)
	repeatedKey = regexp.MustCompile(`(?s)^mapping key "(.*)" already defined at (line \d+)`)
)

// reword replaces the library's messages that speak of Go's types.
func reword(err error, keys string) error {
	problem, found := errors.AsType[*yaml.LoadError](err)
	if !found {
		return err
	}
	line := &yaml.Node{Line: problem.Mark.Line}
	switch unknown, repeated := unknownKey.FindStringSubmatch(problem.Message), repeatedKey.FindStringSubmatch(problem.Message); {
	case unknown != nil:
		return at(line, "the key %.80q is unknown. %s", unknown[1], keys)
	case repeated != nil:
		return at(line, "the key %.80q stands in %s already. A line that starts a waiver may be missing between the two.", repeated[1], repeated[2])
	case strings.HasPrefix(problem.Message, "cannot construct"):
		return at(line, "there must be keys and values here. %s", keys)
	default:
		return at(line, "this is not YAML: %.200s. %s", problem.Message, quoteIt)
	}
}
