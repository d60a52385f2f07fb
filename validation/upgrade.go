package validation

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// stateVersion is the format of a resource's state. Version 0 is the format of
// tlkamp/validation, which has neither code nor triggered.
const stateVersion = 1

func (k kind) stateUpgraders() []schema.StateUpgrader {
	return []schema.StateUpgrader{{
		Version: 0,
		// The SDK reads only pre-0.12 state with this type, so a superset will do.
		Type:    objectType(k.schema()),
		Upgrade: k.addTriggered,
	}}
}

// addTriggered spares the first plan after a migration from showing a change.
func (k kind) addTriggered(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	blocks := []any{state}
	if k.isList() {
		blocks, _ = state[k.block].([]any)
	}
	state[attrTriggered] = slices.ContainsFunc(blocks, func(block any) bool {
		attributes, _ := block.(map[string]any)
		return attributes[argCondition] == true
	})
	return state, nil
}
