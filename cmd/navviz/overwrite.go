package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fixnav/fixnav/internal/format/input"
)

// diskWithout is the disk without a command's outputs. Inputs are read through it, so that
// none is overwritten, not even one that only another file names.
type diskWithout []string

// Open implements fs.FS.
func (outputs diskWithout) Open(name string) (fs.File, error) {
	for _, output := range outputs {
		if err := refuseOverwrite(output, name); err != nil {
			return nil, err
		}
	}
	return input.Disk{}.Open(name)
}

// refuseOverwrite keeps an output from replacing the command's own input.
func refuseOverwrite(output, input string) error {
	if sameFile(output, input) {
		return fmt.Errorf("writing %s would overwrite the input", output)
	}
	return nil
}

// sameDestination reports whether two outputs are one file, which need not exist yet.
func sameDestination(first, second string) bool {
	if first == "" || first == standardOutput {
		return false
	}
	return sameFile(first, second) ||
		filepath.Base(first) == filepath.Base(second) && sameFile(filepath.Dir(first), filepath.Dir(second))
}

func sameFile(first, second string) bool {
	firstInfo, firstErr := os.Stat(first)
	secondInfo, secondErr := os.Stat(second)
	return firstErr == nil && secondErr == nil && os.SameFile(firstInfo, secondInfo)
}
