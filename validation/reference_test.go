package validation

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

var update = flag.Bool("update", false, "write the manual's reference lists from the schema")

// generatedFrom starts the part of a page that is written from the schema, which runs to its end.
const generatedFrom = "\n## Arguments\n"

func typeName(attribute *schema.Schema) string {
	switch element := attribute.Elem.(type) {
	case *schema.Resource:
		return "list of blocks"
	case *schema.Schema:
		return "list of " + typeName(element) + "s"
	default:
		return strings.ToLower(strings.TrimPrefix(attribute.Type.String(), "Type"))
	}
}

// entries lists a schema's arguments, the required ones first, or its attributes.
func entries(attributes map[string]*schema.Schema, computed bool, indent string) string {
	presence := func(name string) string {
		switch {
		case attributes[name].Required:
			return ", required"
		case attributes[name].Optional:
			return ", optional"
		default:
			return ""
		}
	}
	var list strings.Builder
	for _, name := range slices.SortedFunc(maps.Keys(attributes), func(a, b string) int {
		return cmp.Or(cmp.Compare(presence(b), presence(a)), cmp.Compare(a, b))
	}) {
		attribute := attributes[name]
		if attribute.Computed != computed {
			continue
		}
		fmt.Fprintf(&list, "%s- `%s` (%s%s) - %s\n", indent, name, typeName(attribute), presence(name), attribute.Description)
		if block, nested := attribute.Elem.(*schema.Resource); nested {
			list.WriteString(entries(block.Schema, computed, indent+"  "))
		}
	}
	return list.String()
}

func TestTheReferenceMatchesTheSchema(t *testing.T) {
	t.Parallel()
	provider := Provider()
	pages := map[string]string{"index": entries(provider.Schema, false, "")}
	constantID := "Always `" + dataSourceID + "`."
	for name, resource := range provider.ResourcesMap {
		for folder, id := range map[string]string{
			"r": "Set at creation. It never changes: every argument updates in place.", "d": constantID, "ephemeral-resources": constantID,
		} {
			if folder != "r" && validatorTypes[name].resourceOnly {
				continue
			}
			arguments := entries(resource.Schema, false, "")
			if folder == "ephemeral-resources" {
				arguments = regexp.MustCompile("(`store_rules` .*? - ).*").ReplaceAllString(arguments, "${1}It has no effect in this form, which stores nothing.")
			}
			pages[folder+"/"+strings.TrimPrefix(name, "validation_")] = arguments +
				"\n## Attributes\n\n- `id` (string) - " + id + "\n" + entries(resource.Schema, true, "")
		}
	}
	for page, lists := range pages {
		path := "../website/docs/" + page + ".html.markdown"
		got, err := os.ReadFile(path)
		byHand, _, _ := strings.Cut(string(got), generatedFrom)
		switch want := byHand + generatedFrom + "\n" + lists; {
		case err != nil:
		case *update:
			err = os.WriteFile(path, []byte(want), 0o600)
		case string(got) != want:
			t.Errorf(`%s is stale: run "make docs"`, path)
		}
		if err != nil {
			t.Error(err)
		}
	}
}
