package findings

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"terraform-provider-validation/validation/internal/rule"
)

// RuleFormat writes a list of rules. It takes two buffers, for standard output and standard error.
type RuleFormat func(stdout, stderr io.Writer, l *RuleList)

// RuleFormats has each format under its name.
var RuleFormats = map[string]RuleFormat{"text": writeRulesText, "markdown": writeRulesMarkdown, "json": writeRulesJSON}

func writeRulesText(stdout, _ io.Writer, l *RuleList) {
	say(stdout, "%s", l.summary())
	if rules := l.findings[listed]; rules != nil {
		say(stdout, "")
		writeRuleRows(stdout, rules)
	}
	writeRuleProblems(stdout, l)
}

func writeRuleProblems(w io.Writer, l *RuleList) {
	for _, t := range l.problems {
		say(w, "\n%s (%d)\n%s\n", strings.ToUpper(t.heading), len(l.findings[t]), t.advice)
		writeRuleRows(w, l.findings[t])
	}
}

// writeRuleRows gives a summary a line of its own, so that a row fits a terminal.
func writeRuleRows(w io.Writer, rows []ruleFinding) {
	codeWidth := 0
	for _, f := range rows {
		codeWidth = max(codeWidth, min(utf8.RuneCountInString(cell(codeOf(f.Rule))), widestColumn)+2)
	}
	for _, f := range rows {
		say(w, "  %s%-9s%s", pad(cell(codeOf(f.Rule)), codeWidth), f.Severity, Harmless(f.source.String()))
		writeWrapped(w, "      ", cell(f.Summary))
		if f.remark != "" {
			writeWrapped(w, "      ", "Uses "+cell(f.remark))
		}
	}
}

// writeRulesMarkdown has no places, cuts nothing and repeats no row, so that its table changes only with the module's interface.
func writeRulesMarkdown(stdout, stderr io.Writer, l *RuleList) {
	whole := func(text string) string { return pipesEscaped.Replace(fenced(Harmless(text))) }
	rows := []string{"| Code | Severity | Summary |", "| --- | --- | --- |"}
	for _, f := range l.findings[listed] {
		rows = append(rows, fmt.Sprintf("| %s | %s | %s |", cmp.Or(whole(f.Code), rule.NoCode), f.Severity, whole(f.Summary)))
	}
	say(stdout, "%s", strings.Join(slices.Compact(rows), "\n"))
	writeRuleProblems(stderr, l)
}

func writeRulesJSON(stdout, _ io.Writer, l *RuleList) {
	for _, t := range slices.Concat([]*Topic{listed}, l.problems) {
		for _, f := range l.findings[t] {
			code := "null"
			if f.Code != "" {
				code = Quote(f.Code)
			}
			say(stdout, `{"finding":%q,"rule":%s,"severity":%q,"summary":%s,"source":%s}`, t.name, code, f.Severity, Quote(f.Summary), Quote(f.source.String()))
		}
	}
}
