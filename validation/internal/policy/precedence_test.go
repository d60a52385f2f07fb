package policy_test

import (
	"slices"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"

	"pgregory.net/rapid"
)

// model is a policy as the manual tells it, for rules that are wholly known. Its file has
// only what version 0.3.0 reads, and so holds the outcomes of such a file still.
type model struct {
	enforce, ignore, waive, promote []string
	// waivers are in force, and ended ones have no effect.
	waivers, ended  []string
	lenient, strict bool
	// These are the policy file's.
	fileEnforce, fileWaivers, fileEnded, otherStacks []string
	// shutOut is errors_as_warnings = false in the provider block.
	shutOut bool
}

func drawModel(t *rapid.T) model {
	patterns := rapid.SliceOfN(rapid.SampledFrom([]string{"*", "a.*", "a.x", "b", "summary:One", "summary:*", "!a.x", "!summary:Two", "a.x@one", "*@*", "!*@two"}), 0, 2)
	rules := rapid.SliceOfN(rapid.SampledFrom([]string{"*", "a.x", "a.*@one", "summary:One"}), 0, 1)
	seldom := rapid.SampledFrom([]bool{false, false, true})
	m := model{
		patterns.Draw(t, "enforce"), patterns.Draw(t, "ignore"), patterns.Draw(t, "waive"), patterns.Draw(t, "promote"),
		rules.Draw(t, "waivers"), rules.Draw(t, "ended"), seldom.Draw(t, "lenient"), seldom.Draw(t, "strict"),
		patterns.Draw(t, "file's enforce"), rules.Draw(t, "file's waivers"), rules.Draw(t, "file's ended"), rules.Draw(t, "other stacks"), false,
	}
	m.shutOut = !m.lenient && seldom.Draw(t, "shut out")
	return m
}

func drawRule(t *rapid.T) (rule.Rule, rule.Severity) {
	summary, code := rapid.SampledFrom([]string{"One", "Two"}), rapid.SampledFrom([]string{"", "a.x", "a.y", "b", "a.x@one", "a.x@two"})
	return testkit.Firing(summary.Draw(t, "summary"), "", code.Draw(t, "code")), rapid.SampledFrom([]rule.Severity{rule.Warning, rule.Error}).Draw(t, "severity")
}

func (m model) judge(r rule.Rule, own rule.Severity) policy.Verdict {
	var waivers []*policy.Item
	for expires, rules := range map[string][]string{"2028-01-01": m.waivers, "2026-01-01": m.ended} {
		for _, pattern := range rules {
			waivers = append(waivers, testkit.Waive(pattern, expires))
		}
	}
	p := testkit.Stack{Waivers: waivers, Now: testkit.Today, Name: "here"}.With(testkit.Enforces(m.fileEnforce...))
	for expires, rules := range map[string][]string{"2028-01-01": m.fileWaivers, "2026-01-01": m.fileEnded, "never": m.otherStacks} {
		for _, pattern := range rules {
			p.Add(policy.PolicyWaiver, testkit.Waive(pattern, expires), map[bool]string{true: "here", false: "other"}[expires != "never"])
		}
	}
	if m.shutOut {
		testkit.ShutOut(&p)
	}
	p.Settings = policy.Settings{
		policy.Enforce: testkit.List("enforce", m.enforce...), policy.IgnoreWarnings: testkit.List("ignore", m.ignore...),
		policy.WaiveErrors: testkit.List("waive", m.waive...), policy.PromoteWarnings: testkit.List("promote", m.promote...),
		policy.ErrorsAsWarnings: policy.Switch{Name: "lenient", On: rule.Of(m.lenient)}, policy.WarningsAsErrors: policy.Switch{Name: "strict", On: rule.Of(m.strict)},
	}
	return testkit.VerdictOn(p, own, r)
}

