//go:build unix

package command

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner does what the user may: anyone can keep a group of their own, and only root another's name.
func copyOwner(path string, from fs.FileInfo) {
	if owner, known := from.Sys().(*syscall.Stat_t); known {
		_ = os.Chown(path, -1, int(owner.Gid))
		_ = os.Chown(path, int(owner.Uid), -1)
	}
}

// lock waits until no other process has the folder locked. Closing the result unlocks it.
func lock(folder string) (*os.File, error) {
	file, err := os.Open(folder)
	if err == nil {
		// NFS locks no folder. There the comparison of each file with what was read has to do.
		_ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX)
	}
	return file, err
}
