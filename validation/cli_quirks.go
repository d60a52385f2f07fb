package validation

// All that the provider does for the sake of particular CLI versions is in this file.

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-version"
)

// showsPlanWarnings reports whether the CLI prints the warnings of a resource's
// plan, as Terraform from 0.15 and OpenTofu do. It is false when in doubt: a
// warning twice beats none.
func showsPlanWarnings(cliVersion string) bool { return isAtLeast(cliVersion, 0, 15) }

func isAtLeast(cliVersion string, segments ...int) bool {
	v, err := version.NewVersion(cliVersion)
	return err == nil && slices.Compare(v.Segments(), segments) >= 0
}

const firstRevision = "0"

// revision is the value of a settled validation_rules. Terraform 0.12 and 0.13 show a
// warning only when its resource changes, so there it is a digest of the true rules.
// Terraform 0.14 would not show the warning even then.
func revision(cliVersion string, rules []rule.Rule, prior string) string {
	if isAtLeast(cliVersion, 0, 14) {
		return cmp.Or(prior, firstRevision)
	}
	var text []byte
	for _, r := range rules {
		if r.Condition.V {
			text = fmt.Appendf(text, "%s%q%q%q", r.Severity, r.Code.V, r.Summary.V, r.Details.V)
		}
	}
	return fmt.Sprintf("%.4x", sha256.Sum256(text))
}

// distinct ends a path in an index that no other message has. Terraform from 1.12
// drops a message whose text, path and source line equal an earlier one's, whatever
// its address, so only one of a module's many callers would be named. Every CLI
// passes over the index when it quotes the line. A counter would not do, since each
// provider block gets a process of its own.
func distinct(path cty.Path) cty.Path {
	return path.Index(cty.NumberIntVal(int64(rand.Int())))
}

// mayStandInForBlocks reports whether a rule could be what Terraform before 0.15.2
// sends for a dynamic block of unknown length: one block of unknowns. Those CLIs
// let the list's length change at apply only if we planned nothing known in that
// block, not even "". Otherwise they fail with "inconsistent final plan".
func mayStandInForBlocks(r rule.Rule) bool {
	return r.Condition.Is == rule.Unknown && r.Summary.Is == rule.Unknown
}

// stateLimit has the size of the largest request that a CLI can send to a provider.
var stateLimit = rule.StateLimit{MaxRequest: 256 << 20, SizeOf: sizeInState}

// sizeInState is the most that a CLI makes of a text in a state file. One that was
// built with Go before 1.22 writes \b and \f in six bytes, not two.
func sizeInState(text string) int {
	encoded, _ := json.Marshal(text, // A string always encodes.
		jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true), jsontext.AllowInvalidUTF8(true))
	return len(encoded) + 4*(strings.Count(text, "\b")+strings.Count(text, "\f"))
}
