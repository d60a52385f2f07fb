package text

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/mitchellh/colorstring"
)

// Printable prepares text so that its reader sees what its author wrote.
func Printable(text string) string {
	return shieldColourWords(escapeActive(dedent(strings.ReplaceAll(text, "\r\n", "\n"))))
}

// OneLine is Printable for text that must not break the line that it stands in.
func OneLine(text string) string {
	return strings.ReplaceAll(Printable(strings.TrimSpace(text)), "\n", `\n`)
}

// Escaped is for a text on one line that no CLI prints, and so that needs no shield.
func Escaped(text string) string { return lineBreakers.Replace(escapeActive(text)) }

var lineBreakers = strings.NewReplacer("\n", `\n`, "\t", `\t`)

// Quoted is for a setting's own text, such as a pattern.
func Quoted(text string) string { return `"` + OneLine(Excerpt(text)) + `"` }

// dedent drops blank lines and trailing white space around the text, and the
// indentation that all its lines share.
func dedent(text string) string {
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	lead := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace))]
	start := strings.LastIndexByte(lead, '\n') + 1
	text, indent := text[start:], lead[start:]

	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			indent = sharedPrefix(indent, line)
		}
	}
	return strings.ReplaceAll(text[len(indent):], "\n"+indent, "\n")
}

func sharedPrefix(a, b string) string {
	for i, r := range a {
		if !strings.HasPrefix(b[i:], string(r)) {
			return a[:i]
		}
	}
	return a
}

// escapeActive spells out what a terminal or a CI runner would act on.
func escapeActive(text string) string {
	return withoutLineCommands(withoutLogCommands(escapeControls(text), `\x5b`))
}

// lineCommand is a command to GitHub's runner if it starts a line, where wrapping can bring any word.
// The name of each command has a letter after f, which no IPv6 address has.
var lineCommand = Lazily(`(^|[\s\p{Z}]):(:+[\w-]*[g-zG-Z])`)

func withoutLineCommands(text string) string {
	if !strings.Contains(text, "::") {
		return text
	}
	return lineCommand().ReplaceAllString(text, `${1}\x3a${2}`)
}

// logCommand starts a command anywhere in a log: ##[ on GitHub, ##vso[ on Azure Pipelines and ##teamcity[ on TeamCity.
var logCommand = Lazily(`(##[[:alpha:]]*)\[`)

func withoutLogCommands(text, escape string) string {
	if !strings.Contains(text, "##") {
		return text
	}
	return logCommand().ReplaceAllString(text, "${1}"+escape)
}

// escapeControls spells out the characters with which text could repaint a
// terminal or reorder what the reader sees.
func escapeControls(text string) string {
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

// needsEscape spares the direction marks, which are ordinary in Hebrew and Arabic and act only as a letter would.
func needsEscape(r rune) bool {
	isActive := unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	return isActive && !strings.ContainsRune("\n\t\u200e\u200f\u061c", r)
}

var bracketedWord = regexp.MustCompile(`\[[a-z_]+\]`)

// shieldColourWords hides a word such as [default] from the CLI's colouriser, which
// would take it for a command even with -no-color. The word joiner has no width.
func shieldColourWords(text string) string {
	return bracketedWord.ReplaceAllStringFunc(text, func(word string) string {
		if _, eaten := colorstring.DefaultColors[strings.Trim(word, "[]")]; eaten {
			return "[" + WordJoiner + word[1:]
		}
		return word
	})
}

// Lazily spares the provider the work of compiling an expression as it starts.
func Lazily(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func JSON(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // What is not UTF-8 is replaced.
	return SafeJSON(quoted)
}

// SafeJSON escapes more than JSON must: what a terminal or a CI runner would act on, and what YAML would refuse.
func SafeJSON(encoded []byte) string {
	var escaped strings.Builder
	for _, r := range string(encoded) {
		if unicode.IsPrint(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return withoutLogCommands(escaped.String(), `\u005b`)
}
