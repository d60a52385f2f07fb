package module

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/paths"
)

// cli decides which files count.
type cli int

const (
	openTofu cli = iota
	terraform
)

// tree is a module with its local child modules, as one CLI reads it.
type tree struct {
	cli  cli
	root string
	// folders are in the order in which they were reached.
	folders []*folder
	// byPath has each folder under its path with no links, so that it is read once.
	byPath       map[string]*folder
	unfollowed   []Place
	hasTofuFiles bool
}

func readTree(dir string, c cli) (*tree, error) {
	root, err := paths.Resolve(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot read the module %s: %w", dir, withoutPath(err))
	}
	t := &tree{cli: c, root: root, byPath: map[string]*folder{}}
	if _, err := t.read(root, "cannot read the module "+dir); err != nil {
		return nil, err
	}
	return t, nil
}

// withoutPath is for a message that names the path as the user wrote it.
func withoutPath(err error) error {
	if failure, is := errors.AsType[*fs.PathError](err); is {
		return failure.Err
	}
	return err
}

// read adds a folder and all that it calls. An error about the folder itself starts with the given words.
func (t *tree) read(dir, failure string) (*folder, error) {
	if known := t.byPath[dir]; known != nil {
		return known, nil
	}
	names, err := configFiles(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", failure, withoutPath(err))
	}
	t.hasTofuFiles = t.hasTofuFiles || slices.ContainsFunc(names, isTofuFile)
	relative, err := filepath.Rel(t.root, dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", failure, err)
	}
	f, err := readFolder(dir, filepath.ToSlash(relative), t.cli.picks(names))
	if err != nil {
		return nil, err
	}
	t.folders, t.byPath[dir] = append(t.folders, f), f
	for _, call := range f.all("module") {
		if err := t.follow(dir, f, call); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// follow reads the module that a module block calls, if its source is a local path.
func (t *tree) follow(dir string, parent *folder, call *block) error {
	source := strings.ReplaceAll(call.text("source"), `\`, "/")
	start, _, isComputed := strings.Cut(source, "${")
	first, _, _ := strings.Cut(start, "/")
	isLocal := first == "." || first == ".."
	switch {
	case isComputed && (isLocal || start == ""):
		t.unfollowed = append(t.unfollowed, call.place)
		return nil
	case !isLocal:
		return nil
	}
	failure := fmt.Sprintf("%s: cannot read the module %s", call.arguments["source"].place, source)
	childDir, err := paths.Resolve(filepath.Join(dir, source))
	if err != nil {
		return fmt.Errorf("%s: %w", failure, withoutPath(err))
	}
	child, err := t.read(childDir, failure)
	if err != nil {
		return err
	}
	child.callers = append(child.callers, caller{parent, call})
	return nil
}

func (t *tree) rules() (rules []Rule) {
	for _, f := range t.folders {
		referenced := f.references()
		for _, v := range f.validators() {
			traps := v.traps(t.cli, referenced)
			for _, r := range v.rules() {
				rules = append(rules, Rule{
					Code: r.text("code"), Severity: r.severity, Summary: r.text("summary"), Place: r.start(),
					Traps: slices.Concat(secretTraps(f, v, r), traps),
				})
			}
		}
	}
	return rules
}
