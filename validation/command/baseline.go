package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/text"
)

type baseline struct {
	*input
	policyfile.Baseline
	only   fleet.Selection
	output string
}

func runBaseline(p process, args []string) (int, error) {
	b := baseline{input: p.newInput()}
	if err := b.readAll(args); err != nil {
		return notDone, err
	}
	stacks, err := b.fleet.Only(b.only.Stacks)
	if err != nil {
		return notDone, err
	}
	// A stack that the filter leaves out need not be fit to judge again.
	rules, err := stacks.RuleFilter(b.only.Rules)
	if err := cmp.Or(stacks.CanBeJudgedAgain(), err); err != nil {
		return notDone, err
	}
	violations, result := stacks.Baseline(b.dated(), b.Expires, rules)
	if err := b.write(violations); err != nil {
		return notDone, err
	}
	if b.output != "" {
		result.Summary += " It is in " + findings.Harmless(b.output) + "."
	}
	result.Summary += b.nextStep() + stacks.Age()
	// Standard output may hold the baseline itself.
	findings.WriteText(p.stderr, result)
	findings.WriteNotes(p.stderr, result.Notes)
	return statusFor(result.Of(findings.LeftOut) != nil || stacks.HasIncompleteRun()), nil
}

func (b *baseline) readAll(args []string) error {
	b.text("reason", &b.Reason)
	b.date("expires", &b.Expires)
	b.text("output", &b.output)
	b.stacks(&b.only.Stacks)
	b.rules(&b.only.Rules)
	switch err := b.parseFor("baseline", args); {
	case err != nil:
		return err
	case b.policy == "":
		return lacksPolicy("baseline")
	case text.IsBlank(b.Reason):
		return errors.New("baseline needs --reason, which says why the rules are not enforced yet")
	case !b.Expires.After(b.now):
		return errors.New("baseline needs --expires, and it must be a date to come")
	case !utf8.ValidString(b.Reason):
		return fmt.Errorf("--reason is %.80q, which is not UTF-8", b.Reason)
	case b.output == "-":
		b.output = ""
	}
	return b.read()
}

func (b *baseline) write(violations []policyfile.Violation) error {
	asJSON := policyfile.IsInline(b.policy) || policyfile.IsJSON(cmp.Or(b.output, b.policy))
	content, newFiles := b.Text(violations, asJSON), 0
	if b.output != "" && b.loaded.WouldRead(b.output) {
		newFiles = 1
	}
	switch limit := b.loaded.LimitOn(newFiles, len(content), len(violations)); {
	case limit != "":
		return fmt.Errorf("the baseline would take the policy over its limit of %s, and so fail every plan. "+
			"Make room in the policy, or enforce the rule in fewer stacks at a time", limit)
	case b.output != "":
		return create(b.output, content)
	default:
		_, err := io.WriteString(b.stdout, content)
		return err
	}
}

func (b *baseline) nextStep() string {
	switch {
	case policyfile.IsInline(b.policy):
		return "\nThe policy is inline, so merge the baseline list into its JSON."
	case !b.loaded.IsFolder:
		return "\nThe policy is one file, so merge the baseline list into " + findings.Harmless(b.policy) + "."
	case b.output != "" && !b.loaded.WouldRead(b.output):
		return "\nThe policy does not read that file. It must be in the policy's folder, and end in .yaml." +
			"\nThe policy also passes over a file or a folder whose name starts with a dot."
	default:
		return ""
	}
}
