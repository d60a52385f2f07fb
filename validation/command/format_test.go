package command

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

const hostile = "::error::a | b \\| c\\ </td><b>*x*</b> `y` ``z`` [l](u) www.example.com @ops #1 &amp; é日本\n::stop::\r\x1b[2J\u009b\u202e##[error] ##vso[task.complete] ##teamcity[buildStop]`"

// hostileFleet has the same text wherever a user can write one.
func hostileFleet(t *testing.T) *sandbox {
	f := newSandbox(t)
	quoted := text.JSON(hostile)
	policy := fmt.Sprintf("contact: %s\nwaivers: [{rule: a, stack: '*', reason: %[1]s, expires: 2027-03-02}]", quoted)
	f.write("::"+strings.ReplaceAll(hostile, "/", "")+".yaml", policy+"\nenforce: [b, "+text.JSON("c@"+hostile)+"]")
	f.write("::x\n::y.txt", "")
	f.plan(in(hostile), ".", "warning a@"+hostile, "error e", "late b")
	f.partial = true
	f.plan(in(strings.Repeat("::x ", 60)+hostile), "", "warning b@"+hostile, "error e")
	return f
}

func TestNoTextActsOnATerminalOrARunner(t *testing.T) {
	t.Parallel()
	f := hostileFleet(t)
	acts := func(r rune) bool { return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }
	outputs := []output{f.run(adoptUntil + "2027-06-01 --policy . report.jsonl"), f.run("audit", hostile), f.run(hostile)}
	for name := range findings.Formats {
		outputs = append(outputs, f.run("audit --policy . report.jsonl --format "+name).exits(0), f.run("check --policy . report.jsonl --format "+name).exits(1))
	}
	for _, o := range outputs {
		all := o.stdout + o.stderr
		o.require(strings.Contains(all, "error::a"), "want the text")
		o.require(!strings.ContainsFunc(all, acts), "want no control character")
		o.require(!regexp.MustCompile(`(?m)^\s*::|##\w*\[`).MatchString(all), "want no command")
	}
}

func TestJSONKeepsTextWhole(t *testing.T) {
	t.Parallel()
	o := hostileFleet(t).run("audit --policy . --format json report.jsonl")
	for line := range strings.Lines(o.stdout) {
		var f struct{ Finding, Stack, Rule, Reason, Contact string }
		if json.Unmarshal([]byte(line), &f) == nil && f.Finding == "fired" && f.Rule == "a@"+hostile {
			o.require(f.Stack == hostile && f.Reason == hostile && f.Contact == hostile, "got %+v", f)
			return
		}
	}
	o.require(false, "want the rule")
}

