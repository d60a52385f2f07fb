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
