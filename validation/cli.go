package validation

// All that the provider does for the sake of particular CLI versions is in this file.

import (
	"slices"

	"github.com/hashicorp/go-version"

	"terraform-provider-validation/validation/internal/check"
)

// showsPlanWarnings is false when in doubt: a warning twice beats none.
func showsPlanWarnings(cliVersion string) bool {
	v, err := version.NewVersion(cliVersion)
	return err == nil && slices.Compare(v.Segments(), []int{1, 3}) >= 0
}

// mayStandInForBlocks reports whether a rule could be what Terraform before 0.15.2
// sends for a dynamic block of unknown length: one block of unknowns. Those CLIs
// let the list's length change at apply only if we planned nothing known in that
// block, not even "". Otherwise they fail with "inconsistent final plan".
func mayStandInForBlocks(rule check.Rule) bool {
	return rule.Condition.Is == check.Unknown && rule.Summary.Is == check.Unknown
}
