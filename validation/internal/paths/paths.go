// Package paths names a file as the system would find it, through whichever links lead there.
package paths

import (
	"os"
	"path/filepath"
)

// Resolve gives one name to a file or a folder, by whichever links it is reached.
func Resolve(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	return Absolute(target)
}

// Absolute is filepath.Abs with the working directory resolved first, since
// a .. does not lead back along the link by which that directory was reached.
func Absolute(path string) (string, error) {
	if filepath.IsAbs(path) {
		return path, nil
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	return filepath.Join(here, path), err
}
