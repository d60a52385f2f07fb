package validation

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-validation/validation/internal/check"
)

// planBare finishes a plan with the SDK's own means, for a provider that is
// served without the wrapper.
func planBare(d *schema.ResourceDiff, config check.Config, policy check.Policy) error {
	if d.GetRawConfig().IsNull() || d.GetRawConfig().IsWhollyKnown() {
		return setResults(d.SetNew, config)
	}

	// Inside a block, the SDK takes an unknown for false or "". So when a stored list
	// has condition = false and the new condition is unknown, it plans the old false.
	// With no change planned the CLI would skip the check at apply, and a rule that
	// turned out true would pass. Planning triggered as unknown brings the CLI back.
	//
	// That is enough for an error, which ends the run. After a warning the CLI goes
	// on, finds true where the plan said false, and fails with "inconsistent final
	// plan". A replacement is planned from scratch, and so keeps the unknown.
	unknownsLost := config.Block != "" && len(d.GetChangedKeysPrefix(config.Block)) == 0
	if unknownsLost && !policy.AlwaysStops(config.Severity) {
		// ForceNew insists on a known change.
		if err := errors.Join(d.SetNew(attrTriggered, !get[bool](d, attrTriggered)), d.ForceNew(attrTriggered)); err != nil {
			return err
		}
	}
	return errors.Join(d.SetNewComputed(attrTriggered), d.SetNewComputed(attrTriggeredCodes))
}

// setResults sets the computed attributes of a configuration that is wholly known.
func setResults(set func(key string, value any) error, config check.Config) error {
	codes, _ := config.TriggeredCodes()
	return errors.Join(set(attrTriggered, config.Triggered().V), set(attrTriggeredCodes, codes))
}

// foldErrors makes the one error that CustomizeDiff can return.
func foldErrors(diags diag.Diagnostics) error {
	var paragraphs []string
	for _, d := range diags {
		if d.Severity == diag.Error {
			paragraphs = append(paragraphs, d.Summary, d.Detail)
		}
	}
	return distinct(headerPath).NewError(errors.New(check.JoinParagraphs(paragraphs)))
}
