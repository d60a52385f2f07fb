package command

import (
	"bytes"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/paths"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/policyfile"
)

type pruneOptions struct {
	policy              string
	onlyCheck, alsoGone bool
	format              findings.Format
	reports             []string
}

func (p process) pruneOptions(args []string) (o pruneOptions, err error) {
	o.policy = p.policy
	f := newFlags()
	f.text("policy", &o.policy)
	f.toggle("check", &o.onlyCheck)
	f.toggle("gone", &o.alsoGone)
	defineFormat(f, findings.Formats, &o.format)
	switch o.reports, err = f.parse(args); {
	case err != nil:
	case o.reports == nil:
		err = lacksReport("prune")
	case o.policy == "":
		err = lacksPolicy("prune")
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
	pruning := stacks.Prune(fleet.Dated{Policy: loaded.Policy, On: p.now, IsGiven: true}, o.alsoGone)
	contents, stuck, err := o.cut(loaded, pruning.Items)
	if err == nil && !o.onlyCheck {
		err = replace(contents, loaded.Contents)
	}
	if err != nil {
		return notDone, err
	}
	p.show(pruning.Result(stuck, !o.onlyCheck), loaded, o.format)
	return statusFor(len(stuck) > 0 || o.onlyCheck && pruning.Items != nil), nil
}

// cut returns the new content of each file that changes, by its real path, and the items that must be deleted by hand.
func (o pruneOptions) cut(loaded policyfile.Loaded, items []*policy.Item) (contents map[string][]byte, stuck map[*policy.Item]bool, err error) {
	contents, stuck = map[string][]byte{}, map[*policy.Item]bool{}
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
			contents[path] = rest
		}
		for _, item := range left {
			stuck[item] = true
		}
	}
	return contents, stuck, nil
}
