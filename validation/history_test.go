package validation

import (
	"fmt"
	"slices"
	"testing"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"pgregory.net/rapid"
)

// run is one configuration, as plan sees it and as apply does, with the model's verdict.
type run struct {
	atPlan, atApply cty.Value
	unstored        bool
	// early and final are the rules that are true at plan and at apply.
	early, final []firing
	// codes is triggered_codes, and pending is whether a plan must leave it unknown.
	codes   []string
	pending bool
}

// drawRun keeps to few values, so that a run often differs from the last one only
// in what is unknown. That is where the SDK goes wrong.
func drawRun(t *rapid.T, vt validatorType, storeRules cty.Value) run {
	r := run{unstored: vt.opaque || storeRules.RawEquals(cty.False), atPlan: nulls(objectType(vt.schema()))}
	if !vt.opaque {
		r.atPlan = with(r.atPlan, argStoreRules, storeRules)
	}
	r.atApply = r.atPlan
	for _, severity := range vt.Severities {
		r.drawRules(t, vt, severity)
	}
	return r
}

func (r *run) drawRules(t *rapid.T, vt validatorType, severity rule.Severity) {
	length, earlyBefore := 1, r.early
	if vt.IsList {
		length = rapid.IntRange(0, 4-len(vt.Severities)).Draw(t, "rules")
	}
	var atPlan, atApply []cty.Value
	for i := range length {
		summary := fmt.Sprint(severity, " ", i)
		fires := rapid.SampledFrom([]bool{false, false, true}).Draw(t, argCondition)
		details := rapid.SampledFrom([]cty.Value{nullText, nullText, cty.StringVal(""), cty.StringVal("text")}).Draw(t, argDetails)
		code := rapid.SampledFrom([]string{"", "c", "c@a", "c@b"}).Draw(t, argCode)
		block, headline := with(ruleValue(cty.BoolVal(fires), summary), argDetails, details), summary
		if code != "" {
			block, headline = with(block, argCode, cty.StringVal(code)), summary+" ("+code+")"
		}
		atApply = append(atApply, block)

		late := rapid.SampledFrom([]string{"", "", "", argCondition, argCondition, argDetails, argCode}).Draw(t, "unknown at plan")
		if late != "" {
			block = with(block, late, cty.UnknownVal(block.GetAttr(late).Type()))
		}
		atPlan = append(atPlan, block)
		r.pending = r.pending || late == argCondition || fires && late != ""
		if !fires {
			continue
		}
		r.final, r.codes = append(r.final, firing{headline, code, severity}), append(r.codes, code)
		if late == argCode {
			headline, code = summary+" (known after apply)", lateCode
		}
		if late != argCondition {
			r.early = append(r.early, firing{headline, code, severity})
		}
	}
	if !vt.IsList {
		r.atPlan, r.atApply = withAll(r.atPlan, atPlan[0].AsValueMap()), withAll(r.atApply, atApply[0].AsValueMap())
		return
	}
	r.atPlan, r.atApply = withRules(r.atPlan, severity, atPlan...), withRules(r.atApply, severity, atApply...)
	if rapid.IntRange(0, 7).Draw(t, "length is unknown at 7") == 7 {
		r.atPlan, r.early, r.pending = with(r.atPlan, string(severity), unknownAll), earlyBefore, true
	}
}

// history is a resource living through a series of runs.
type history struct {
	client
	policy policyModel
	state  cty.Value
}

func checkHistories(t *testing.T, step func(*history, run), newServer func() tfprotov5.ProviderServer) {
	forEachType(t, func(t *rapid.T, typeName string) {
		vt := validatorTypes[typeName]
		h := &history{state: cty.NullVal(objectType(vt.schema()))}
		storeRules, recordCodes := cty.NullVal(cty.Bool), false
		for i := range rapid.IntRange(4, 12).Draw(t, "runs") {
			if i == 0 || rapid.IntRange(0, 3).Draw(t, "store_rules and record_codes are drawn again at 3") == 3 {
				storeRules = rapid.SampledFrom([]cty.Value{cty.False, cty.NullVal(cty.Bool), cty.True}).Draw(t, argStoreRules)
				recordCodes = rapid.Bool().Draw(t, argRecordCodes)
			}
			h.client, h.policy = client{t, newServer(), typeName}, drawPolicy(t, recordCodes)
			h.configure("1.15.5", h.policy.arguments())
			step(h, drawRun(t, vt, storeRules))
		}
	})
}

func (h *history) require(ok bool, format string, args ...any) {
	h.t.Helper()
	if !ok {
		h.t.Fatalf(format, args...)
	}
}

// reports asserts that exactly these rules fired, and returns whether the run goes on.
func (h *history) reports(got reply, want []firing) bool {
	h.t.Helper()
	errors, warnings := h.policy.sort(want)
	h.require(slices.Equal(got.errors, errors) && slices.Equal(got.warnings, warnings), "got errors %q and warnings %q, want %q and %q", got.errors, got.warnings, errors, warnings)
	return got.errors == nil
}

// startApply configures the provider again, as the CLI does, and plans with every value known.
func (h *history) startApply(r run) reply {
	h.policy.atApply = true
	h.configure("1.15.5", h.policy.arguments())
	return h.plan(h.state, r.atApply)
}

// agrees asserts what the CLI does: a later value keeps all that an earlier one knew.
func (h *history) agrees(earlier, later cty.Value) {
	h.t.Helper()
	h.must(cty.Walk(earlier, func(path cty.Path, want cty.Value) (bool, error) {
		got, err := path.Apply(later)
		h.must(err)
		h.require(got.RawEquals(want) || !want.IsWhollyKnown(), "%#v went from %#v to %#v", path, want, got)
		if want.IsKnown() && !want.IsNull() && want.Type().IsListType() {
			h.require(got.LengthInt() == want.LengthInt(), "a list went from %#v to %#v", want, got)
		}
		return true, nil
	}))
}

