package command

import (
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// copyOwner has nothing to do, since a new file takes its rights from its folder.
func copyOwner(string, fs.FileInfo) {}

// lock fails while another process has the folder locked. Closing the result unlocks it, as the process's end does.
func lock(folder string) (*os.File, error) {
	const mode = os.O_WRONLY | os.O_CREATE | os.O_EXCL | windows.O_FILE_FLAG_DELETE_ON_CLOSE
	return os.OpenFile(filepath.Join(folder, ".prune-lock"), mode, 0o600)
}
