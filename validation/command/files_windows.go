package command

import "io/fs"

// copyOwner has nothing to do, since a new file takes its rights from its folder.
func copyOwner(string, fs.FileInfo) {}
