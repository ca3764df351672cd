package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"
)

// standardOutput stands for standard output where a flag takes a file.
const standardOutput = "-"

// output is a file being written. It takes its name only at commit,
// so a run that fails leaves an existing file as it was.
type output struct {
	*bufio.Writer
	file *os.File
	// name is where file is moved to. It is empty for a stream, which is written in place.
	name string
}

// createOutput starts to write a file. The caller defers discard.
func createOutput(cmd *cobra.Command, name string) (*output, error) {
	if name == standardOutput {
		return newOutput(cmd.OutOrStdout(), nil, ""), nil
	}
	out, err := createBeside(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot write %s: %w", name, pathErr.Err)
	}
	return out, err
}

func newOutput(w io.Writer, file *os.File, name string) *output {
	return &output{bufio.NewWriterSize(w, 1<<16), file, name}
}

func createBeside(name string) (*output, error) {
	existing, statErr := os.Stat(name)
	if statErr == nil && !existing.Mode().IsRegular() {
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		return newOutput(file, file, ""), err
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	temporary := filepath.Join(filepath.Dir(name), ".navviz-"+strconv.FormatUint(rand.Uint64(), 36))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && statErr == nil {
		_ = file.Chmod(existing.Mode().Perm()) // not every file system has permissions
	}
	return newOutput(file, file, name), err
}

// commit puts files in place, but none before all of them are whole.
func commit(outputs ...*output) error {
	for _, out := range outputs {
		if err := out.finish(); err != nil {
			return err
		}
	}
	for _, out := range outputs {
		if out.name == "" {
			continue
		}
		if err := os.Rename(out.file.Name(), out.name); err != nil {
			return err
		}
	}
	return nil
}

func (o *output) finish() error {
	if err := o.Flush(); err != nil || o.file == nil {
		return err
	}
	return o.file.Close()
}

// discard drops the file, unless it was committed.
func (o *output) discard() {
	if o.file != nil {
		_ = o.file.Close()
	}
	if o.name != "" {
		_ = os.Remove(o.file.Name())
	}
}

// stageOutput is createOutput for a file whose contents are at hand.
func stageOutput(cmd *cobra.Command, name string, data []byte) (*output, error) {
	out, err := createOutput(cmd, name)
	if err == nil {
		_, _ = out.Write(data) // the writer keeps its error for commit
	}
	return out, err
}

// writeOutput writes a whole file, or nothing.
func writeOutput(cmd *cobra.Command, name string, data []byte) error {
	out, err := stageOutput(cmd, name, data)
	if err != nil {
		return err
	}
	defer out.discard()
	return commit(out)
}

// checkWritable finds out before a long run that its output could not be written.
// Streams are left alone, since opening a pipe has its effects.
func checkWritable(cmd *cobra.Command, name string) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil
	}
	out, err := createOutput(cmd, name)
	if err == nil {
		out.discard()
	}
	return err
}
