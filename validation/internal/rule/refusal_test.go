package rule_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

func TestRefusals(t *testing.T) {
	t.Parallel()
	fine, full := testkit.Passing("a"), strings.Repeat("z", 1<<20)
	large := testkit.Passing(full)
	for name, c := range map[string]struct {
		rules []rule.Rule
		want  string
	}{
		"text of 1 MiB passes":          {[]rule.Rule{testkit.Firing(full, full, "")}, ""},
		"a longer summary does not":     {[]rule.Rule{fine, testkit.Passing(full + "z")}, `"error[1].summary" has 1048577 bytes, and the limit is 1 MiB`},
		"nor longer details":            {[]rule.Rule{testkit.Firing("a", full+"z", "")}, `"error[0].details" has 1048577 bytes`},
		"nor a longer code":             {[]rule.Rule{testkit.Firing("a", "", full+"z")}, `"error[0].code" has 1048577 bytes`},
		"10,000 rules pass":             {slices.Repeat([]rule.Rule{fine}, 10_000), ""},
		"10,001 do not":                 {slices.Repeat([]rule.Rule{fine}, 10_001), `10001 "error" blocks, and the limit is 10,000`},
		"a list of 64 MiB passes":       {slices.Repeat([]rule.Rule{large}, 64), ""},
		"a larger one does not":         {append(slices.Repeat([]rule.Rule{large}, 64), fine), "the limit for one list is 64 MiB"},
		"a null condition is missing":   {[]rule.Rule{{Summary: rule.Of("a")}}, `"error[0].condition" is required`},
		"a null summary is missing":     {[]rule.Rule{{Condition: rule.Of(false)}}, `"error[0].summary" is required`},
		"a code has its alphabet":       {[]rule.Rule{testkit.Firing("a", "", "Az09_.-")}, ""},
		"a subject is any text":         {[]rule.Rule{testkit.Firing("a", "", "a@ Zürich Süd, *@\n"), testkit.Firing("a", "", "a@")}, ""},
		"but it needs a name":           {[]rule.Rule{testkit.Firing("a", "", "@www")}, `is "@www"`},
		"which keeps its alphabet":      {[]rule.Rule{testkit.Firing("a", "", "a @www")}, `is "a @www"`},
		"a wildcard is no code":         {[]rule.Rule{testkit.Firing("a", "", "vpc.*")}, `"error[0].code" is "vpc.*"`},
		"a quoted code is shielded too": {[]rule.Rule{testkit.Firing("a", "", "[red]")}, "is \"[\u2060red]\""},
		"a code cannot end a line":      {[]rule.Rule{testkit.Firing("a", "", "vpc\n")}, `is "vpc\n"`},
		"a bad code is not repeated":    {[]rule.Rule{testkit.Firing("a", "", "\x1b"+full[1:])}, `is "\x1bzzz`},
	} {
		got := ""
		if refusal := testkit.ListOf(rule.Error, c.rules...).Validate(); refusal != nil {
			got = refusal.Detail
			testkit.RequireInManual(t, refusal.Summary)
		}
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) || len(got) > 300 {
			t.Errorf("%s: got %.400q, want %q", name, got, c.want)
		}
	}
}

func TestAStateThatCouldNotBeReadBackIsRefused(t *testing.T) {
	t.Parallel()
	// The limit and the texts are a 256th of the real ones, less what a state adds to a rule.
	pieceOf := func(character string) string { return strings.Repeat(character, 4<<10-40) }
	subject := testkit.Firing("", "", "a@"+pieceOf("<")[2:])
	stored, unstored := rule.Value[bool]{}, rule.Of(false)
	for name, c := range map[string]struct {
		rule    rule.Rule
		count   int
		store   rule.Value[bool]
		refused bool
	}{
		"42 pieces of < fit":                   {testkit.Passing(pieceOf("<")), 42, stored, false},
		"43 do not":                            {testkit.Passing(pieceOf("<")), 43, stored, true},
		"unless they are unstored":             {testkit.Passing(pieceOf("<")), 43, unstored, false},
		"a control character is as long":       {testkit.Passing(pieceOf("\x01")), 43, stored, true},
		"quotes only double":                   {testkit.Passing(pieceOf(`"`)), 64, stored, false},
		"51 pieces of true rules' codes fit":   {testkit.Firing("", "", pieceOf("c")), 51, stored, false},
		"52 do not, since they count again":    {testkit.Firing("", "", pieceOf("c")), 52, stored, true},
		"21 pieces of < in their subjects fit": {subject, 21, stored, false},
		"22 do not":                            {subject, 22, stored, true},
		"unstored, 42 do":                      {subject, 42, unstored, false},
		"and 43 do not":                        {subject, 43, unstored, true},
	} {
		config := testkit.ListOf(rule.Error, slices.Repeat([]rule.Rule{c.rule}, c.count)...)
		config.StoreRules, config.StateLimit = c.store, &rule.StateLimit{MaxRequest: 1 << 20, SizeOf: jsonSize}
		if got := config.Validate(); (got != nil) != c.refused || c.refused && !strings.Contains(got.Detail, "reads back at most 1 MiB") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheLimitOnAStateIsExact(t *testing.T) {
	t.Parallel()
	const size = 1000 + 200 + 5*100 // What a state adds to a check and to a rule, and the summary.
	config := testkit.ListOf(rule.Error, testkit.Passing(strings.Repeat("<", 100)))
	for limit, refused := range map[int]bool{size: false, size - 1: true} {
		config.StateLimit = &rule.StateLimit{MaxRequest: limit, SizeOf: func(text string) int { return 5 * len(text) }}
		if got := config.Validate(); (got != nil) != refused || refused && !strings.Contains(got.Detail, fmt.Sprint("would take ", size, " bytes")) {
			t.Errorf("with a limit of %d: got %+v", limit, got)
		}
	}
}

func jsonSize(text string) int {
	encoded, _ := json.Marshal(text)
	return len(encoded)
}
