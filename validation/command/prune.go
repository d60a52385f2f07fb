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

type pruneOptions struct {
	policy    string
	onlyCheck bool
	selection fleet.Selection
	format    findings.Format
	reports   []string
}

func (p process) pruneOptions(args []string) (o pruneOptions, err error) {
	o.policy = p.policy
	f := newFlags()
	f.text("policy", &o.policy)
	f.toggle("check", &o.onlyCheck)
	f.toggle("gone", &o.selection.AlsoGone)
	f.stacks(&o.selection.Stacks)
	f.rules(&o.selection.Rules)
	defineFormat(f, findings.Formats, &o.format)
	switch o.reports, err = f.parse(args); {
	case err != nil:
	case o.reports == nil:
		err = lacksReport("prune")
	case o.policy == "":
		err = lacksPolicy("prune")
	case o.selection.AlsoGone && o.selection.Stacks == nil && o.selection.Rules == nil:
		err = errors.New("--gone deletes items without proof, so name with --stack or --rule what you know to be gone")
	}
	return o, err
}

func runPrune(p process, args []string) (int, error) {
	o, err := p.pruneOptions(args)
	if err != nil {
		return notDone, err
	}
	loaded, err := p.loadPolicy(o.policy)
	if err != nil {
		return notDone, err
	}
	stacks, err := p.readReports(o.reports)
	if err != nil {
		return notDone, err
	}
	pruning, err := stacks.Prune(fleet.Dated{Policy: loaded.Policy, On: p.now, IsGiven: true}, o.selection)
	if err != nil {
		return notDone, err
	}
	edits, stuck, err := o.cut(loaded, pruning.Items)
	if err == nil && !o.onlyCheck {
		err = replace(edits, loaded.Contents)
	}
	if err != nil {
		return notDone, err
	}
	p.show(pruning.Result(stuck, !o.onlyCheck), loaded, o.format)
	return statusFor(len(stuck) > 0 || o.onlyCheck && pruning.Items != nil), nil
}

// cut returns the edit of each file that changes, by its real path, and the items that must be deleted by hand.
func (o pruneOptions) cut(
	loaded policyfile.Loaded, items []*policy.Item,
) (map[string]edit, map[*policy.Item]bool, error) {
	edits, stuck := map[string]edit{}, map[*policy.Item]bool{}
	byFile := map[string][]*policy.Item{}
	for _, item := range items {
		if policyfile.IsInline(o.policy) {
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
		content := loaded.Contents[name]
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
