package policyfile

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func (r *reader) parse(name string, content []byte) (root *yaml.Node) {
	r.file = name
	content, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), content) // YAML refuses what is not text.
	content, isMasked := maskSurrogates(content)
	loader, err := yaml.NewLoader(bytes.NewReader(content))
	for err == nil {
		var document yaml.Node
		switch err = loader.Load(&document); {
		case err != nil || isNull(document.Content[0]) && document.Content[0].Value == "":
		case root != nil:
			r.fault(&document, "a second document starts. Remove the --- that divides the file.")
			return root
		default:
			root = document.Content[0]
			if isMasked {
				walk(root, unmaskSurrogates)
			}
			r.readDocument(root)
		}
	}
	if broken, is := errors.AsType[*yaml.LoadError](err); is {
		line, advice := causeOf(broken, string(content))
		r.report(Fault, line, "this is not YAML: %.200s.%s", broken.Message, advice)
	} else if !errors.Is(err, io.EOF) {
		r.report(Fault, 1, "this is not YAML: %v.", err)
	} else if root == nil {
		r.report(Fault, 1, "the file is empty, as after a failed download or a > in a shell. If it is not needed, delete it.")
	}
	return root
}

const quoteIt = ` If a value starts with a sign such as ! or *, or has ": " in it, put it in quotes.`

// causes are told from the text, since the library words one mistake in many ways. They are
// tried on the line of the error and the line before it, which a line end divides.
var causes = []struct{ lines, advice string }{
	{`\n%`, " Remove this line: the policy takes no directive."},
	{"(?m)^\\s*(```|//)", " Remove the ``` or the //. A comment starts with #."},
	{`(?m)(^ *|:|-)\x{a0}`,
		" There is a no-break space in this line or the one before, as in text from a web page. Type a space."},
	{`\n *\t\s*[^\s"{}\[\]]`, " The line is indented with a tab, and YAML takes only spaces."},
	{`(?m)\{[^}"'#]*\s#.*\}`, " A # starts a comment, even inside { }. If it is part of a text, put that text in quotes."},
	{`\n.*"[^"]*\\`,
		` In double quotes a backslash starts an escape. Write \\ for a backslash, or in YAML use single quotes.`},
	{`\n(\s*|.*(- |: +|[\[,] *))[!*&@%]|\n[\s-]*\w+: +[^"'{\[#][^#]*:(\s|$)`, quoteIt},
}

func causeOf(broken *yaml.LoadError, content string) (line int, advice string) {
	if broken.Stage == yaml.ReaderStage {
		read := content[:min(broken.Mark.Index, len(content))]
		return 1 + strings.Count(read, "\n"), " Save the file as UTF-8, with no control characters."
	}
	lines := strings.Split("\n"+content, "\n")
	line = max(broken.Mark.Line, 1)
	for _, cause := range causes {
		if line < len(lines) && regexp.MustCompile(cause.lines).MatchString(lines[line-1]+"\n"+lines[line]) {
			return line, cause.advice
		}
	}
	return line, ""
}
