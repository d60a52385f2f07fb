package policyfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/policy"

	"golang.org/x/text/encoding/unicode"
)

const clean = `enforce:
  - security.*
  - "!security.tls"
waivers:
  - rule: security.public@Zürich
    stack: shop/prod   # a comment
    reason: The web site, SEC-142
    expires: 2027-03-31
    quiet: true
  - rule: pci.*
    stack: "*"
    reason: 142
    expires: never
`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folderOf writes these files, and returns their folder.
func folderOf(t testing.TB, files map[string]string) string {
	folder := t.TempDir()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	return folder
}

func load(t testing.TB, path string) Loaded {
	loaded, err := Load(path)
	must(t, err)
	return loaded
}

func loadText(t testing.TB, content string) Loaded {
	return load(t, filepath.Join(folderOf(t, map[string]string{"policy.yaml": content}), "policy.yaml"))
}

// problems gives each problem of a level a line.
func problems(loaded Loaded, level Level) string {
	var lines []string
	for _, problem := range loaded.At(level) {
		lines = append(lines, fmt.Sprintf("line %d: %s", problem.Line, strings.Join(strings.Fields(problem.Text), " ")))
	}
	return strings.Join(lines, "\n")
}

// describe returns the faults of a policy, or else its items for one stack.
func describe(loaded Loaded, stack string) string {
	var parts []string
	for _, c := range (&policy.Stack{Policy: loaded.Policy, Name: stack}).Patterns() {
		end := "never"
		if at := c.Item.End; at != policy.Never() {
			end = at.Format(time.RFC3339)
		}
		if c.Item.Kind == policy.PolicyEnforce {
			parts = append(parts, c.Pattern)
		} else {
			parts = append(parts, fmt.Sprintf("%s (%s) %s", c.Pattern, c.Item.Reason, end))
		}
	}
	return problems(loaded, Fault) + strings.Join(parts, "; ")
}

func asUTF16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestAFileIsReadAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	const want = "security.*; !security.tls; security.public@Zürich (The web site, SEC-142) 2027-03-31T00:00:00Z; pci.* (142) never"
	const json = `{"enforce": ["security.*", "!security.tls"], "waivers": [
	{"rule": "security.public@Z\u00fcrich", "stack": "shop\/prod", "reason": "The web site, SEC-142", "expires": "2027-03-31", "quiet": true},
	{"rule": "pci.*", "stack": "*", "reason": "142", "expires": "never"}]}`
	merging := func(merge string) string {
		return strings.NewReplacer("- rule: security", "- &first\n    rule: security", "- rule: pci.*", "- quiet: false\n    "+merge+"\n    rule: pci.*").
			Replace(clean)
	}
	for name, content := range map[string]string{
		"clean":                          clean,
		"with a byte order mark":         "\ufeff" + clean,
		"with CRLF":                      strings.ReplaceAll(clean, "\n", "\r\n"),
		"as UTF-16":                      asUTF16(unicode.LittleEndian, clean),
		"big-endian too":                 asUTF16(unicode.BigEndian, clean),
		"as JSON":                        json,
		"as JSON with a byte order mark": "\ufeff" + json,
		"with a decomposed accent":       strings.ReplaceAll(clean, "ü", "u\u0308"),
		"between document markers":       "---\n" + clean + "...\n",
		"with a last line of ---":        clean + "---\n",
		"and a comment after that":       clean + "---\n# The end\n",
		"with an anchor and a merge":     merging("<<: *first"),
		"with a list of merges":          merging("<<: [*first, {reason: Other}]"),
		"with a merge of itself":         strings.Replace(clean, "- rule: pci.*", "- &self\n    <<: *self\n    rule: pci.*", 1),
		"with lists of one":              strings.NewReplacer("pci.*", "[pci.*]", `"*"`, `["*"]`, "- security.*", "- rule: security.*").Replace(clean),
	} {
		loaded := loadText(t, content)
		if got := describe(loaded, "shop/prod"); got != want || loaded.Problems != nil {
			t.Errorf("%s: got %s and %v", name, got, loaded.Problems)
		}
	}
	aliased := loadText(t, "enforce: [&a a.*]\nwaivers: [{rule: *a, stack: '*', reason: *a, expires: never}]")
	if got := describe(aliased, ""); got != "a.*; a.* (a.*) never" {
		t.Errorf("an alias gave %s", got)
	}
}

