package check

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestRefusals(t *testing.T) {
	fine, full := passing("a"), strings.Repeat("z", 1<<20)
	large := passing(full)
	for name, c := range map[string]struct {
		rules []Rule
		want  string
	}{
		"text of 1 MiB passes":          {[]Rule{firing(full, full, "")}, ""},
		"a longer summary does not":     {[]Rule{fine, passing(full + "z")}, `"error[1].summary" has 1048577 bytes, and the limit is 1 MiB`},
		"nor longer details":            {[]Rule{firing("a", full+"z", "")}, `"error[0].details" has 1048577 bytes`},
		"nor a longer code":             {[]Rule{firing("a", "", full+"z")}, `"error[0].code" has 1048577 bytes`},
		"10,000 rules pass":             {slices.Repeat([]Rule{fine}, 10_000), ""},
		"10,001 do not":                 {slices.Repeat([]Rule{fine}, 10_001), `10001 "error" blocks, and the limit is 10,000`},
		"a list of 64 MiB passes":       {slices.Repeat([]Rule{large}, 64), ""},
		"a larger one does not":         {append(slices.Repeat([]Rule{large}, 64), fine), "the limit for one list is 64 MiB"},
		"a null condition is missing":   {[]Rule{{Summary: Of("a")}}, `"error[0].condition" is required`},
		"a null summary is missing":     {[]Rule{{Condition: Of(false)}}, `"error[0].summary" is required`},
		"a code has its alphabet":       {[]Rule{firing("a", "", "Az09_.-")}, ""},
		"a subject is any text":         {[]Rule{firing("a", "", "a@ Zürich Süd, *@\n"), firing("a", "", "a@")}, ""},
		"but it needs a name":           {[]Rule{firing("a", "", "@www")}, `is "@www"`},
		"which keeps its alphabet":      {[]Rule{firing("a", "", "a @www")}, `is "a @www"`},
		"a wildcard is no code":         {[]Rule{firing("a", "", "vpc.*")}, `"error[0].code" is "vpc.*"`},
		"a quoted code is shielded too": {[]Rule{firing("a", "", "[red]")}, "is \"[\u2060red]\""},
		"a code cannot end a line":      {[]Rule{firing("a", "", "vpc\n")}, `is "vpc\n"`},
		"a bad code is not repeated":    {[]Rule{firing("a", "", "\x1b"+full[1:])}, `is "\x1bzzz`},
	} {
		got := ""
		if refusal := listOf(Error, c.rules...).Validate(); refusal != nil {
			got = refusal.Detail
			requireInManual(t, refusal.Summary)
		}
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) || len(got) > 300 {
			t.Errorf("%s: got %.400q, want %q", name, got, c.want)
		}
	}
}

func TestAStateThatCouldNotBeReadBackIsRefused(t *testing.T) {
	// The limit and the texts are a 256th of the real ones, less what a state adds to a rule.
	pieceOf := func(character string) string { return strings.Repeat(character, 4<<10-40) }
	subject := firing("", "", "a@"+pieceOf("<")[2:])
	stored, unstored := Value[bool]{}, Of(false)
	for name, c := range map[string]struct {
		rule    Rule
		count   int
		store   Value[bool]
		refused bool
	}{
		"42 pieces of < fit":                   {passing(pieceOf("<")), 42, stored, false},
		"43 do not":                            {passing(pieceOf("<")), 43, stored, true},
		"unless they are unstored":             {passing(pieceOf("<")), 43, unstored, false},
		"a control character is as long":       {passing(pieceOf("\x01")), 43, stored, true},
		"quotes only double":                   {passing(pieceOf(`"`)), 64, stored, false},
		"51 pieces of true rules' codes fit":   {firing("", "", pieceOf("c")), 51, stored, false},
		"52 do not, since they count again":    {firing("", "", pieceOf("c")), 52, stored, true},
		"21 pieces of < in their subjects fit": {subject, 21, stored, false},
		"22 do not":                            {subject, 22, stored, true},
		"unstored, 42 do":                      {subject, 42, unstored, false},
		"and 43 do not":                        {subject, 43, unstored, true},
	} {
		config := listOf(Error, slices.Repeat([]Rule{c.rule}, c.count)...)
		config.StoreRules, config.StateLimit = c.store, &StateLimit{MaxRequest: 1 << 20, SizeOf: jsonSize}
		if got := config.Validate(); (got != nil) != c.refused || c.refused && !strings.Contains(got.Detail, "reads back at most 1 MiB") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheLimitOnAStateIsExact(t *testing.T) {
	const size = 1000 + 200 + 5*100 // What a state adds to a check and to a rule, and the summary.
	config := listOf(Error, passing(strings.Repeat("<", 100)))
	for limit, refused := range map[int]bool{size: false, size - 1: true} {
		config.StateLimit = &StateLimit{MaxRequest: limit, SizeOf: func(text string) int { return 5 * len(text) }}
		if got := config.Validate(); (got != nil) != refused || refused && !strings.Contains(got.Detail, fmt.Sprint("would take ", size, " bytes")) {
			t.Errorf("with a limit of %d: got %+v", limit, got)
		}
	}
}

func jsonSize(text string) int {
	encoded, _ := json.Marshal(text)
	return len(encoded)
}
