package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-validation/validation"
)

func attributeNames(attributes map[string]*schema.Schema) []string {
	names := slices.Collect(maps.Keys(attributes))
	for _, attribute := range attributes {
		if block, nested := attribute.Elem.(*schema.Resource); nested {
			names = append(names, attributeNames(block.Schema)...)
		}
	}
	return names
}

func TestEveryAttributeIsOnItsPage(t *testing.T) {
	manual, provider := pages(t), validation.Provider()
	check := func(page, entry string, names []string) {
		for _, name := range names {
			if !strings.Contains(manual["website/docs/"+page+".html.markdown"], fmt.Sprintf(entry, name)) {
				t.Errorf("%s has no entry for %s", page, name)
			}
		}
	}
	check("index", "\n| `%s` |", attributeNames(provider.Schema))
	for folder, types := range map[string]map[string]*schema.Resource{"r/": provider.ResourcesMap, "d/": provider.DataSourcesMap} {
		for name, resource := range types {
			check(folder+strings.TrimPrefix(name, "validation_"), "\n- `%s` - ", append(attributeNames(resource.Schema), "id"))
		}
	}
}

func TestLinksBetweenPagesResolve(t *testing.T) {
	for path, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(?:#([^)]+))?\)`).FindAllStringSubmatch(page, -1) {
			target := filepath.Join(repository, filepath.Dir(path), link[1])
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if link[2] != "" && !strings.Contains(strings.ToLower(strings.ReplaceAll(readFile(t, target), " ", "-")), "#-"+link[2]+"\n") {
				t.Errorf("%s: %s has no heading %s", path, link[1], link[2])
			}
		}
	}
}

// A block is either an excerpt from an example, which TestExamples runs, or is
// applied here as a module. The one hcl block is run by .scripts/test-install.
func TestConfigurationInTheManualApplies(t *testing.T) {
	scenario(t, func(w *workspace) {
		examples := strings.Join(slices.Collect(maps.Values(exampleSources(w.t, "."))), "")
		var root strings.Builder
		for path, page := range pages(w.t) {
			for i, block := range codeBlocks(page, "terraform") {
				if strings.Contains(examples, block) {
					continue
				}
				if !w.hasTerraformData() {
					block = strings.ReplaceAll(block, "terraform_data", "fixture_thing")
				}
				name := fmt.Sprint(strings.NewReplacer("/", "_", ".", "_").Replace(path), i)
				w.module(name, block)
				fmt.Fprintf(&root, "module %q { source = \"./%s\" }\n", name, name)
			}
		}
		w.init(root.String())
		w.apply().succeeds().prints("website_docs_r_error_html_markdown0.validation_error.size: Creation complete")
	})
}

func TestTheREADMEQuotesWhatTheCLIPrints(t *testing.T) {
	scenario(t, func(w *workspace) {
		readme := readFile(w.t, repository, "README.md")
		w.init(codeBlocks(readme, "terraform")[0])
		for _, block := range codeBlocks(readme, "console") {
			command, output, _ := strings.Cut(strings.TrimPrefix(block, "$ terraform "), "\n")
			if !w.namesInstances() {
				output = regexp.MustCompile(`  with .*,\n`).ReplaceAllString(output, "")
			}
			w.run(command).prints(output)
		}
	})
}
