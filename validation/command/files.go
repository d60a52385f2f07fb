package command

// Plans and people may be using the policy. So each file is written whole or not at all, and no edit is lost.

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"terraform-provider-validation/validation/internal/paths"
)

// draftFor names a file beside this one. Its name starts with a dot, so it is no part of the policy.
func draftFor(path string) string { return filepath.Join(filepath.Dir(path), ".draft-"+rand.Text()) }

// writeDraft waits for the disk, so that a power cut after the rename cannot leave an empty file.
func writeDraft(draft string, content []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if _, err = file.Write(content); err == nil {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err)) // The error itself would name the draft.
}

// create uses a link, which unlike a rename replaces nothing.
func create(path, text string) error {
	catchInterrupts() // An interrupt would leave the draft behind, and the work takes only a moment.
	draft := draftFor(paths.Clean(path))
	defer os.Remove(draft) //nolint:errcheck // It may never have been made.
	err := writeDraft(draft, []byte(text), 0o666)
	if err == nil {
		err = os.Link(draft, path)
	}
	switch {
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s exists already, and baseline never overwrites a file. Give --output a new name", path)
	case err != nil:
		return cannotWrite(path, err)
	default:
		return nil
	}
}

type edit struct{ before, after []byte }

// replace gives some files new contents, unless any file of the policy is no longer as it was read.
// It writes every draft before it moves one, so that a file which cannot be written leaves all as they were.
func replace(edits map[string]edit, asRead map[string][]byte) error {
	files, drafts := slices.Sorted(maps.Keys(edits)), map[string]string{}
	if files == nil {
		return nil
	}
	for _, folder := range foldersOf(files) {
		l, err := lock(folder)
		if err != nil {
			return fmt.Errorf("cannot keep another prune out of the policy: %w", err)
		}
		defer l.Close() //nolint:errcheck // Nothing was written.
	}
	interrupts := catchInterrupts()
	for _, path := range files {
		drafts[path] = draftFor(path)
		defer os.Remove(drafts[path]) //nolint:errcheck // It has been moved, or was never made.
		if err := draftLike(path, drafts[path], edits[path].after); err != nil {
			return cannotWrite(path, err)
		}
	}
	if len(interrupts) > 0 {
		return errors.New("prune was interrupted, and has changed no file")
	}
	for _, name := range slices.Sorted(maps.Keys(asRead)) {
		if hasChanged(name, asRead[name]) {
			return fmt.Errorf("%s has changed since prune read it, so no file was replaced. Run prune again", name)
		}
	}
	for _, path := range files {
		// Reading a large policy takes a while, in which an editor may have saved this file.
		if hasChanged(path, edits[path].before) {
			return fmt.Errorf("%s has changed since prune read it, and was not replaced. Run prune again", path)
		}
		if err := os.Rename(drafts[path], path); err != nil {
			return cannotWrite(path, err)
		}
	}
	return nil
}

func hasChanged(path string, old []byte) bool {
	content, err := os.ReadFile(path)
	return err != nil || !bytes.Equal(content, old)
}

// foldersOf sorts them, so that two prunes cannot wait for each other's lock.
func foldersOf(files []string) (folders []string) {
	for _, path := range files {
		folders = append(folders, filepath.Dir(path))
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// draftLike keeps a file's mode and owner. It opens that file because a rename would replace even a read-only one.
func draftLike(path, draft string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err := writeDraft(draft, content, 0o600); err != nil {
		return err
	}
	copyOwner(draft, info)
	return os.Chmod(draft, info.Mode())
}
