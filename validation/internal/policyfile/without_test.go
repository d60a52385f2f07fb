package policyfile

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/policy"

	"golang.org/x/text/encoding/unicode"
)

// withoutFixed takes out the items of the baseline whose rule starts with fixed.
func withoutFixed(t *testing.T, content string) (rest string, stuck int) {
	t.Helper()
	r := newReader()
	if r.parse("a.yaml", []byte(content)); r.faults > 0 {
		t.Fatalf("%v in\n%s", r.Problems, content)
	}
	var unwanted []*policy.Item
	for _, item := range r.items {
		if item.Kind == policy.PolicyBaseline && strings.HasPrefix(item.Pattern.Text, "fixed") {
			unwanted = append(unwanted, item)
		}
	}
	got, left := Without("a.yaml", []byte(content), unwanted)
	return string(got), len(left)
}

// spelt writes out the items FIXED and KEPT, and the keys that every item needs.
var spelt = strings.NewReplacer(
	"FIXED", `{rule: fixed@é, stack: s, reason: "a } # b", expires: 2040-01-01}`, "KEPT", "{rule: a, stack: s, expires: 2040-01-01, reason: Bob's}",
	"KEYS", "stack: s, expires: 2040-01-01",
).Replace

func TestWithoutKeepsEveryOtherByte(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		before, after string
		stuck         int
	}{
		"the last item leaves an empty list":  {"baseline:  # Old\n- FIXED\n\n# End\n", "baseline: []  # Old\n\n# End\n", 0},
		"with no last line break":             {"baseline:\n- FIXED\n- KEPT\n- FIXED", "baseline:\n- KEPT\n", 0},
		"none is added":                       {"baseline:\n- FIXED\n- KEPT", "baseline:\n- KEPT", 0},
		"the marks of a document stay":        {"---\n'baseline':\n- FIXED\n...\n", "---\n'baseline': []\n...\n", 0},
		"a list in brackets":                  {"baseline: [FIXED, KEPT, FIXED,KEPT , FIXED] # End", "baseline: [KEPT, KEPT ] # End", 0},
		"over several lines":                  {"baseline: [\n  FIXED, # Mine\n  # Yours\n  KEPT,\n  FIXED\n]\n", "baseline: [\n  # Yours\n  KEPT,\n]\n", 0},
		"which is emptied":                    {"baseline: [\n  FIXED,\n  FIXED,\n]\nenforce: [a]", "baseline: []\nenforce: [a]", 0},
		"an anchored last value with a brace": {"baseline: [{rule: fixed, KEYS, reason: &r \"a } b\"}, FIXED, KEPT]", "baseline: [KEPT]", 0},
		"a last value with a # in it":         {"baseline: [{rule: fixed, KEYS, reason: a#b}, FIXED, KEPT]", "baseline: [KEPT]", 0},
		"a merge that comes last":             {"baseline: [{rule: fixed, <<: {KEYS, reason: A}}, KEPT]", "baseline: [KEPT]", 0},
		"an item that is an alias":            {"baseline: [&a FIXED, *a, KEPT]", "baseline: [KEPT]", 0},
		"an emoji in escapes moves nothing":   {`baseline: [{rule: a, KEYS, reason: "\ud83d\ude00"}, FIXED, KEPT]`, `baseline: [{rule: a, KEYS, reason: "\ud83d\ude00"}, KEPT]`, 0},
		"a file in braces":                    {"{enforce: [a], baseline: [FIXED]}", "{enforce: [a], baseline: []}", 0},
		"an anchor goes with its last use":    {"baseline:\n- &a FIXED\n- KEPT\n- {<<: *a, rule: fixed2}\n- *a\n", "baseline:\n- KEPT\n", 0},
		"one that a waiver uses stays":        {"baseline:\n- &a FIXED\n- FIXED\nwaivers: [*a]", "baseline:\n- &a FIXED\nwaivers: [*a]", 1},
		"so does one that a stuck item uses": {
			"baseline:\n- &a FIXED\n- &b {<<: *a}\n- {<<: *b, rule: a}", "baseline:\n- &a FIXED\n- &b {<<: *a}\n- {<<: *b, rule: a}", 2,
		},
		"a list that is used twice stays": {"baseline: &a\n- FIXED\n- KEPT\nwaivers: *a", "baseline: &a\n- FIXED\n- KEPT\nwaivers: *a", 1},
		"under either key":                {"waivers: &a\n- FIXED\nbaseline: *a", "waivers: &a\n- FIXED\nbaseline: *a", 1},
		"a cut that would change a neighbour is not made": {
			"baseline:\n- {rule: a, KEYS, reason: A}\n- rule: a\n  stack: s\n  expires: 2040-01-01\n  reason: |\n    A\n- FIXED\n    # B\n",
			"baseline:\n- {rule: a, KEYS, reason: A}\n- rule: a\n  stack: s\n  expires: 2040-01-01\n  reason: |\n    A\n- FIXED\n    # B\n", 1,
		},
	} {
		if got, stuck := withoutFixed(t, spelt(c.before)); got != spelt(c.after) || stuck != c.stuck {
			t.Errorf("%s: %d are stuck in\n%s", name, stuck, got)
		}
	}
}

func TestWithoutCutsJustTheItemsHoweverAFileIsWrittenAndSaved(t *testing.T) {
	t.Parallel()
	styles := []string{
		"- {rule: RULE, stack: s, reason: Old, expires: 2040-01-01}\n",
		"-   {rule: 'RULE@日本', stack: s,\n     reason: Old, expires: 2040-01-01\n  }  # Mine\n",
		"- rule: RULE\n  # Mine\n\n  stack:\n  - s\n  reason: \"a\n    - b\"\n  expires: 2040-01-01 # Mine\n",
		"-\n  rule: RULE\n  stack: s\n  expires: 2040-01-01\n  reason: >\n    - a\n\n    # b\n",
	}
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		}
	}
	savers := []func(string) string{
		strings.Clone, strings.NewReplacer("\n", "\r\n").Replace, strings.NewReplacer("\n", "\r").Replace,
		func(text string) string { return "\ufeff" + text }, utf16(unicode.LittleEndian), utf16(unicode.BigEndian),
	}
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 0))
		pick := func(from ...string) string { return from[r.IntN(len(from))] }
		var before, after string
		indent, empty := pick("", "  "), " []"
		for i := range 1 + r.IntN(4) {
			rule := fmt.Sprint(pick("fixed", "a"), i)
			item := indent + strings.ReplaceAll(strings.TrimSuffix(pick(styles...), "\n"), "\n", "\n"+indent) + "\n"
			item, gap := strings.Replace(item, "RULE", rule, 1), pick("", "", "\n", indent+"# - Yours\n", "#\n\n")
			if before += item + gap; rule[0] == 'a' {
				after, empty = after+item, ""
			}
			after += gap
		}
		head, tail := pick("", "# Top\n", "enforce:\n- a\n")+"baseline:", pick("", "contact: Us\n", spelt("waivers:\n- FIXED"))
		save := savers[r.IntN(len(savers))]
		got, stuck := withoutFixed(t, save(head+"\n"+before+tail))
		if want := save(head + empty + "\n" + after + tail); got != want || stuck > 0 {
			t.Fatalf("seed %d: %d are stuck, and\n%s\nbecame\n%q\nand not\n%q", seed, stuck, before, got, want)
		}
	}
}