func listed(patterns []string, r rule.Rule, needsCode bool) bool {
	matches := func(pattern string) bool {
		if glob, found := strings.CutPrefix(pattern, "summary:"); found {
			return matchesByRegexp(glob, r.Summary.V)
		}
		if strings.Contains(pattern, "@") {
			return matchesByRegexp(pattern, r.Code.V)
		}
		name, _, _ := strings.Cut(r.Code.V, "@")
		return (name != "" || !needsCode) && matchesByRegexp(pattern, name)
	}
	excludes := func(pattern string) bool { return pattern[0] == '!' && matches(pattern[1:]) }
	return slices.ContainsFunc(patterns, matches) && !slices.ContainsFunc(patterns, excludes)
}

// line is one step of the order of precedence.
type line struct {
	setting string
	applies bool
	outcome policy.Outcome
}

// lines returns the steps that apply to a rule. The first of them is its fate.
func (m model) lines(r rule.Rule, own rule.Severity) []line {
	waived := listed(m.fileWaivers, r, true)
	return slices.DeleteFunc([]line{
		{"enforce", listed(m.enforce, r, false), policy.Failed},
		{"policy_waiver", waived && !m.shutOut, policy.Warned},
		{"policy_enforce", listed(m.fileEnforce, r, false) && (!waived || !m.shutOut), policy.Failed},
		{"ignore", own == rule.Warning && listed(m.ignore, r, true), policy.Ignored},
		{"waiver", listed(m.waivers, r, true), policy.Warned},
		{"lenient", m.lenient, policy.Warned},
		{"waive", listed(m.waive, r, true), policy.Warned},
		{"strict", m.strict && own == rule.Warning, policy.Failed},
		{"promote", listed(m.promote, r, false) && own == rule.Warning, policy.Failed},
		{"", true, policy.Outcome(own)},
	}, func(l line) bool { return !l.applies })
}

func TestARulesFateIsTheFirstLineThatApplies(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := drawModel(t)
		r, own := drawRule(t)
		lines := m.lines(r, own)
		want := lines[0]
		if !slices.ContainsFunc(lines, func(l line) bool { return l.outcome != want.outcome }) {
			want.setting = "" // Every line agrees, so no setting made a difference.
		}
		got := m.judge(r, own)
		if want.outcome == policy.Warned && want.setting == "" && listed(m.fileEnforce, r, false) {
			want.setting = "policy_waiver" // It has lifted the file's enforce.
		}
		if got.Outcome != want.outcome || got.By.Setting != want.setting {
			t.Fatalf("got %s by %q, want %+v", got.Outcome, got.By.Setting, want)
		}
	})
}

func TestPolicyKeepsItsPromisesWhateverIsUnknown(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := drawModel(t)
		atApply, own := drawRule(t)
		atPlan := atApply
		if rapid.Bool().Draw(t, "the code is unknown") {
			atPlan.Code = testkit.LateText
		}
		if rapid.Bool().Draw(t, "the summary is unknown") {
			atPlan.Summary = testkit.LateText
		}
		early, final := m.judge(atPlan, own).Outcome, m.judge(atApply, own).Outcome
		byFile := listed(m.fileEnforce, atApply, false) && !listed(m.fileWaivers, atApply, true)
		enforced := listed(m.enforce, atApply, false) || byFile
		switch {
		case byFile && final != policy.Failed:
			t.Fatal("a provider block let a rule pass that the file enforces and does not waive")
		case own == rule.Error && (early == policy.Ignored || final == policy.Ignored):
			t.Fatal("an error was dropped")
		case enforced && final != policy.Failed:
			t.Fatal("an enforced rule was softened")
		case own == rule.Warning && early == policy.Failed && final != policy.Failed:
			t.Fatal("a warning failed the plan only because a value was unknown")
		case own == rule.Error && early != policy.Failed && final == policy.Failed && !enforced:
			t.Fatal("an error passed the plan on a waiver that did not cover it")
		case early == policy.Ignored && final != policy.Ignored && !enforced && !listed(m.fileWaivers, atApply, true):
			t.Fatal("a warning was dropped by a pattern that did not cover it")
		}
	})
}
