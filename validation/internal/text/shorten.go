package text

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Excerpt bounds a reason or a pattern, which the message and the report line of every rule can repeat.
func Excerpt(text string) string {
	const limit, mark = 8 << 10, "... (cut at 8 KiB)"
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len(mark)], "") + mark
}

func Cut(text string, most int) string {
	for i := range text {
		if most == 0 {
			return text[:i] + "..."
		}
		most--
	}
	return text
}

// FirstThree lists different names. It stops at the fourth, since a plan could spend long on finding them all.
func FirstThree(names iter.Seq[string]) string {
	var shown []string
	for name := range names {
		switch {
		case slices.Contains(shown, name):
		case len(shown) == 3:
			return strings.Join(shown, ", ") + " and more"
		default:
			shown = append(shown, name)
		}
	}
	return strings.Join(shown, ", ")
}

// Few lists the first names, and then counts the others.
func Few(names []string, most int, show func(string) string) string {
	var shown []string
	for _, name := range names[:min(most, len(names))] {
		shown = append(shown, show(name))
	}
	if len(names) > most {
		shown = append(shown, "and "+Count(len(names)-most, "other"))
	}
	return strings.Join(shown, ", ")
}

func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func Day(instant string) string { return strings.TrimSuffix(instant, "T00:00:00Z") }
