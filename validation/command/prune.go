package command

import (
	"bytes"
	"errors"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/paths"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/policyfile"
)

func runPrune(p process, args []string) (int, error) {
	var only fleet.Selection
	var isDryRun bool
	in := p.newInput()
	in.toggle("check", &isDryRun)
	in.toggle("gone", &only.AlsoGone)
	in.stacks(&only.Stacks)
	in.rules(&only.Rules)
	defineFormat(in.flags, findings.Formats, &in.format)
	if err := in.parseFor("prune", args); err != nil {
		return notDone, err
	}
	if in.policy == "" {
		return notDone, lacksPolicy("prune")
	}
	if only.AlsoGone && only.Stacks == nil && only.Rules == nil {
		return notDone, errors.New("--gone may delete items that are needed. Limit it with --stack or --rule")
	}
	if err := in.read(); err != nil {
		return notDone, err
	}
	pruning, err := in.fleet.Prune(in.dated(), only)
	if err != nil {
		return notDone, err
	}
	in.fleet = nil // Its memory is needed to parse the files again.
	edits, stuck, err := in.cut(pruning.Items)
	if err == nil && !isDryRun {
		err = replace(edits, in.loaded.Contents)
	}
	if err != nil {
		return notDone, err
	}
	in.show(pruning.Result(stuck, !isDryRun))
	return statusFor(len(stuck) > 0 || isDryRun && pruning.Items != nil), nil
}

// cut returns the edit of each file that changes, by its real path, and the items that must be deleted by hand.
func (in *input) cut(items []*policy.Item) (map[string]edit, map[*policy.Item]bool, error) {
	edits, stuck := map[string]edit{}, map[*policy.Item]bool{}
	byFile := map[string][]*policy.Item{}
	for _, item := range items {
		if policyfile.IsInline(in.policy) {
			stuck[item] = true
		} else {
			byFile[item.Source.File] = append(byFile[item.Source.File], item)
		}
	}
	for name, items := range byFile {
		// A file that the policy reads under two names gets the same content from each.
		path, err := paths.Resolve(name)
		if err != nil {
			return nil, nil, err
		}
		content := in.loaded.Contents[name]
		rest, left := policyfile.Without(name, content, items)
		if !bytes.Equal(rest, content) {
			edits[path] = edit{content, rest}
		}
		for _, item := range left {
			stuck[item] = true
		}
	}
	return edits, stuck, nil
}
