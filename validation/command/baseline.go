package command

import (
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/text"
)

type baselineOptions struct {
	policy, reason string
	// output is blank for standard output.
	output  string
	expires time.Time
	stacks  fleet.StackFilter
	rules   []policy.Pattern
	reports []string
}

func (p process) baselineOptions(args []string) (o baselineOptions, err error) {
	o.policy = p.policy
	f := newFlags()
	f.text("policy", &o.policy)
	f.text("reason", &o.reason)
	f.date("expires", &o.expires)
	f.text("output", &o.output)
	f.stacks(&o.stacks)
	f.rules(&o.rules)
	switch o.reports, err = f.parse(args); {
	case err != nil:
	case o.reports == nil:
		err = lacksReport("baseline")
	case o.policy == "":
		err = lacksPolicy("baseline")
	case text.IsBlank(o.reason):
		err = errors.New("baseline needs --reason, which says why the rules are not enforced yet")
	case !o.expires.After(p.now):
		err = errors.New("baseline needs --expires, and it must be a date to come")
	case !utf8.ValidString(o.reason):
		err = fmt.Errorf("--reason is %.80q, which is not UTF-8", o.reason)
	case o.output == "-":
		o.output = ""
	}
	return o, err
}

func runBaseline(p process, args []string) (int, error) {
	o, err := p.baselineOptions(args)
	if err != nil {
		return notDone, err
	}
	loaded, err := p.loadPolicy(o.policy)
	if err != nil {
		return notDone, err
	}
	stacks, rules, err := p.readForBaseline(o)
	if err != nil {
		return notDone, err
	}
	violations, result := stacks.Baseline(fleet.Dated{Policy: loaded.Policy, On: p.now, IsGiven: true}, o.expires, rules)
	if err := p.writeBaseline(o, loaded, violations); err != nil {
		return notDone, err
	}
	if o.output != "" {
		result.Summary += " It is in " + findings.Harmless(o.output) + "."
	}
	result.Summary += o.nextStep(loaded) + stacks.Age()
	// Standard output may hold the baseline itself.
	findings.WriteText(p.stderr, result)
	findings.WriteNotes(p.stderr, result.Notes)
	return statusFor(result.Of(findings.LeftOut) != nil || stacks.HasIncompleteRun()), nil
}

// readForBaseline applies the filters. A stack that they leave out need not be fit to judge again.
func (p process) readForBaseline(o baselineOptions) (stacks *fleet.Fleet, rules fleet.RuleFilter, err error) {
	if stacks, err = p.readReports(o.reports); err != nil {
		return nil, rules, err
	}
	if stacks, err = stacks.Only(o.stacks); err != nil {
		return nil, rules, err
	}
	if err = stacks.CanBeJudgedAgain(); err != nil {
		return nil, rules, err
	}
	rules, err = stacks.RuleFilter(o.rules)
	return stacks, rules, err
}

// nextStep says what is left to do before the policy has the baseline.
func (o baselineOptions) nextStep(loaded policyfile.Loaded) string {
	switch {
	case policyfile.IsInline(o.policy):
		return "\nThe policy is inline, so merge the baseline list into its JSON."
	case !loaded.IsFolder:
		return "\nThe policy is one file, so merge the baseline list into " + findings.Harmless(o.policy) + "."
	case o.output != "" && !loaded.WouldRead(o.output):
		return "\nThe policy does not read that file. It must be in the policy's folder, and end in .yaml." +
			"\nThe policy also passes over a file or a folder whose name starts with a dot."
	default:
		return ""
	}
}
