package fleet

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
)

// advice is a row of unneeded or gone.
type advice struct {
	topic               *findings.Topic
	stack, rule, delete string
}

func (n *nights) requireAdvice(given string, want ...advice) {
	n.t.Helper()
	result, err := n.fleet().Audit(n.dated(given), nil)
	n.must(err)
	var got []advice
	for _, topic := range []*findings.Topic{findings.Unneeded, findings.Gone} {
		for _, f := range result.Of(topic) {
			got = append(got, advice{topic, f.Stack, f.Rule, f.Delete})
			if isPart := f.Delete == "pattern" || f.Delete == "stack"; isPart != strings.Contains(f.Remark, "only this "+f.Delete) {
				n.t.Errorf("the remark is %q for the %s", f.Remark, f.Delete)
			}
		}
	}
	if !slices.Equal(got, want) {
		n.t.Errorf("got %v, want %v", got, want)
	}
}

func waiverFor(rule, stack string) string {
	return fmt.Sprintf("{waivers: [{rule: %s, stack: %s, reason: Why, expires: never}]}", rule, stack)
}

func TestAnItemIsUnneededOnlyWhereAWholeRunProvesIt(t *testing.T) {
	t.Parallel()
	unneeded, gone := findings.Unneeded, findings.Gone
	for name, c := range map[string]struct {
		rule, stack string
		shop, blog  []string
		want        []advice
	}{
		"its rule is false":               {"a", "shop", []string{"false a"}, nil, []advice{{unneeded, "shop", "a", "item"}}},
		"its rule is in no plan":          {"a", "shop", []string{"false b"}, nil, []advice{{gone, "shop", "a", ""}}},
		"or only may be":                  {"a", "shop", []string{"false ?"}, nil, []advice{{gone, "shop", "a", ""}}},
		"its pattern has a wildcard":      {"a*", "shop", []string{"false a"}, nil, []advice{{gone, "shop", "a*", ""}}},
		"or its stack has":                {"a", "s*", []string{"false a"}, nil, []advice{{gone, "s*", "a", ""}}},
		"its rule is true":                {"a", "shop", []string{"false a", "warning a"}, nil, nil},
		"or unknown":                      {"a", "shop", []string{"false a", "late a"}, nil, nil},
		"an unknown code may match":       {"a", "shop", []string{"false a", "warning ?"}, nil, nil},
		"a rule with no code does not":    {"a", "shop", []string{"false a", "warning -"}, nil, []advice{{unneeded, "shop", "a", "item"}}},
		"the reports lack its stack":      {"a", "wiki", []string{"false a"}, nil, nil},
		"a run is not whole":              {"a", `"*"`, []string{"false a"}, []string{"error e"}, nil},
		"but that stack is excluded":      {"a", `["*", "!blog"]`, []string{"false a"}, []string{"error e"}, []advice{{gone, "*", "a", ""}}},
		"it is wider than the false rule": {"a", "shop", []string{"false a@x"}, nil, []advice{{gone, "shop", "a", ""}}},
		"it spells that rule's subject":   {`'a@x\*'`, "shop", []string{"false a@ x*"}, nil, []advice{{unneeded, "shop", `a@x\*`, "item"}}},
		"a summary spells no code":        {"'summary:false -'", "shop", []string{"false -"}, nil, []advice{{gone, "shop", "summary:false -", ""}}},
		"and its rule may fire":           {"'summary:*'", "shop", []string{"late -"}, nil, nil},
		"a withheld one is not unknown":   {"'summary:x'", "shop", []string{"late -"}, nil, []advice{{gone, "shop", "summary:x", ""}}},
		"an unknown summary may match":    {"'summary:x'", "shop", []string{"nameless a"}, nil, nil},

		"one of two patterns goes alone": {"[a, b]", "shop", []string{"false a", "warning b"}, nil, []advice{{unneeded, "shop", "a", "pattern"}}},
		"so does one of two stacks":      {"a", "[shop, blog]", []string{"false a"}, []string{"warning a"}, []advice{{unneeded, "shop", "a", "stack"}}},
		"proof in one stack is none in another": {
			"a", "[shop, blog]", []string{"false a"}, []string{"false b"}, []advice{{unneeded, "shop", "a", "stack"}, {gone, "blog", "a", ""}},
		},
		"if all are unneeded, the item goes": {
			"[a, b]", "shop", []string{"false a", "false b"}, nil, []advice{{unneeded, "shop", "a", "item"}, {unneeded, "shop", "b", "item"}},
		},
		"a pattern that another stack needs stays, in a stack that another pattern needs": {
			"[a, b]", "[shop, blog]", []string{"false a", "warning b"}, []string{"warning a", "false b"}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			n, given := newNights(t), waiverFor(c.rule, c.stack)
			n.record(true, in("shop"), given, c.shop...)
			n.record(true, in("blog"), given, c.blog...)
			n.requireAdvice(given, c.want...)
			n.requireAdvice("") // A report does not say which stacks an item names.
		})
	}
}

