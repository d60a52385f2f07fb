package validation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// render turns rules into diagnostics, in order. Warnings that share a headline
// become one, because the CLI would show only the first of them.
func render(rules []rule) diag.Diagnostics {
	type message struct {
		first      *rule
		headline   string
		paragraphs []string
	}
	var messages []*message
	warnings := map[string]*message{}
	for i := range rules {
		r := &rules[i]
		title := r.headline()
		m, merge := warnings[title]
		if !merge || r.severity == diag.Error {
			m = &message{first: r, headline: title}
			messages = append(messages, m)
		}
		if r.severity == diag.Warning {
			warnings[title] = m
		}
		m.paragraphs = append(m.paragraphs, printable(r.details))
	}

	diags := make(diag.Diagnostics, len(messages))
	for i, m := range messages {
		diags[i] = diag.Diagnostic{
			Severity:      m.first.severity,
			Summary:       m.headline,
			Detail:        joinParagraphs(append(m.paragraphs, m.first.note)...),
			AttributePath: m.first.path,
		}
	}
	return diags
}

// headline is never blank, which the CLI would report as a bug in the provider.
// It ends in the code, because -compact-warnings shows nothing else.
func (r *rule) headline() string {
	fallback := "Validation failed"
	if r.severity == diag.Warning {
		fallback = "Validation warning"
	}
	summary := cmp.Or(printable(r.summary), fallback)
	switch {
	case r.codeUnknown:
		return summary + " " + unknownText
	case r.code != "":
		return summary + " (" + r.code + ")"
	default:
		return summary
	}
}

// printable tidies text, and spells out the characters with which it could
// repaint a terminal or reorder what the reader sees.
func printable(text string) string {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	if !strings.ContainsFunc(text, needsEscape) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if needsEscape(r) {
			escaped.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

func needsEscape(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

func joinParagraphs(paragraphs ...string) string {
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
}
