package policyfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/paths"
)

func (r *reader) readPath(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	r.IsFolder = info.IsDir()
	if !r.IsFolder {
		r.readFile(path, info)
		return nil
	}
	r.readFolder(paths.Clean(path))
	if r.files == 0 {
		r.unusable(path, "the folder has no file that ends in .yaml, .yml or .json.")
	}
	return nil
}

// readFolder follows links and passes over names that start with a dot. A Kubernetes mount needs
// both: it keeps the files in a folder whose name starts with two dots, and links to each of them.
func (r *reader) readFolder(folder string) {
	target, err := paths.Resolve(folder)
	if err == nil && r.folders[target] {
		return
	}
	r.folders[target] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		r.unusable(folder, err.Error())
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch info, err := os.Stat(path); {
		case r.stopped:
			return
		case strings.HasPrefix(entry.Name(), "."):
			r.PassedOver = append(r.PassedOver, path)
		case err != nil:
			r.unusable(path, "this is a broken link, or cannot be reached: "+err.Error())
		case info.IsDir():
			r.readFolder(path)
		case hasPolicyName(path):
			r.readFile(path, info)
		default:
			r.PassedOver = append(r.PassedOver, path)
		}
	}
}

func (p Loaded) WouldRead(path string) bool {
	folder, err := paths.Resolve(filepath.Dir(paths.Clean(path)))
	return err == nil && p.folders[folder] && hasPolicyName(path)
}

func hasPolicyName(path string) bool {
	isRead := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
	return isRead && !strings.HasPrefix(filepath.Base(path), ".")
}

func (r *reader) readFile(path string, info fs.FileInfo) {
	r.file = path
	r.files++
	r.bytes += int(min(info.Size(), maxBytes+1))
	switch {
	case !info.Mode().IsRegular():
		r.unusable(path, "that is not a regular file.")
	case r.LimitOn(0, 0, 0) != "":
		r.stop(0, r.LimitOn(0, 0, 0))
	default:
		if content, err := os.ReadFile(path); err != nil {
			r.unusable(path, err.Error())
		} else {
			r.Contents[path] = content
			r.parse(path, content)
		}
	}
}

func (r *reader) unusable(path, why string) {
	r.file = path
	r.report(Fault, 0, "%s", why)
}
