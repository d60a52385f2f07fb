package validation

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// stateVersion is the format of a resource's state.
//
//	0  tlkamp/validation's
//	1  adds code and triggered
//	2  adds store_rules and triggered_codes
//
// error_codes needs no format of its own. A state that lacks it reads as null, and a
// version that does not know it drops it.
const stateVersion = 2

func (vt validatorType) stateUpgraders() (upgraders []schema.StateUpgrader) {
	for format := vt.firstFormat; format < stateVersion; format++ {
		// The SDK reads only pre-0.12 state with this type, so a superset will do.
		upgrader := schema.StateUpgrader{Version: format, Type: objectType(vt.schema()), Upgrade: vt.addResults}
		upgraders = append(upgraders, upgrader)
	}
	return upgraders
}

// addResults works out the computed attributes from the stored rules, so that the
// first plan after an upgrade shows no change. An added argument stays null.
func (vt validatorType) addResults(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	blocks := []any{state}
	if vt.IsList {
		blocks, _ = state[string(vt.Severities[0])].([]any)
	}
	codes := []string{}
	for _, block := range blocks {
		if stored, _ := block.(map[string]any); stored[argCondition] == true {
			code, _ := stored[argCode].(string)
			codes = append(codes, code)
		}
	}
	state[attrTriggered], state[attrTriggeredCodes] = len(codes) > 0, codes
	return state, nil
}
