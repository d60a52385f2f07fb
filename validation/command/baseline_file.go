package command

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/policyfile"
)

func (p process) writeBaseline(o baselineOptions, loaded policyfile.Loaded, violations []fleet.Violation) error {
	text := o.text(violations)
	newFiles := 0
	if o.output != "" && loaded.WouldRead(o.output) {
		newFiles = 1
	}
	switch limit := loaded.LimitOn(newFiles, len(text), len(violations)); {
	case limit != "":
		return fmt.Errorf("the baseline would take the policy over its limit of %s, and so fail every plan. "+
			"Make room in the policy, or enforce the rule in fewer stacks at a time", limit)
	case o.output != "":
		return create(o.output, text)
	default:
		_, err := io.WriteString(p.stdout, text)
		return err
	}
}

// text returns the baseline in the language of the file or the policy that it is for.
func (o baselineOptions) text(violations []fleet.Violation) string {
	quote, expires := findings.Quote, findings.Day(o.expires.Format(time.RFC3339Nano))
	items := func(layout string) (items []string) {
		for _, v := range violations {
			items = append(items, fmt.Sprintf(layout, quote(v.Rule), quote(v.Stack), quote(o.reason), quote(expires)))
		}
		return items
	}
	switch {
	case policyfile.IsInline(o.policy) || strings.EqualFold(filepath.Ext(cmp.Or(o.output, o.policy)), ".json"):
		// It is one line, since a variable of HCP Terraform can hold no more.
		return `{"baseline":[` + strings.Join(items(`{"rule":%s,"stack":%s,"reason":%s,"expires":%s}`), ",") + "]}\n"
	case violations == nil:
		return "baseline: []\n"
	default:
		// Each item has one line, so that a diff shows one line for each violation.
		return "baseline:\n" + strings.Join(items("  - {rule: %s, stack: %s, reason: %s, expires: %s}\n"), "")
	}
}
