package e2e

import (
	"encoding/json"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// command runs one of the binary's commands.
func (w *workspace) command(args ...string) result {
	w.t.Helper()
	return w.exec(exec.Command(binary("validation"), args...))
}

type finding struct {
	Finding, Stack, Rule, Outcome, Source, Delete string
	FailsFrom                                     string `json:"fails_from"`
}

// line is that of the finding's item.
func (f finding) line(t testing.TB) int {
	line, err := strconv.Atoi(f.Source[strings.LastIndex(f.Source, ":")+1:])
	must(t, err)
	return line
}

// findings runs a command in the format json. The result has only its standard error.
func (w *workspace) findings(command string) ([]finding, result) {
	w.t.Helper()
	r := w.shell("terraform-provider-validation " + command + " --format json >findings")
	return w.findingsIn("findings"), r
}

func (w *workspace) findingsIn(file string) (found []finding) {
	for line := range strings.Lines(readFile(w.t, w.dir, file)) {
		var f finding
		must(w.t, json.Unmarshal([]byte(line), &f))
		found = append(found, f)
	}
	return found
}

// finds asserts a command's findings, each as its kind, stack and rule, in sorted order.
func (w *workspace) finds(command string, want ...string) {
	w.t.Helper()
	found, r := w.findings(command)
	var got []string
	for _, f := range found {
		got = append(got, unwrap(f.Finding+" "+f.Stack+" "+f.Rule))
	}
	slices.Sort(got)
	r.require(r.process.ExitCode() < 2 && slices.Equal(got, want), "got %q, want %q", got, want)
}

// A limit on the size of a file stops a write half way, even for root. It sends a signal, which Go's runtime ignores.
func TestAFileThatPruneCannotWriteLeavesEveryFileWhole(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, ends[len(ends)-1])
	w.init(strings.Replace(publicBuckets, "true", "false", 1))
	const small = "baseline:\n- {rule: security.public@www, stack: shop, reason: Old, expires: 2999-01-01}\n"
	large := small + strings.Repeat("# A long comment\n", 1000)
	w = w.underFolder("policy", small, large)
	w.record("shop").succeeds()
	r := w.shell("ulimit -f 4 && terraform-provider-validation prune report.jsonl").prints("cannot write", "1.yaml: file too large")
	whole := readFile(t, w.dir, "policy/0.yaml") == small && readFile(t, w.dir, "policy/1.yaml") == large
	r.require(r.process.ExitCode() == 2 && whole && len(w.glob("policy/*")) == 2, "want status 2, and the folder as it was")
	w.command("prune", "report.jsonl").succeeds().prints("Deleted 2 items")
}

func TestAnErrorNamesAWaiverWhoseSubjectIsMistyped(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(publicBuckets)
		w.underPolicy("enforce: [security.*]\nwaivers: [{rule: security.public@ww, stack: '*', reason: Why, expires: never}]").plan().
			fails(securityWWW).says(`its code is waived with another subject: "security.public@ww".`, "policy.yaml, line 2")
	})
}

func TestThePageOnReportsShowsRealLines(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, ends[len(ends)-1])
	w.init("data \"validation_warning\" \"x\" {\ncondition = true\nsummary = \"Off\"\ncode = \"ops.logging@www\"\n}")
	w.record("blog/prod").succeeds()
	w.write("policy/ops.yaml", "contact: '#platform'\nenforce: [ops.*]")
	w.command("check", "--policy", "policy", "--format", "json", "report.jsonl").
		isRed().prints(strings.TrimSpace(snippet(t, "reports", "Findings in JSON", "json")))
	varying := regexp.MustCompile(`"(time|directory|run)":"[^"]*"`)
	line := varying.ReplaceAllString(strings.TrimSpace(snippet(t, "reports", "The report", "json")), "")
	if report := readFile(t, w.dir, "report.jsonl"); !strings.Contains(varying.ReplaceAllString(report, ""), line) {
		t.Errorf("the page shows no line of\n%s", report)
	}
}
