package module

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// folder is one module, with its override files merged in.
type folder struct {
	blocks    []*block
	locals    map[string]argument
	variables map[string]*block
	callers   []caller
	// secrets remembers what each variable and local has been found to hold.
	secrets map[lookup][]secret
}

// caller is a module block, and the folder that has it.
type caller struct {
	folder *folder
	block  *block
}

var errNoFiles = errors.New("the folder has no .tf or .tofu file")

// split returns "main" and ".tf" for main.tf and for main.tf.json.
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
	if names == nil {
		return nil, errNoFiles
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

// readFolder takes the folder's path twice: to open it, and as places show it.
func readFolder(dir, shown string, names []string) (*folder, error) {
	var blocks, overrides []*block
	for _, name := range names {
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
	return newFolder(override(blocks, overrides)), nil
}

func newFolder(blocks []*block) *folder {
	f := &folder{blocks: blocks, locals: map[string]argument{}, variables: map[string]*block{}, secrets: map[lookup][]secret{}}
	for _, b := range f.all("locals") {
		maps.Copy(f.locals, b.arguments)
	}
	for _, b := range f.all("variable") {
		f.variables[b.label(0)] = b
	}
	return f
}

func (f *folder) all(kind string) []*block { return ofKind(f.blocks, kind) }