func render(t *testing.T, markdown string) string {
	var page bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestMarkdownShowsTextOnlyAsCode(t *testing.T) {
	t.Parallel()
	o := hostileFleet(t).run("audit --policy . --format markdown report.jsonl")
	page, code := render(t, o.stdout), regexp.MustCompile(`<code>([^<]*)</code>`)
	whole := 0
	for _, span := range code.FindAllStringSubmatch(page, -1) {
		if strings.ReplaceAll(html.UnescapeString(span[1]), "\u2060", "") == findings.Harmless(hostile) {
			whole++
		}
	}
	o.require(whole >= 6, "got the text %d times in\n%s", whole, page)
	outside := code.ReplaceAllString(page, "")
	o.require(!regexp.MustCompile("@|example|error|`|<a|<b>|<em|raw HTML").MatchString(outside), "got markup in\n%s", outside)
}

func TestMarkdownStaysUnder60000BytesAndCountsWhatItLeavesOut(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.partial = true
	long := strings.Repeat("\x01|", 500)
	for i := range 400 {
		f.plan(waiving(in(fmt.Sprint(i, long)), "a", "2027-03-02"), "", "warning a@"+long, "warning b")
	}
	o := f.run("audit --format markdown report.jsonl").prints("### Ending within 30 days (400)", "### Fired (800)", "and 395 others")
	o.require(len(o.stdout) < 60_000, "got %d bytes", len(o.stdout))
	rows := strings.Count(render(t, o.stdout), "<tr>") - 2
	o.require(rows > 4, "got %d rows", rows)
	for _, match := range regexp.MustCompile(`lack of room: (\d+) rows`).FindAllStringSubmatch(o.stdout, -1) {
		var left int
		f.must(json.Unmarshal([]byte(match[1]), &left))
		rows += left
	}
	o.require(rows == 1200, "%d rows are shown or counted", rows)
}

func TestTextIsAlignedAndFits100Columns(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("policy/a.yaml", "contact: Us\nenforce: [a]\nwaivers: [{rule: a@x, stack: '*', expires: 2040-01-01, reason: "+strings.Repeat("Why ", 30)+"}]")
	f.plan(in("shop"), "policy", "warning a@Zürich", "warning a@x", "warning b")
	f.plan(in("data-platform/prod"), "policy", "warning a@y")
	o := f.run("audit --policy policy report.jsonl")
	want := `In 2 stacks, 4 rules fired: 2 failed, 1 waived, 1 warned and 0 ignored.

FIRED (4)
These are violations. Only those under Failed stop their stack's plan.

  Failed (contact: Us)
    data-platform/prod  a@y       policy/a.yaml:2
    shop                a@Zürich  policy/a.yaml:2

  Waiver ends 2040-01-01:` + strings.Repeat(" Why", 18) + "\n " + strings.Repeat(" Why", 12) + ` (contact: Us)
    shop                a@x       policy/a.yaml:3

  Warned
    shop                b
`
	o.require(o.stdout == want, "want\n%s", want)
}

func TestTheGravestOutcomeComesFirst(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.plan(setting(in("shop"), policy.IgnoreWarnings, "ignore_warnings", "a"), "", "warning a", "warning b", "error c")
	f.run("audit report.jsonl").prints("Failed shop c Warned shop b Ignored shop a")
}

func TestALongTableLeavesRoomForThoseAfterIt(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	for i := range 400 {
		f.plan(waiving(in(fmt.Sprint(i, strings.Repeat("x", 190))), "a", "2027-03-02"), "", "late a")
	}
	o := f.run("audit --format markdown report.jsonl")
	ending, unknown, _ := strings.Cut(o.stdout, "### Unknown at plan (400)")
	o.require(len(ending) > 20_000 && len(unknown) > 20_000, "the tables have %d and %d bytes", len(ending), len(unknown))
}

func TestMarkdownHasThePolicysFaultsDoubtsAndNotes(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("policy/a.yaml", "enforce: [all]")
	f.write("policy/b.txt", "")
	f.write("report.jsonl", "")
	for _, command := range []string{"check", "audit"} {
		f.run(command+" --policy policy --format markdown report.jsonl").
			prints("- `policy/a.yaml:1: doubt: enforce is a list of patterns", "These reports are empty", "`report.jsonl`")
	}
	f.write("policy/a.yaml", "enforce: [a]\n'@ops | <b>': 1")
	o := f.run("check --policy policy --format markdown").exits(1).prints("The policy has 1 fault", "`policy/b.txt`")
	const want = "<li><code>policy/a.yaml:2: the key &quot;@ops | &lt;b&gt;&quot; is unknown."
	o.require(strings.Contains(render(t, o.stdout), want), "want the fault as code")

	f.write("policy/a.yaml", "baseline:\n"+strings.Repeat("- {rule: a*, stack: a, reason: Old, expires: 2040-01-01}\n", 1000))
	o = f.run("check --policy policy --format markdown").exits(0).prints("in the policy (1000)", "Left out for lack of room")
	o.require(len(o.stdout) < 60_000, "got %d bytes", len(o.stdout))
}

func TestPeopleSee50RowsOfWhatFiredAndJSONHasThemAll(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	for i := range 52 {
		f.plan(in(fmt.Sprint("s", i)), "", "warning a@x")
	}
	for format, rows := range map[string]int{"text": 50, "markdown": 50, "json": 52} {
		o := f.run("audit report.jsonl --format " + format)
		o.require(strings.Count(o.stdout, "a@x") == rows, "want %d rows", rows)
		o.require(contains(o.stdout, "2 rows. To see them all, use") == (rows == 50), "want to be told of the rest")
	}
}

func TestInMarkdownAWideChangeHidesNoOtherAndRowsThatAgreeSaySo(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	for i := range 400 {
		f.plan(in(fmt.Sprint(i, strings.Repeat("x", 190))), "", "false a")
	}
	f.plan(in("shop"), "", "false b")
	o := f.run("check --format markdown report.jsonl --base", "{enforce: []}", "--policy",
		`{waivers: [{rule: a, stack: "*", reason: Wide, expires: 2028-01-01}, {rule: b, stack: shop, reason: Sly, expires: never}]}`)
	o.prints("| `shop` | `b` | Waiver with no end: `Sly`. **The rule may then pass for good.** |", "| `a` | as above |", "lack of room: 300 rows")
	o.require(strings.Count(o.stdout, "Wide") == 2, "want the terms once under weaker, and once under loosened")
}

func TestNoFenceInMarkdownIsLongerThanGitHubReads(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.plan(in(strings.Repeat("`", 90)+"[link](u)"), "", "warning a")
	o := f.run("audit --format markdown report.jsonl").prints("[link](u)")
	o.require(!strings.Contains(o.stdout, strings.Repeat("`", 80)), "want no run of 80 backticks")
}
