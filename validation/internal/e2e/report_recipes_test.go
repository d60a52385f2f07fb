package e2e

import (
	"bytes"
	"encoding/json"
	"html"
	"net/url"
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
	r := w.follow("report-recipes", heading).succeeds()
	var got []string
	for line := range strings.Lines(r.output) {
		got = append(got, regexp.MustCompile(`"(directory|expires)":"[^"]+"`).ReplaceAllString(strings.TrimSpace(line), "$1"))
	}
	r.require(slices.Equal(got, want), "want the lines %q", want)
}

func TestAnAuditFindsWhatIsStaleAcrossStacks(t *testing.T) {
	scenario(t, func(w *workspace) {
		policy := `ignore_warnings = ["legacy.*", "!legacy.gone"]` + "\n" + endingIn(40, waiver("*@www", `"2000-01-01"`)+waiver("svc.spot", `"2000-01-01"`)) +
			endingIn(20, waiver("*@logs", `"2000-01-01"`)) + waiver("gone", `"2020-01-01"`) + waiver("late", "null")
		w = w.with(`VALIDATION_ENFORCE=securty.*, security.tls`)
		w.setPolicy(policy)
		w.init(strings.ReplaceAll(buckets, "MODE", "resource"))
		w.write("report.jsonl", "an earlier audit")
		w.follow("report-recipes", "Report recipes").succeeds()

		other := newWorkspace(w.t, w.cli).with(append(w.env, "VALIDATION_REPORT_ALL=true", "VALIDATION_REPORT="+w.dir+"/report.jsonl")...)
		other.setPolicy(policy)
		other.init(serviceResources + `
			resource "validation_error" "late" {
			  condition = timestamp() == ""
			  summary   = "Late"
			  code      = "late"
			}`)
		other.plan("fire=Name").succeeds()

		w.reads("Patterns that matched nothing",
			`{"pattern":"!legacy.gone","setting":"ignore_warnings"}`, `{"pattern":"gone","setting":"waiver"}`, `{"pattern":"securty.*","setting":"VALIDATION_ENFORCE"}`)
		w.reads("Waivers whose rules all pass", `{"pattern":"*@logs"}`, `{"pattern":"svc.spot"}`)
		w.reads("Waivers that have ended or end within 30 days",
			`{expires,"pattern":"gone","reason":"The [red] site"}`, `{expires,"pattern":"*@logs","reason":"The [red] site"}`)
		w.reads("Rules that were left unknown", `{"code":"late",directory,"summary":"Late"}`)
		w.follow("report-recipes", "Count outcomes by code").succeeds().prints("bucket.public@www\twarning", "legacy.name\tignored").omits("-\t")
	})
}

func TestTextStaysTextInAPullRequest(t *testing.T) {
	const text = "a | b \\| 100% %0A &amp; <b>*x*</b> `y` [z](w) www.example.com é日本\r\n::error::no, more\n# end"
	scenario(t, func(w *workspace) {
		literal, err := json.Marshal(text)
		must(w.t, err)
		w.setPolicy(strings.Replace(waiver("waived", "null"), `"The [red] site"`, string(literal), 1))
		w.init(`
			locals { text = ` + string(literal) + ` }
			resource "validation_errors" "x" {
			  error {
			    condition = true
			    summary   = local.text
			    details   = local.text
			    code      = "waived@${local.text}"
			  }
			  error {
			    condition = true
			    summary   = "Plain"
			  }
			  error {
			    condition = false
			    summary   = "Passed"
			  }
			}`)
		w.follow("report-recipes", "Report recipes").prints("Error: Plain")

		w.with("GITHUB_STEP_SUMMARY=summary.md").follow("report-recipes", "A table for the job summary").succeeds()
		var page bytes.Buffer
		markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(renderer.WithUnsafe()))
		must(w.t, markdown.Convert([]byte(readFile(w.t, w.dir, "summary.md")), &page))
		var cells []string
		for _, cell := range regexp.MustCompile(`<td>((?:[^<]|<br>)*)</td>`).FindAllStringSubmatch(page.String(), -1) {
			cells = append(cells, html.UnescapeString(strings.ReplaceAll(cell[1], "<br>", "\n")))
		}
		shown := strings.ReplaceAll(text, "\r", "")
		if !slices.Equal(cells, []string{"error", "", "Plain", "", "", "warning", "waived@" + shown, shown, shown, shown}) {
			w.t.Fatalf("the table reads %q in\n%s", cells, &page)
		}

		r := w.follow("report-recipes", "Annotations on GitHub").succeeds()
		var parts []string
		for _, match := range regexp.MustCompile(`(?m)^::(\w+) title=([^:,\r\n]*)::([^\r\n]*)$`).FindAllStringSubmatch(r.output, -1) {
			for _, part := range match[1:] {
				part, err = url.PathUnescape(part)
				must(w.t, err)
				parts = append(parts, part)
			}
		}
		r.require(strings.Count(r.output, "\n") == 2 && slices.Equal(parts, []string{"error", "validation", "Plain", "warning", "waived@" + text, text + "\n" + text}),
			"the annotations read %q", parts)
	})
}

func TestTheRecipeListsTheFailingInstances(t *testing.T) {
	scenario(t, func(w *workspace) {
		w.needs(w.hasJSONOutput(), "-json")
		w.openExample("root-policy")
		const failure = "module.NAME.validation_rules.inputs: The service is open to the internet (security.public@NAME)\n"
		r := w.with("TF_VAR_public=true").follow("report-recipes", "List the failing instances")
		want := []string{strings.ReplaceAll(failure, "NAME", "batch"), strings.ReplaceAll(failure, "NAME", "web")}
		r.require(slices.Equal(slices.Sorted(strings.Lines(r.output)), want), "want both callers")
	})
}
