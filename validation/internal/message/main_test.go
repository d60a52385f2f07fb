package message

import (
	"testing"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// judgement is a verdict, with the notes and the messages that it leads to.
type judgement struct {
	policy.Verdict
	notes []string
	shown []Message
}

func explain(s testkit.Stack, v policy.Verdict) judgement {
	j := judgement{Verdict: v, shown: For(s.Plain(), []policy.Verdict{v})}
	if e := (explanation{s.Plain(), &v}); e.isShown() || v.Quiet {
		j.notes = e.notes()
	}
	return j
}

func verdictOn(s testkit.Stack, severity rule.Severity, r rule.Rule) judgement {
	return explain(s, testkit.VerdictOn(s, severity, r))
}
