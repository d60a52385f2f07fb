// Package policyfile reads the YAML in which a central team sets the policy of a fleet.
// It refuses whatever could leave the policy weaker than its author meant.
package policyfile

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"go.yaml.in/yaml/v4"

	"terraform-provider-validation/validation/internal/check"
)

// The values stay nodes, which know their line and tell null from missing.
type (
	document struct{ Enforce, Waivers yaml.Node }
	entry    struct{ Rule, Stack, Reason, Expires, Quiet yaml.Node }
)

// Parse checks the whole file, and returns it.
func Parse(content []byte) (file check.File, err error) {
	var doc document
	if err := load(content, &doc); err != nil {
		return file, err
	}
	if doc.Enforce.IsZero() && doc.Waivers.IsZero() {
		return file, at(&doc.Enforce, "the policy has neither enforce nor waivers, as after a failed download.")
	}
	enforce, err := parseEnforce(&doc.Enforce)
	if err != nil {
		return file, err
	}
	for _, pattern := range enforce.Patterns {
		file.Items = append(file.Items, new(check.Enforcing(pattern)))
	}
	entries, err := items(&doc.Waivers, "waivers")
	for _, node := range entries {
		waiver, stacks, err := parseWaiver(node)
		if err != nil {
			return file, err
		}
		waiver.Kind, waiver.Stacks = check.FileWaiver, check.ParseStacks(stacks)
		file.Items = append(file.Items, &waiver)
	}
	return file, err
}

func load(content []byte, doc *document) error {
	loader, err := yaml.NewLoader(bytes.NewReader(content), yaml.WithKnownFields())
	if err == nil {
		err = loader.Load(doc)
	}
	var second yaml.Node
	if err == nil {
		if err = loader.Load(&second); err == nil {
			return at(&second, "a second document starts. Remove the --- that divides the file.")
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return reword(err, "The file's keys are enforce and waivers.")
}

func parseEnforce(node *yaml.Node) (list check.List, err error) {
	if !node.IsZero() && isNull(node) {
		return list, at(node, "enforce is null. To enforce nothing, write enforce: []")
	}
	patterns, err := items(node, "enforce")
	for _, item := range patterns {
		written, err := text(item, item, "an item of enforce")
		pattern, ok := check.ParsePattern(written.V)
		if !ok {
			return list, cmp.Or(err, at(item, "enforce holds %.80q.\n\n%s", written.V, check.PatternSyntax))
		}
		list.Patterns = append(list.Patterns, pattern)
	}
	if list.OnlyExcludes() {
		return list, at(node, "every pattern of enforce starts with !, so it matches no rule. Add a pattern for what to include, such as \"*\".")
	}
	return list, err
}

func parseWaiver(node *yaml.Node) (waiver check.Item, stacks string, err error) {
	var e entry
	if err := node.Load(&e, yaml.WithKnownFields()); err != nil {
		return waiver, "", reword(err, "Each item of waivers has rule, stack, reason and expires, and may have quiet.")
	}
	rule, ruleErr := text(&e.Rule, node, "rule")
	stack, stackErr := text(&e.Stack, node, "stack")
	reason, reasonErr := text(&e.Reason, node, "reason")
	expires, expiresErr := text(&e.Expires, node, "expires")
	if err := cmp.Or(ruleErr, stackErr, reasonErr, expiresErr); err != nil {
		return waiver, "", err
	}
	var quiet bool
	if !e.Quiet.IsZero() && e.Quiet.Load(&quiet) != nil {
		return waiver, "", at(&e.Quiet, "quiet is neither true nor false.")
	}
	waiver, refusal := check.ParseWaiver(check.WaiverBlock{Rule: rule, Reason: reason, Expires: expires, Quiet: check.Of(quiet)})
	if refusal != nil {
		return waiver, "", at(map[string]*yaml.Node{"rule": &e.Rule, "reason": &e.Reason, "expires": &e.Expires, "quiet": &e.Quiet}[refusal.Field], "%v", refusal)
	}
	return waiver, stack.V, nil
}