func TestAnEmojiIsReadAsPythonWritesIt(t *testing.T) {
	t.Parallel()
	const json = `{"waivers": [{"rule": "a@\uD83D\uDE80", "stack": "*", "reason": "Go \ud83d\ude80 \\ud83d\\ude80", "expires": "never"}]}`
	for name, loaded := range map[string]Loaded{
		"in a file": loadText(t, json), "in UTF-16": loadText(t, asUTF16(unicode.LittleEndian, json)), "inline": load(t, json),
	} {
		if got := describe(loaded, ""); got != `a@🚀 (Go 🚀 \ud83d\ude80) never` {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAnyListMayBeEmptyOrMissing(t *testing.T) {
	t.Parallel()
	for content, want := range map[string]string{
		"enforce: [a]": "a", "enforce: [a]\nwaivers:\n": "a", "waivers:": "", "enforce: []": "", "waivers: []": "", "baseline: []": "", "baseline:": "",
	} {
		if got := describe(loadText(t, content), ""); got != want {
			t.Errorf("%q gave %q", content, got)
		}
	}
}

func TestAnItemAppliesOnlyToItsStacks(t *testing.T) {
	t.Parallel()
	// Each stack is followed by the lists whose item applies there. The doubt goes against a stack with no name.
	for written, stacks := range map[string]map[string]string{
		`"*"`:                  {"": "ewb", "a/b": "ewb"},
		`["*", a]`:             {"": "ewb"},
		`shop/*`:               {"shop/prod": "ewb", "shop/a/b": "ewb", "shop": "", "myshop/prod": "", "": "e"},
		`shop/prod`:            {"shop/prod": "ewb", "shop/prod2": "", "Shop/prod": "", "*": "", "": "e"},
		`'a\*'`:                {"a*": "ewb", "ab": ""},
		`[a, b, a]`:            {"a": "ewb", "b": "ewb", "c": "", "": "e"},
		`["*", "!lab"]`:        {"shop": "ewb", "lab": "", "": "e"},
		`["! lab/*", "*/dev"]`: {"shop/dev": "ewb", "lab/dev": "", "shop/prod": ""},
	} {
		const terms = "stack: %[1]s, reason: Why, expires: 2040-01-01}]\n"
		loaded := loadText(t, fmt.Sprintf("enforce: [{rule: e, stack: %s}]\nwaivers: [{rule: w, "+terms+"baseline: [{rule: b, "+terms, written))
		for stack, want := range stacks {
			got := strings.NewReplacer(" (Why) 2040-01-01T00:00:00Z", "", "; ", "").Replace(describe(loaded, stack))
			if got != want {
				t.Errorf("%s in %q gave %q, want %q", written, stack, got, want)
			}
		}
	}
}

func TestAnItemKnowsItsLineItsContactAndItsDates(t *testing.T) {
	t.Parallel()
	loaded := loadText(t, `enforce:
  - a
  - rule: [b, c]
    from: 2027-03-01
    contact: "#cost"
baseline:
  - {rule: d, stack: x, reason: Why, expires: 2027-02-01}
contact: "#platform"
`)
	var got []string
	for _, item := range loaded.Policy.Items {
		inForce := func(month time.Month, day int) bool {
			return item.InForce(time.Date(2027, month, day, 0, 0, 0, 0, time.UTC))
		}
		got = append(got, fmt.Sprintln(item.Kind, item.Pattern.Text, item.Source.Line, item.Contact, inForce(1, 31), inForce(2, 28), inForce(3, 1)))
	}
	const want = `policy_enforce a 2 #platform true true true
policy_enforce b 3 #cost false false true
policy_enforce c 3 #cost false false true
policy_baseline d 7 #platform true false false
`
	if strings.Join(got, "") != want {
		t.Fatalf("got\n%s%v", got, loaded.Problems)
	}
}

// BenchmarkGrowth reports the time to read 50,000 waivers as a multiple of that for 5,000, in one file and in files of 50.
func BenchmarkGrowth(b *testing.B) {
	for name, perFile := range map[string]int{"file": 50_000, "folder": 50} {
		write := func(waivers int) string {
			content, files := map[int][]byte{}, map[string]string{}
			for i := range waivers {
				content[i/perFile] = fmt.Appendf(content[i/perFile],
					"  - rule: bucket.public@item-%d\n    stack: stack-%d\n    reason: Ticket %[1]d\n    expires: 2040-01-01\n", i, i%100)
			}
			for i, items := range content {
				files[fmt.Sprint(i, ".yaml")] = "waivers:\n" + string(items)
			}
			return folderOf(b, files)
		}
		seconds := func(folder string, times int) float64 {
			start := time.Now()
			for range times {
				if loaded := load(b, folder); loaded.Problems != nil {
					b.Fatal(loaded.Problems)
				}
			}
			return time.Since(start).Seconds() / float64(times)
		}
		smallPolicy, largePolicy := write(5_000), write(50_000)
		b.Run(name, func(b *testing.B) {
			var small, large float64
			for b.Loop() {
				small, large = small+seconds(smallPolicy, 10), large+seconds(largePolicy, 1)
			}
			b.ReportMetric(small/float64(b.N)*1e9, "ns/op")
			b.ReportMetric(large/small, "50000/5000")
		})
	}
}

func TestAPairOfSurrogatesIsAnEscapeOnlyInDoubleQuotes(t *testing.T) {
	t.Parallel()
	const pair = `\uD83d\ude00`
	for written, want := range map[string]string{`"` + pair + `"`: "😀", "'" + pair + "'": pair, pair: pair, "|-\n    " + pair: pair} {
		got := describe(loadText(t, "waivers:\n- rule: \"a@"+pair+"\"\n  stack: '*'\n  expires: never\n  reason: "+written), "")
		if got != "a@😀 ("+want+") never" {
			t.Errorf("%s gave %s", written, got)
		}
	}
}
