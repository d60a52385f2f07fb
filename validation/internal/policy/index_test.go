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

func TestMain(m *testing.M) { testkit.Main(m) }

// isFor reads an item's stack as the manual tells it.
func isFor(item *policy.Item, name string) (included bool) {
	for _, s := range item.Stacks {
		matches := matchesByRegexp(strings.TrimPrefix(s.Text, "!"), name)
		if s.Excludes && (matches || name == "") {
			return name == "" && item.Kind == policy.PolicyEnforce
		}
		included = included || matches
	}
	return included || name == "" && item.Kind == policy.PolicyEnforce
}

func TestTheIndexFindsWhatAScanWould(t *testing.T) {
	t.Parallel()
	word := func(letters string, shortest int) *rapid.Generator[string] {
		return rapid.StringOfN(rapid.RuneFrom([]rune(letters)), shortest, 3, -1)
	}
	found := 0
	rapid.Check(t, func(t *rapid.T) {
		var items []*policy.Item
		for _, stacks := range rapid.SliceOfN(rapid.SliceOfN(word("**ab/!", 1), 1, 3), 1, 12).Draw(t, "stacks") {
			name, rest := word("**ab", 1).Draw(t, "name pattern"), word("**ab@", 1).Draw(t, "subject or summary pattern")
			written := rapid.SampledFrom([]string{name, name + "@" + rest, "summary:" + rest}).Draw(t, "pattern")
			kind := rapid.SampledFrom([]policy.Kind{policy.PolicyWaiver, policy.PolicyEnforce}).Draw(t, "kind")
			item := &policy.Item{Kind: kind, Pattern: testkit.List("", written).Patterns[0]}
			for _, stack := range stacks {
				item.Stacks = append(item.Stacks, policy.ParseStack(stack, true))
			}
			items = append(items, item)
		}
		r := testkit.Firing(word("ab@", 0).Draw(t, "summary"), "", word("ab", 0).Draw(t, "name")+"@"+word("ab@", 0).Draw(t, "subject"))
		r.Code = rapid.SampledFrom([]rule.Value[string]{r.Code, r.Code, testkit.LateText}).Draw(t, "code")
		r.Summary = rapid.SampledFrom([]rule.Value[string]{r.Summary, r.Summary, testkit.LateText}).Draw(t, "known summary")
		p, stack := policy.New(items), word("ab/", 0).Draw(t, "stack")
		want := slices.DeleteFunc(slices.Clone(items), func(item *policy.Item) bool {
			_, mayMatch := p.Match(stack, r).Matches(item)
			return !mayMatch || !isFor(item, stack)
		})
		if got := p.Matching(stack, r); !slices.Equal(got, want) {
			t.Fatalf("got %d items, want %d", len(got), len(want))
		}
		found += len(want)
	})
	if found < 1000 {
		t.Errorf("only %d items matched", found)
	}
}
