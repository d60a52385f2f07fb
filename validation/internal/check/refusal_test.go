package check

import (
	"encoding/json"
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
		"a wildcard is no code":         {[]Rule{firing("a", "", "vpc.*")}, `"error[0].code" is "vpc.*"`},
		"a quoted code is shielded too": {[]Rule{firing("a", "", "[red]")}, "is \"[\u2060red]\""},
		"a code cannot end a line":      {[]Rule{firing("a", "", "vpc\n")}, `is "vpc\n"`},
		"a bad code is not repeated":    {[]Rule{firing("a", "", "\x1b"+full[1:])}, `is "\x1bzzz`},
	} {
		got := ""
		if refusal := listOf(Error, c.rules...).Validate(); refusal != nil {
			got = refusal.Detail
		}
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) || len(got) > 300 {
			t.Errorf("%s: got %.400q, want %q", name, got, c.want)
		}
	}
}

func TestAStateThatCouldNotBeReadBackIsRefused(t *testing.T) {
	mebibyteOf := func(character string) Rule { return passing(strings.Repeat(character, 1<<20)) }
	for name, c := range map[string]struct {
		rule    Rule
		count   int
		refused bool
	}{
		"42 MiB of < fit":                     {mebibyteOf("<"), 42, false},
		"43 do not":                           {mebibyteOf("<"), 43, true},
		"nor does a control character":        {mebibyteOf("\x01"), 43, true},
		"quotes only double":                  {mebibyteOf(`"`), 64, false},
		"the codes of true rules count again": {firing("", "", strings.Repeat("c", 1<<20)), 52, true},
	} {
		config := listOf(Error, slices.Repeat([]Rule{c.rule}, c.count)...)
		config.SizeInState = jsonSize
		if got := config.Validate(); (got != nil) != c.refused || c.refused && !strings.Contains(got.Detail, "reads back at most 256 MiB") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func jsonSize(text string) int {
	encoded, _ := json.Marshal(text)
	return len(encoded)
}
