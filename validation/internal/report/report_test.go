package report

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"

	"github.com/go-json-experiment/json"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open starts a report in a file that already holds this text.
func open(t *testing.T, text string) *Report {
	r := &Report{Path: filepath.Join(t.TempDir(), "report.jsonl"), Now: func() time.Time {
		return time.Date(2027, 3, 5, 0, 30, 0, 0, time.FixedZone("CET", 3600))
	}}
	must(t, os.WriteFile(r.Path, []byte(text), 0o600))
	must(t, r.Open())
	return r
}

func (r *Report) addRule(summary string, stack policy.Stack) error {
	fired := rule.Rule{Condition: rule.Of(true), Summary: rule.Of(summary), Severity: rule.Error}
	verdicts, _ := stack.Judge(rule.Validator{Rules: []rule.Rule{fired}}, policy.ResourcePlan)
	return r.AddRules("validation_error", rule.Data, verdicts, &stack)
}

// read returns the lines that follow the given start of the file.
func read(t *testing.T, r *Report, start string) (lines []Line) {
	content, err := os.ReadFile(r.Path)
	must(t, err)
	for text := range strings.Lines(strings.TrimPrefix(string(content), start)) {
		var line Line
		must(t, json.Unmarshal([]byte(text), &line))
		lines = append(lines, line)
	}
	return lines
}

func TestEveryTimeIsInUTC(t *testing.T) {
	t.Parallel()
	r := open(t, "")
	waiver, _, _ := policy.ParseWaiver(policy.WaiverBlock{Rule: rule.Of("summary:S"), Reason: rule.Of("Why"), Expires: rule.Of("2028-01-01T00:00:00+02:00")})
	stack := policy.Stack{Waivers: []*policy.Item{&waiver}}
	must(t, r.AddPatterns(&stack))
	must(t, r.addRule("S", stack))
	lines := read(t, r, "")
	for _, line := range []Line{lines[0], lines[1]} {
		if line.Time.Format(time.RFC3339) != "2027-03-04T23:30:00Z" || line.Expires.Format(time.RFC3339) != "2027-12-31T22:00:00Z" {
			t.Errorf("a %s line has %s and %s", line.Type, line.Time, *line.Expires)
		}
	}
}

func TestARuleLineQuotesAtMost8KiBOfAReasonOrAPattern(t *testing.T) {
	t.Parallel()
	r, long := open(t, ""), strings.Repeat("z", 1<<20)
	r.Full = true
	waiver, _, _ := policy.ParseWaiver(policy.WaiverBlock{Rule: rule.Of("summary:" + long), Reason: rule.Of(long)})
	must(t, r.addRule(long, policy.Stack{Waivers: []*policy.Item{&waiver}}))
	line := read(t, r, "")[0]
	for _, text := range []string{*line.Reason, line.Matches[0].Pattern} {
		if len(text) > 8<<10 || !strings.HasSuffix(text, "(cut at 8 KiB)") {
			t.Errorf("got %d bytes", len(text))
		}
	}
}

func TestALineThatWasCutOffStandsAlone(t *testing.T) {
	t.Parallel()
	const cutOff = `{"time":"20`
	r := open(t, cutOff)
	must(t, r.addRule("First", policy.Stack{}))
	must(t, r.addRule("Second", policy.Stack{}))
	if lines := read(t, r, cutOff+"\n"); len(lines) != 2 {
		t.Fatalf("got %+v", lines)
	}
}

func TestLongLinesFromParallelValidatorsDoNotMix(t *testing.T) {
	t.Parallel()
	r := open(t, "")
	var checks sync.WaitGroup
	for letter := range 20 {
		checks.Go(func() {
			if err := r.addRule(strings.Repeat(string(rune('a'+letter)), 200_000), policy.Stack{}); err != nil {
				t.Error(err)
			}
		})
	}
	checks.Wait()
	lines := read(t, r, "")
	for _, line := range lines {
		if summary := *line.Summary; summary != strings.Repeat(summary[:1], 200_000) {
			t.Fatal("a line holds another's text")
		}
	}
	if len(lines) != 20 {
		t.Fatalf("got %d lines", len(lines))
	}
}

