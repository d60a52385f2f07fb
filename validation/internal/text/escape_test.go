package text

import (
	"testing"

	"github.com/mitchellh/colorstring"
)

func TestPrintable(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ text, want string }{
		"white space is trimmed":                          {"\n\t a \r\n", "a"},
		"CRLF becomes LF":                                 {"a\r\nb\nc", "a\nb\nc"},
		"a lone carriage return shows":                    {"a\rb", `a\rb`},
		"C0, DEL and C1 controls show":                    {"a\x00\x08\x1b\x7f\u009b\u0085b", `a\x00\b\x1b\x7f\u009b\u0085b`},
		"embeddings, overrides and isolates too":          {"\u202a\u202b\u202c\u202d\u202e\u2066\u2069", `\u202a\u202b\u202c\u202d\u202e\u2066\u2069`},
		"direction marks pass":                            {"\u200fשלום\u200e \u061c", "\u200fשלום\u200e \u061c"},
		"shared indentation goes":                         {"  - first\n  - second", "- first\n- second"},
		"the rest of it stays":                            {"\r\n \n\t\t- a\r\n\t\t  - b\r\n\r\n\t\t- c \n\t", "- a\n  - b\n\n- c"},
		"the first line may be the deepest":               {"    a\n  b", "  a\nb"},
		"a tab is not a space":                            {"\ta\n b", "\ta\n b"},
		"wide spaces indent too, and are not cut in half": {"\u3000\u2002a\n\u3000\u2003b", "\u2002a\n\u2003b"},
		"blank text is empty":                             {" \n\t\n", ""},
		"the colouriser's words are shielded":             {"[default] [[hidden]] [_light_red_]", "[\u2060default] [[\u2060hidden]] [\u2060_light_red_]"},
		"other brackets stay byte for byte":               {"zones[0] [prod] [Red] [] [red", "zones[0] [prod] [Red] [] [red"},
		"a command to a CI runner is spelt out":           {"##[error] a##vso[x] ##teamcity[y] ## [z]", `##\x5berror] a##vso\x5bx] ##teamcity\x5by] ## [z]`},
		"so is one for the start of a line, in any word":  {"::add-mask::x a\u00a0::Error file=f::y\n  ::debug::", "\\x3a:add-mask::x a\u00a0\\x3a:Error file=f::y\n  \\x3a:debug::"},
		"addresses and names with colons stay":            {"::/0 ::1 ::ffff:10.0.0.1 :: arn:aws:s3:::logs AWS::S3::Bucket", "::/0 ::1 ::ffff:10.0.0.1 :: arn:aws:s3:::logs AWS::S3::Bucket"},
		"tabs, verbs and quotes survive":                  {"a\t%s %!d ${x} \\n ' \"\x1b", "a\t%s %!d ${x} \\n ' \"\\x1b"},
		"any language survives":                           {"日本語 שלום می\u200cخواهم 👩\u200d💻\x1b", "日本語 שלום می\u200cخواهم 👩\u200d💻\\x1b"},
	} {
		if got := Printable(c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTheColouriserLeavesEveryWordAlone(t *testing.T) {
	t.Parallel()
	for word := range colorstring.DefaultColors {
		text := Printable("a [" + word + "] b")
		if got := colorstring.Color(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
