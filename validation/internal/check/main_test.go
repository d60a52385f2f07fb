package check

import (
	"errors"
	"flag"
	"log"
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestMain seeds the property tests and sets their size, unless flags do.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "5000")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// requireInManual asserts that a user who searches the page of messages for a headline or a note finds it.
func requireInManual(t *testing.T, text string) {
	t.Helper()
	page, err := os.ReadFile("../../../website/docs/guides/messages.html.markdown")
	if err != nil {
		t.Fatal(err)
	}
	// The page has headlines in bold, and notes in quotes with … for what varies.
	for _, entry := range regexp.MustCompile(`\*\*([^*]+?)\.?\*\*|"([^"\n]{20,})"`).FindAllStringSubmatch(string(page), -1) {
		if regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(entry[1]+entry[2]), "…", ".*")).MatchString(text) {
			return
		}
	}
	t.Errorf("the page of messages lacks %q", text)
}