func TestARunGetsItsInstantInEachLineAndALastLineForEachStack(t *testing.T) {
	t.Parallel()
	const began = `"run":"2027-03-04T23:00:00.000000000Z"`
	line := func(stack, directory, rest string) string {
		return `{"time":"2027-03-04T23:30:00Z","directory":"` + directory + `","stack":` + stack + "," + rest + "}\n"
	}
	const rule, stamped = `"type":"x","later":[1]`, `"type":"x",` + began + `,"later":[1]`
	const success, failure = `"type":"run",` + began + `,"succeeded":true`, `"type":"run",` + began + `,"succeeded":false`
	for name, c := range map[string]struct{ lines, want string }{
		"with no line, the stack that it was given": {"", line(`"given"`, "/here", success)},
		"so too if the lines name none":             {line("null", "/a", rule), line("null", "/a", stamped) + line(`"given"`, "/a", success)},
		"else each stack that they name, once": {
			line(`"a"`, "/a", rule) + line(`"b"`, "/b", rule) + line(`"a"`, "/a", rule),
			line(`"a"`, "/a", stamped) + line(`"b"`, "/b", stamped) + line(`"a"`, "/a", stamped) + line(`"a"`, "/a", success) + line(`"b"`, "/b", success),
		},
		"a line that was cut off makes it a failure": {line(`"a"`, "/a", rule) + `{"time":"20`, line(`"a"`, "/a", stamped) + line(`"a"`, "/a", failure)},
	} {
		r := open(t, "")
		err := r.EndRun(Run{r.Now().Add(-30 * time.Minute), "given", "/here", true}, []byte(c.lines))
		got, _ := os.ReadFile(r.Path)
		if string(got) != c.want || (err != nil) != strings.Contains(c.want, failure) {
			t.Errorf("%s: got %v and\n%s", name, err, got)
		}
	}
}

func TestALineIsReadUpToTheLimit(t *testing.T) {
	t.Parallel()
	start := `{"type":"pattern","setting":"waiver","pattern":"a"}`
	for size, want := range map[int]string{maxLine - 1: "<nil>", maxLine: "r:2: the line is over the limit of 64 MiB"} {
		lines := 0
		err := Read("r", strings.NewReader(start+"\n"+start+strings.Repeat(" ", size-len(start))+"\n"), func(int, Line) { lines++ })
		if fmt.Sprint(err) != want || err == nil && lines != 2 {
			t.Errorf("%d bytes gave %d lines and %v", size, lines, err)
		}
	}
}

func TestARunStartsWithALineOfItsOwn(t *testing.T) {
	t.Parallel()
	r := open(t, "")
	must(t, r.StartRun(Run{Began: r.Now(), Stack: "shop", Directory: "/here"}))
	const want = `{"time":"2027-03-04T23:30:00Z","directory":"/here","stack":"shop","type":"start","run":"2027-03-04T23:30:00.000000000Z"}` + "\n"
	if got, _ := os.ReadFile(r.Path); string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestARunKeepsNoTextThatItsPlanDidNotPrintWhicheverProviderWroteIt(t *testing.T) {
	t.Parallel()
	const matches = `"matches":[{"setting":"waiver","pattern":"a"},{"setting":"waiver","pattern":"summary:S*"}]`
	withheld := rule.Rule{SummaryMatches: []string{"summary:S*"}}
	for name, c := range map[string]struct {
		fields string
		want   rule.Rule
	}{
		"a rule that fired keeps its summary":        {`"summary":"Shown","outcome":"ignored"`, rule.Rule{Summary: rule.Of("Shown")}},
		"a false one does not":                       {`"summary":"Secret","outcome":"passed"`, withheld},
		"nor does an unknown one":                    {`"summary":"Secret","outcome":"unknown"`, withheld},
		"a summary that was unknown stays unknown":   {`"summary":null,"outcome":"unknown"`, rule.Rule{Summary: rule.Late[string]()}},
		"one that the provider withheld is withheld": {`"summary":null,"summary_unknown":false,"outcome":"unknown"`, withheld},
	} {
		r := open(t, "")
		must(t, r.EndRun(Run{}, []byte(`{"type":"validation_error","severity":"error","details":"Secret",`+c.fields+","+matches+"}")))
		content, _ := os.ReadFile(r.Path)
		got := read(t, r, "")[0].AsRule()
		if strings.Contains(string(content), "Secret") || got.Summary != c.want.Summary || !slices.Equal(got.SummaryMatches, c.want.SummaryMatches) {
			t.Errorf("%s: got %+v from %s", name, got, content)
		}
	}
}

func TestASwitchThatIsOnMatchesEveryRuleAndHasNoLineOfItsOwn(t *testing.T) {
	t.Parallel()
	r, stack := open(t, ""), policy.Stack{}
	r.Full = true
	stack.Settings[policy.ErrorsAsWarnings] = policy.Switch{Name: "errors_as_warnings", On: rule.Of(true)}
	stack.Settings[policy.WarningsAsErrors] = policy.Switch{Name: "warnings_as_errors", On: rule.Of(false)}
	must(t, r.AddPatterns(&stack))
	must(t, r.addRule("S", stack))
	lines := read(t, r, "")
	if len(lines) != 1 || !slices.Equal(lines[0].Matches, []policy.Match{{Setting: "errors_as_warnings", Pattern: "*"}}) {
		t.Errorf("got %+v", lines)
	}
}
