package message

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

const wayOutStart = "To let this rule pass, put this provider's source in required_providers, " +
	"and a waiver with rule, reason and expires in its provider block. For one run, such as a destroy, set this comma-separated variable"

func TestAnErrorNamesAValueThatIsSafeToPaste(t *testing.T) {
	t.Parallel()
	const exact, wide = wayOutStart + ":\n  VALIDATION_WAIVE_ERRORS=", wayOutStart + ". This value covers every subject:\n  VALIDATION_WAIVE_ERRORS="
	for code, want := range map[string]string{
		"db.replicas": exact + "db.replicas", "db@": wide + "db", "db@ ": wide + "db", "db@ eu/a+b:c@d ": exact + "db@eu/a+b:c@d",
		"db@a b": wide + "db", "db@a,b": wide + "db", "db@s3:*": wide + "db", "db@$(id)": wide + "db", "db@a;b": wide + "db",
		"db@a:~": wide + "db", "db@Zürich": wide + "db", "db@a\nb": wide + "db", "db@" + strings.Repeat("a", 201): wide + "db", "": "",
	} {
		if got := verdictOn(testkit.Stack{}, rule.Error, testkit.Firing("S", "", code)).shown[0].Detail; got != want {
			t.Errorf("%q gave %q", code, got)
		}
	}
	testkit.RequireInManual(t, exact)
}

func TestTheWayOutIsGivenExactlyIfItWorksAndNoOtherNoteExplainsTheError(t *testing.T) {
	t.Parallel()
	checkTrials(t, func(t *rapid.T, tr trial) {
		tr.HidesWaiveErrors = tr.Plain().OnlyBlockWaives()
		waived := tr
		if tr.fired.Code.V != "" && !tr.HidesWaiveErrors {
			waived.Settings[policy.WaiveErrors] = testkit.List("VALIDATION_WAIVE_ERRORS", tr.fired.Code.V)
		}
		v := tr.verdict()
		isGiven := slices.ContainsFunc(v.shown, func(m Message) bool { return strings.HasPrefix(m.Detail, wayOutStart) })
		if isGiven != (tr.fails() && !waived.fails() && len(v.notes) == 0) {
			t.Fatalf("got %q", tr.shown())
		}
	}, wayOutStart)
}
