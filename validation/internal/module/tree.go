package module

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/paths"
)

type cli int

const (
	openTofu cli = 1 << iota
	terraform
)

// tree is a module with its local child modules, as one CLI reads it.
type tree struct {
	*Module
	cli  cli
	root string
	// byPath has each folder under its path with no links, so that it is read once.
	byPath map[string]*folder
	// dependsOnCLI is set if the other CLI may see other rules.
	dependsOnCLI bool
}

// withoutPath is for a message that names the path as the user wrote it.
func withoutPath(err error) error {
	if failure, is := errors.AsType[*fs.PathError](err); is {
		return failure.Err
	}
	return err
}

// read adds a folder and all that it calls. The first folder is the root.
// An error about the folder itself starts with the given words.
func (t *tree) read(dir, failure string) (*folder, error) {
	dir, err := paths.Resolve(dir)
	if known := t.byPath[dir]; known != nil {
		return known, nil
	}
	var names []string
	if err == nil {
		names, err = configFiles(dir)
	}
	if err == nil && names == nil && t.root == "" {
		err = errors.New("the folder has no .tf or .tofu file")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", failure, withoutPath(err))
	}
	t.root = cmp.Or(t.root, dir)
	f, err := t.readFolder(dir, names)
	if err != nil {
		return nil, err
	}
	t.byPath[dir] = f
	for _, call := range f.all("module") {
		if err := t.follow(dir, f, call); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// follow reads the module that a module block calls, if its source is a local path.
func (t *tree) follow(dir string, parent *folder, call *block) error {
	source := parent.template(call, "source")
	start := strings.ReplaceAll(source[0], `\`, "/")
	first, _, _ := strings.Cut(start, "/")
	isRelative := first == "." || first == ".."
	if !isRelative && first != "" && !filepath.IsAbs(start) && !strings.HasPrefix(start, "file:") {
		t.elsewhere[dir+" "+call.address()] = true
		return nil
	}
	failure := fmt.Sprintf("%s: cannot read the module %s", call.arguments["source"].place, start)
	if isRelative {
		start = filepath.Join(dir, start)
	}
	// A CLI also takes the absolute path of an archive, and the URL of a file.
	info, err := os.Stat(start)
	isFolder := err == nil && info.IsDir()
	if len(source) > 1 || !isRelative && !isFolder {
		t.unread = append(t.unread, call.place)
		return nil
	}
	call.child, err = t.read(start, failure)
	if err == nil {
		child := call.child.anyCall
		child.callers = append(child.callers, caller{parent.anyCall, call})
	}
	return err
}

func (t *tree) findRules() (rules []*listedRule) {
	for _, dir := range slices.Sorted(maps.Keys(t.byPath)) {
		f := t.byPath[dir]
		if b := f.providerTrap(); b != nil {
			t.providerBlocks = append(t.providerBlocks, b.place)
		}
		referenced := map[string]bool{}
		f.addReferences(referenced, f.blocks)
		for _, v := range f.validators() {
			traps := v.traps(t.cli, referenced)
			inValidator := scope{instance: f.anyCall}.within(v.block, "each")
			for _, r := range v.rules() {
				listed := f.list(r)
				listed.seenBy = t.cli
				listed.traps = maps.Clone(traps)
				if secret, found := inValidator.secretTrap(r); found {
					listed.traps[findings.Secret] = secret
				}
				rules = append(rules, listed)
			}
		}
	}
	return rules
}
