package findings

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestEachAdviceFitsThePageAndEachFindingIsInTheManual(t *testing.T) {
	t.Parallel()
	read := func(path string) string {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	source, manual := read("topics.go")+read("rules.go"), read("../../../website/docs/guides/commands.html.markdown")
	topics := regexp.MustCompile(`&Topic\{"(.*?)", "(.*?)",\s+"(.*)"`).FindAllStringSubmatch(source, -1)
	if len(topics) != strings.Count(source, `&Topic{"`) {
		t.Fatalf("found only %d topics", len(topics))
	}
	for _, topic := range topics {
		name, heading, advice := topic[1], topic[2], topic[3]
		if len(advice) > pageWidth {
			t.Errorf("too wide: %s", advice)
		}
		if row := strings.TrimSuffix(heading+", `"+name+"`", ", ``"); !strings.Contains(manual, "\n| "+row+" |") {
			t.Errorf("the manual has no row for %s", row)
		}
	}
}
