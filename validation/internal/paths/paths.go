// Package paths names a file as the system would find it, through whichever links lead there.
package paths

import (
	"os"
	"path/filepath"
	"strings"
)

// Clean is filepath.Clean for a path that may have a .. after a link. To the system that
// means the folder above the link's target, and to filepath the folder that holds the link.
func Clean(path string) string {
	last := strings.LastIndex(filepath.ToSlash(path)+"/", "/../")
	if last < 0 {
		return filepath.Clean(path)
	}
	end := last + len("/..")
	above, err := filepath.EvalSymlinks(path[:end])
	if err != nil {
		return path // Whoever opens it gets the system's own error.
	}
	return filepath.Join(above, path[end:])
}

// Absolute is filepath.Abs with Clean in the place of filepath.Clean.
func Absolute(path string) (string, error) {
	if filepath.IsAbs(path) {
		return Clean(path), nil
	}
	// On Windows, \policy and D:policy do not start at the working folder.
	if filepath.VolumeName(path) != "" || strings.HasPrefix(filepath.ToSlash(path), "/") {
		return filepath.Abs(path)
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	return Clean(here + string(filepath.Separator) + path), err
}

// Resolve gives one name to a file or a folder, by whichever links it is reached.
func Resolve(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	return Absolute(target)
}
