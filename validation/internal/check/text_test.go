package check

import "testing"

func TestPrintable(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"white space is trimmed":         {"\n\t a \r\n", "a"},
		"CRLF becomes LF":                {"a\r\nb\nc", "a\nb\nc"},
		"a lone carriage return shows":   {"a\rb", `a\rb`},
		"C0, DEL and C1 controls show":   {"a\x00\x08\x1b\x7f\u009b\u0085b", `a\x00\b\x1b\x7f\u009b\u0085b`},
		"all bidirectional controls too": {"\u061c\u200e\u200f\u202a\u202e\u2066\u2069", `\u061c\u200e\u200f\u202a\u202e\u2066\u2069`},
		"tabs, verbs and quotes survive": {"a\t%s %!d ${x} \\n ' \"\x1b", "a\t%s %!d ${x} \\n ' \"\\x1b"},
		"any language survives":          {"日本語 שלום می\u200cخواهم 👩\u200d💻\x1b", "日本語 שלום می\u200cخواهم 👩\u200d💻\\x1b"},
	} {
		if got := printable(c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
