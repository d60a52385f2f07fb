package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"
)

// reads runs a recipe over the report, and asserts its lines.
func (w *workspace) reads(heading string, want ...string) {
	w.t.Helper()
	r := w.follow("report", heading).succeeds()
	var got []string
	for line := range strings.Lines(r.output) {
		got = append(got, regexp.MustCompile(`"expires":"[^"]+"`).ReplaceAllString(strings.TrimSpace(line), "expires"))
	}
	r.require(slices.Equal(got, want), "want the lines %q", want)
}

func TestAnAuditFindsWhatIsStaleInEachStack(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w = w.underPolicy(endingIn(20, `{enforce: [securty.*], waivers: [{rule: "*@logs", stack: "*", reason: Logs, expires: 2000-01-01}]}`))
		w.setPolicy(`ignore_warnings = ["security.*", "!security.gone"]` + "\n" + endingIn(40, waiver("*@www", `"2000-01-01"`)) + waiver("late", "null"))
		w.init(publicBuckets + `
			resource "validation_error" "late" {
			  condition = timestamp() == ""
			  summary   = "Late"
			  code      = "late"
			}`)
		w.write("report.jsonl", "an earlier audit")
		w.follow("report", "Audit a fleet").succeeds()
		w.setPolicy(`waive_errors = ["late"]` + "\n" + `ignore_warnings = ["svc.*"]` + "\n" + waiver("*@www", `"2020-01-01"`))
		w.module(".", publicBuckets)
		w.with("VALIDATION_STACK=blog", "VALIDATION_REPORT_ALL=true", "VALIDATION_REPORT=report.jsonl").plan("public=logs").succeeds()

		w.reads("Patterns that matched nothing",
			`{"pattern":"!security.gone","setting":"ignore_warnings"}`, `{"pattern":"svc.*","setting":"ignore_warnings"}`,
			`{"pattern":"securty.*","setting":"policy_enforce"}`, `{"pattern":"late","setting":"waive_errors"}`)
		w.reads("Exceptions that a stack no longer needs",
			`{"pattern":"svc.*","setting":"ignore_warnings","stack":"blog"}`, `{"pattern":"late","setting":"waive_errors","stack":"blog"}`,
			`{"pattern":"*@www","setting":"waiver","stack":"blog"}`, `{"pattern":"*@logs","setting":"policy_waiver","stack":"shop/prod"}`)
		w.reads("Waivers that have ended or end within 30 days", `{expires,"pattern":"*@www","reason":"The [red] site","stack":"blog"}`,
			`{expires,"pattern":"*@logs","reason":"Logs","stack":"blog"}`, `{expires,"pattern":"*@logs","reason":"Logs","stack":"shop/prod"}`)
		w.reads("Rules that were left unknown", `{"code":"late","stack":"shop/prod","summary":"Late"}`)
	})
}

func TestEveryRecipeFailsOnAReportThatIsMissingOrDamaged(t *testing.T) {
	w := newWorkspace(t, ends[0]).with("GITHUB_STEP_SUMMARY=summary.md")
	recipes := slices.DeleteFunc(slices.Concat(guide(t, "report").blocks("shell"), guide(t, "fleet").blocks("shell")), func(block string) bool {
		return !strings.HasPrefix(block, "jq ")
	})
	if len(recipes) < 6 {
		t.Fatalf("found only %q", recipes)
	}
	for _, recipe := range recipes {
		w.write("report.jsonl", `{"type":"pattern","setting":"waiver","pattern":"a"}`+"\n"+`{"time":"20`)
		damaged := w.shell(recipe)
		must(t, os.Remove(filepath.Join(w.dir, "report.jsonl")))
		for _, r := range []result{damaged, w.shell(recipe)} {
			r.require(r.process.ExitCode() != 0, "want a failure")
		}
	}
}

func TestTextStaysTextInAJobSummary(t *testing.T) {
	const written = "a | b \\| &amp; </td><b>*x*</b> `y` [z](w) www.example.com é日本\r\n\r\r::error::no\n\n# end"
	w := newWorkspace(t, ends[0]).with("GITHUB_STEP_SUMMARY=summary.md")
	literal, err := json.Marshal(written)
	must(t, err)
	report := fmt.Sprintf(`{"outcome":"error","stack":%s,"code":null,"summary":%[1]s,"details":%[1]s}`, literal) +
		`{"outcome":"passed"} {"outcome":"warning","quiet":true} {"type":"pattern"}`
	quotes := strings.Repeat(`\"`, 2000)
	w.write("report.jsonl", report+numbered(`{"outcome":"warning","stack":"N`+quotes+`","code":"`+quotes+`","summary":"`+quotes+`","details":"`+quotes+`"}`, 200))
	w.follow("report", "A table for a job summary").succeeds()

	summary := readFile(t, w.dir, "summary.md")
	var page bytes.Buffer
	must(t, goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(renderer.WithUnsafe())).Convert([]byte(summary), &page))
	var cells []string
	for _, cell := range regexp.MustCompile(`<td>((?:[^<]|<br>)*)</td>`).FindAllStringSubmatch(page.String(), -1) {
		cells = append(cells, html.UnescapeString(strings.ReplaceAll(cell[1], "<br>", "\n")))
	}
	shown := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(written)
	if len(cells) != 5*100 || !slices.Equal(cells[:5], []string{"error", shown, "", shown, shown}) || len(summary) > 1<<20 || !strings.Contains(summary, "fired: 201<") {
		t.Fatalf("%d bytes hold %d cells in\n%.2000s", len(summary), len(cells), &page)
	}
}
