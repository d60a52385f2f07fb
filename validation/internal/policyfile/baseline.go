package policyfile

import (
	"fmt"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/text"
)

type Baseline struct {
	Reason  string
	Expires time.Time
}

// Violation holds the two patterns of one item. Each matches one name, and has no wildcard.
type Violation struct{ Rule, Stack string }

func (b Baseline) Text(violations []Violation, asJSON bool) string {
	reason, expires := text.JSON(b.Reason), text.JSON(text.Day(b.Expires.Format(time.RFC3339)))
	items := func(layout string) (items []string) {
		for _, v := range violations {
			items = append(items, fmt.Sprintf(layout, text.JSON(v.Rule), text.JSON(v.Stack), reason, expires))
		}
		return items
	}
	switch {
	case asJSON:
		// It is one line, since a variable of HCP Terraform can hold no more.
		return `{"baseline":[` + strings.Join(items(`{"rule":%s,"stack":%s,"reason":%s,"expires":%s}`), ",") + "]}\n"
	case violations == nil:
		return "baseline: []\n"
	default:
		// Each item has one line, so that a diff shows one line for each violation.
		return "baseline:\n" + strings.Join(items("  - {rule: %s, stack: %s, reason: %s, expires: %s}\n"), "")
	}
}
