package command

import (
	"errors"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/policyfile"
)

type baselineOptions struct {
	policy, reason string
	// output is blank for standard output.
	output  string
	expires time.Time
	reports []string
}

func (p process) baselineOptions(args []string) (o baselineOptions, err error) {
	o.policy = p.policy
	f := newFlags()
	f.text("policy", &o.policy)
	f.text("reason", &o.reason)
	f.date("expires", &o.expires)
	f.text("output", &o.output)
	switch o.reports, err = f.parse(args); {
	case err != nil:
	case o.reports == nil:
		err = lacksReport("baseline")
	case o.policy == "":
		err = lacksPolicy("baseline")
	case check.IsBlank(o.reason):
		err = errors.New("baseline needs --reason, which says why the rules are not enforced yet")
	case !o.expires.After(p.now):
		err = errors.New("baseline needs --expires, and it must be a date to come")
	}
	return o, err
}

func runBaseline(p process, args []string) (int, error) {
	o, err := p.baselineOptions(args)
	if err != nil {
		return notDone, err
	}
	policy, err := p.loadPolicy(o.policy)
	if err != nil {
		return notDone, err
	}
	stacks, err := p.readReportsToJudge(o.reports)
	if err != nil {
		return notDone, err
	}
	violations, result := stacks.Baseline(fleet.Policy{File: policy.File, On: p.now}, o.expires)
	if err := p.writeBaseline(o, policy, violations); err != nil {
		return notDone, err
	}
	if o.output != "" {
		first, _, _ := strings.Cut(result.Summary, "\n")
		result.Summary = strings.Replace(result.Summary, first, first+" It is in "+findings.Harmless(o.output)+".", 1)
	}
	result.Summary += o.nextStep(policy)
	// Standard output may hold the baseline itself.
	findings.WriteText(p.stderr, result)
	findings.WriteNotes(p.stderr, result.Notes)
	return statusFor(result.Of(findings.LeftOut) != nil), nil
}

// nextStep says what is left to do before the policy has the baseline.
func (o baselineOptions) nextStep(policy policyfile.Policy) string {
	switch {
	case policyfile.IsInline(o.policy):
		return "\nThe policy is inline, so merge the baseline list into its JSON."
	case !policy.IsFolder:
		return "\nThe policy is one file, so merge the baseline list into " + findings.Harmless(o.policy) + "."
	case o.output != "" && !policyfile.IsReadInFolder(o.output):
		return "\nThe policy passes over a file of that name. Rename it to end in .yaml, with no dot at its start."
	default:
		return ""
	}
}