func TestOnlyTheFalseRuleOfAResourceIsProof(t *testing.T) {
	t.Parallel()
	for written, topic := range map[string]*findings.Topic{
		`"type":"validation_error","form":"resource"`:  findings.Unneeded,
		`"type":"validation_error","form":"data"`:      findings.Gone,
		`"type":"validation_error","form":"ephemeral"`: findings.Gone,
		`"type":"validation_error"`:                    findings.Gone,
		`"type":"validation_rules"`:                    findings.Unneeded,
	} {
		n, given := newNights(t), waiverFor("a", "shop")
		n.record(true, in("shop"), given, "false a")
		lines, err := os.ReadFile(n.report.Path)
		n.must(err)
		edited := strings.NewReplacer(`"type":"validation_rules"`, written, `"form":"resource",`, "").Replace(string(lines))
		n.must(os.WriteFile(n.report.Path, []byte(edited), 0o600))
		n.requireAdvice(given, advice{topic, "shop", "a", map[*findings.Topic]string{findings.Unneeded: "item"}[topic]})
	}
}

func TestAPatternOfAStacksOwnSettingsIsAskedTheSameQuestion(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, setting(waiving(in("shop"), "a", "never"), policy.IgnoreWarnings, "ignore_warnings", "b*", "c", "d"), "", "false a", "false b", "warning d")
	n.record(true, waiving(in("blog"), "a", "never"), "", "error a")
	n.requireAdvice("", advice{findings.Unneeded, "shop", "a", "item"}, advice{findings.Gone, "shop", "b*", ""}, advice{findings.Gone, "shop", "c", ""})
}

func TestAnItemThatIsNewerThanTheRunIsNeitherUnneededNorGone(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("shop"), waiverFor("c", "shop"), "false a")
	n.requireAdvice(waiverFor("[a, b]", "shop"))
	n.requireAdvice(waiverFor("b*", "s*"))
}

func TestOneWholeRunShowsThatAPatternIsUnmatched(t *testing.T) {
	t.Parallel()
	const both = "{enforce: [typo, 'summary:Typo']}"
	for name, c := range map[string]struct {
		succeeds bool
		read     string
		rules    []string
		want     []string
	}{
		"a whole run shows both":                             {true, both, []string{"false a"}, []string{"summary:Typo", "typo"}},
		"a run that died shows neither":                      {false, both, []string{"false a"}, nil},
		"a withheld summary may match a pattern that is new": {true, "", []string{"false a"}, []string{"typo"}},
		"one that was printed does not":                      {true, "", []string{"warning a"}, []string{"summary:Typo", "typo"}},
	} {
		n := newNights(t)
		n.record(c.succeeds, in("shop"), c.read, c.rules...)
		n.record(false, in("broken"), c.read)
		result, err := n.fleet().Audit(n.dated(both), nil)
		n.must(err)
		var got []string
		for _, f := range result.Of(findings.Unmatched) {
			got = append(got, f.Rule)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