// tellsWhatFired asserts the computed attributes once every value is known.
func (h *history) tellsWhatFired(state cty.Value, r run) {
	h.t.Helper()
	codes := state.GetAttr(attrTriggeredCodes)
	if !validatorTypes[h.typeName].opaque {
		h.require(state.GetAttr(attrTriggered).RawEquals(cty.BoolVal(r.final != nil)), "triggered is wrong in %#v", state)
	} else if !h.policy.recordCodes {
		// The SDK cannot tell a null list from an empty one.
		_, wrapped := h.server.(*server)
		h.require(codes.IsNull() || !wrapped && codes.RawEquals(stringList()), "want no codes in %#v", state)
		return
	}
	h.require(codes.RawEquals(stringList(r.codes...)), "want the codes %q in %#v", r.codes, state)
}

// holdsRules asserts that a plan or a state has the rules only if they are to be stored.
func (h *history) holdsRules(state, config cty.Value, r run) {
	h.t.Helper()
	vt := validatorTypes[h.typeName]
	for _, severity := range vt.Severities {
		name, empty := argSummary, nullText
		if vt.IsList {
			name, empty = string(severity), cty.ListValEmpty(ruleType)
		}
		h.require(state.GetAttr(name).RawEquals(empty) == (r.unstored || config.GetAttr(name).RawEquals(empty)), "want unstored=%t in %#v", r.unstored, state)
	}
}

func (h *history) runWrapped(r run) {
	if !h.state.IsNull() {
		refreshed := h.refresh(h.state)
		h.reports(refreshed, nil)
		h.agrees(h.state, refreshed.state)
	}
	plan := h.plan(h.state, r.atPlan)
	if !h.reports(plan, r.early) {
		return
	}
	h.require(!plan.replace, "a replacement was planned")
	if plan.state.RawEquals(h.state) {
		h.require(slices.Equal(r.early, r.final), "no change was planned, so %q never fire", r.final)
		h.require(!r.pending, "no change was planned, though something is left to judge")
		h.tellsWhatFired(h.state, r)
		return
	}
	h.holdsRules(plan.state, r.atPlan, r)
	vt := validatorTypes[h.typeName]
	h.require(with(plan.state, attrID, nullText).IsWhollyKnown() != r.pending || !r.unstored, "want pending=%t in %#v", r.pending, plan.state)
	h.require(plan.state.GetAttr(attrTriggeredCodes).IsKnown() != (r.pending && (!vt.opaque || h.policy.recordCodes)), "want pending=%t in %#v", r.pending, plan.state)
	if r.unstored && !r.pending && !h.state.IsNull() && (vt.opaque || h.state.GetAttr(argStoreRules).RawEquals(cty.False)) {
		changes := func(name string) bool { return !h.state.GetAttr(name).RawEquals(plan.state.GetAttr(name)) }
		h.require(changes(attrTriggeredCodes) || vt.opaque && changes(attrErrorCodes), "a change was planned, though the codes stay as they are")
	}

	again := h.startApply(r)
	if !h.reports(again, r.final) {
		return
	}
	h.agrees(plan.state, again.state)
	applied := h.apply(h.state, again.state, r.atApply)
	h.reports(applied, nil)
	h.agrees(again.state, applied.state)
	h.require(applied.state.IsWhollyKnown(), "apply left an unknown in %#v", applied.state)
	h.tellsWhatFired(applied.state, r)
	h.holdsRules(applied.state, r.atApply, r)
	h.require(h.state.IsNull() || h.state.GetAttr(attrID).RawEquals(applied.state.GetAttr(attrID)), "the id changed")

	h.state = applied.state
	h.require(h.plan(h.state, r.atApply).state.RawEquals(h.state), "an unchanged configuration plans a change")
}

// runBare asks less, as the bare provider folds errors into one, keeps warnings
// for apply, and may replace the resource.
func (h *history) runBare(r run) {
	stops := func(got reply, fired []firing) bool {
		errors, _ := h.policy.sort(fired)
		h.require((got.errors != nil) == (errors != nil), "got errors %q, want %q", got.errors, errors)
		return got.errors != nil
	}
	plan := h.plan(h.state, r.atPlan)
	if stops(plan, r.early) {
		return
	}
	if plan.replace {
		h.state = cty.NullVal(h.state.Type())
	} else if plan.state.RawEquals(h.state) {
		h.require(slices.Equal(r.early, r.final), "no change was planned, so %q never fire", r.final)
		return
	}
	again := h.startApply(r)
	if stops(again, r.final) {
		return
	}
	applied := h.apply(h.state, again.state, r.atApply)
	h.reports(applied, r.final)
	// The SDK cannot plan an empty computed list for a new resource, and leaves it unknown.
	if again.state.GetAttr(attrTriggeredCodes).IsKnown() || !h.state.IsNull() {
		h.tellsWhatFired(again.state, r)
	}
	h.tellsWhatFired(applied.state, r)
	h.holdsRules(applied.state, r.atApply, run{})
	h.state = h.refresh(applied.state).state
	h.tellsWhatFired(h.state, r)
	h.require(h.plan(h.state, r.atApply).state.RawEquals(h.state), "an unchanged configuration plans a change")
}

func TestAnyHistoryKeepsThePromises(t *testing.T) {
	t.Parallel()
	checkHistories(t, (*history).runWrapped, NewServer)
}

func TestNoHistoryMakesTheBareProviderFailOpen(t *testing.T) {
	t.Parallel()
	checkHistories(t, (*history).runBare, bareServer)
}
