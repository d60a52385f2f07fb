package message

import (
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// judgement is a verdict, with the notes and the messages that it leads to.
type judgement struct {
	policy.Verdict
	// notes lack the way out, which has tests of its own.
	notes []string
	shown []Message
}

func explain(s testkit.Stack, v policy.Verdict) judgement {
	j := judgement{Verdict: v, shown: For(s.Plain(), []policy.Verdict{v})}
	if e := (explanation{s.Plain(), &v}); e.isShown() || v.Quiet {
		if j.notes = e.notes(); len(j.notes) == 1 && strings.HasPrefix(j.notes[0], wayOutStart) {
			j.notes = nil
		}
	}
	return j
}

func verdictOn(s testkit.Stack, severity rule.Severity, r rule.Rule) judgement {
	return explain(s, testkit.VerdictOn(s, severity, r))
}
