package findings

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

type RuleFormat func(stdout, stderr io.Writer, l RuleList)

var RuleFormats = map[string]RuleFormat{"text": writeRulesText, "markdown": writeRulesMarkdown, "json": writeRulesJSON}

func writeRulesText(w, _ io.Writer, l RuleList) {
	say(w, "%s", l.Summary)
	writeRuleRows(w, l.Rows[Listed])
	writeRuleProblems(w, l)
}

func writeRuleProblems(w io.Writer, l RuleList) {
	for _, t := range ruleProblems {
		if rows := l.Rows[t]; rows != nil {
			say(w, "\n%s (%d)\n%s", strings.ToUpper(t.heading), len(rows), t.advice)
			writeRuleRows(w, rows)
		}
	}
}

// writeRuleRows gives a summary a line of its own, so that a row fits a terminal.
func writeRuleRows(w io.Writer, rows []RuleRow) {
	code := func(r RuleRow) string { return cell(cmp.Or(r.Code, rule.NoCode)) }
	codeWidth := 0
	for _, r := range rows {
		codeWidth = max(codeWidth, widthFor(code(r)))
	}
	if rows != nil {
		say(w, "")
	}
	for _, r := range rows {
		start := ""
		if r.Severity != "" {
			start = pad(code(r), codeWidth) + pad(string(r.Severity), 9)
		}
		say(w, "  %s%s", start, Harmless(r.Source))
		writeWrapped(w, "      ", cell(r.Summary))
		writeWrapped(w, "      ", cell(r.Reason))
	}
}

// writeRulesMarkdown has no places, cuts nothing and repeats no row,
// so that its table changes only with the module's interface.
func writeRulesMarkdown(stdout, stderr io.Writer, l RuleList) {
	rows := []string{"| Code | Severity | Summary |", "| --- | --- | --- |"}
	for _, r := range l.Rows[Listed] {
		code := pipesEscaped.Replace(cmp.Or(fenced(Harmless(r.Code)), rule.NoCode))
		rows = append(rows, fmt.Sprintf("| %s | %s | %s |", code, r.Severity, summaryCell(r.Pieces)))
	}
	say(stdout, "%s", strings.Join(slices.Compact(rows), "\n"))
	writeRuleProblems(stderr, l)
}

var markup = text.Lazily("(www)(\\.)|([\\\\`*_~$&<[@]|://)")

func summaryCell(pieces []string) string {
	var written strings.Builder
	for i, piece := range pieces {
		switch {
		case i%2 == 1:
			piece = fenced(Harmless(piece))
		case piece == "" && 0 < i && i < len(pieces)-1:
			piece = text.WordJoiner // The fences of two spans must not touch.
		default:
			piece = markup().ReplaceAllString(text.Escaped(piece), `$1\$2$3`)
		}
		written.WriteString(piece)
	}
	return pipesEscaped.Replace(written.String())
}

func writeRulesJSON(stdout, _ io.Writer, l RuleList) {
	orNull := func(value string) string {
		if value == "" {
			return "null"
		}
		return text.JSON(value)
	}
	for _, t := range append([]*Topic{Listed}, ruleProblems...) {
		for _, r := range l.Rows[t] {
			summary := "null"
			if r.Severity != "" {
				summary = text.JSON(r.Summary)
			}
			say(stdout, `{"finding":%q,"rule":%s,"severity":%s,"summary":%s,"source":%s,"reason":%s}`,
				t.name, orNull(r.Code), orNull(string(r.Severity)), summary, text.JSON(r.Source), orNull(r.Reason))
		}
	}
}
