package module

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// folder is one module, with its override files merged in.
type folder struct {
	blocks    []*block
	named     map[string]*block
	locals    map[string]argument
	constants map[string]cty.Value
	// anyCall has what any module block passes to the folder, and uncalled has nothing of that.
	anyCall, uncalled *instance
	instances         int
}

// split returns "main" and ".tf" for main.tf.json too.
func split(name string) (stem, extension string) {
	name = strings.TrimSuffix(name, ".json")
	return strings.TrimSuffix(name, path.Ext(name)), path.Ext(name)
}

func isTofuFile(name string) bool {
	_, extension := split(name)
	return extension == ".tofu"
}

func isOverrideFile(name string) bool {
	stem, _ := split(name)
	return stem == "override" || strings.HasSuffix(stem, "_override")
}

// configFiles passes over hidden files, as the CLIs do. An editor's other files have another extension.
func configFiles(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		_, extension := split(entry.Name())
		if (extension == ".tf" || extension == ".tofu") && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names, nil
}

// picks returns the files that the CLI reads. The names must be sorted.
func (c cli) picks(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		if isTofuFile(name) {
			return c == terraform
		}
		stem, _ := split(name)
		_, isReplaced := slices.BinarySearch(names, stem+".tofu"+strings.TrimPrefix(name, stem+".tf"))
		return isReplaced && c == openTofu
	})
}

func (t *tree) readFolder(dir string, names []string) (*folder, error) {
	// Only a folder on another drive has no relative path.
	relative, _ := filepath.Rel(t.root, dir)
	shown := filepath.ToSlash(cmp.Or(relative, dir))
	var blocks, overrides []*block
	for _, name := range t.cli.picks(names) {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", path.Join(shown, name), withoutPath(err))
		}
		parsed, err := parse(path.Join(shown, name), content)
		if err != nil {
			return nil, err
		}
		if isOverrideFile(name) {
			overrides = append(overrides, parsed...)
		} else {
			blocks = append(blocks, parsed...)
		}
	}
	isEphemeral := func(b *block) bool { return b.kind == "ephemeral" }
	if slices.ContainsFunc(names, isTofuFile) || slices.ContainsFunc(overrides, isEphemeral) {
		t.dependsOnCLI = true
	}
	if t.cli == terraform {
		// Terraform ignores the override of an ephemeral resource.
		overrides = slices.DeleteFunc(overrides, isEphemeral)
	}
	return newFolder(blocks, overrides), nil
}

func newFolder(blocks, overrides []*block) *folder {
	f := &folder{
		blocks: blocks, named: map[string]*block{}, locals: map[string]argument{}, constants: map[string]cty.Value{},
	}
	f.override(overrides)
	for _, b := range f.all("locals") {
		maps.Copy(f.locals, b.arguments)
	}
	f.anyCall, f.uncalled = f.newInstance(), f.newInstance()
	return f
}

func (f *folder) all(kind string) []*block { return ofKind(f.blocks, kind) }

// block returns an empty block if there is none at the address.
func (f *folder) block(address string) *block { return cmp.Or(f.named[address], &block{}) }
