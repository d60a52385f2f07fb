package validation

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// planBare finishes a plan with the SDK's own means, for a provider that is
// served without the wrapper.
func (k kind) planBare(d *schema.ResourceDiff, result outcome, diags diag.Diagnostics, meta any) error {
	if diags.HasError() {
		return foldErrors(diags)
	}
	if k.config(d).IsWhollyKnown() {
		return d.SetNew(attrTriggered, len(result.fired) > 0)
	}

	// The SDK sees no change in a list whose unknown values used to be false or
	// blank. An unknown triggered brings the CLI back at apply all the same, and an
	// error stops it there. After a mere warning, though, it would go on to find the
	// wrong value in its plan, which only a replacement avoids.
	p, _ := meta.(policy)
	mayWarn := k.severity == diag.Warning || p.errorsAsWarnings != ""
	if mayWarn && k.isList() && len(d.GetChangedKeysPrefix(k.block)) == 0 {
		// ForceNew insists on a known change.
		if err := errors.Join(d.SetNew(attrTriggered, !get[bool](d, attrTriggered)), d.ForceNew(attrTriggered)); err != nil {
			return err
		}
	}
	return d.SetNewComputed(attrTriggered)
}

// foldErrors makes the one error that CustomizeDiff can return.
func foldErrors(diags diag.Diagnostics) error {
	var paragraphs []string
	for _, d := range diags {
		if d.Severity == diag.Error {
			paragraphs = append(paragraphs, d.Summary, d.Detail)
		}
	}
	return errors.New(joinParagraphs(paragraphs...))
}
