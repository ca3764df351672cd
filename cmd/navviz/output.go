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

// commit finishes the file and puts it in place.
func (o *output) commit() error {
	if err := o.Flush(); err != nil || o.file == nil {
		return err
	}
	if err := o.file.Close(); err != nil || o.name == "" {
		return err
	}
	return os.Rename(o.file.Name(), o.name)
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

// writeOutput writes a whole file, or nothing.
func writeOutput(cmd *cobra.Command, name string, data []byte) error {
	out, err := createOutput(cmd, name)
	if err != nil {
		return err
	}
	defer out.discard()
	if _, err := out.Write(data); err != nil {
		return err
	}
	return out.commit()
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

// refuseOverwrite keeps an output from replacing the command's own input.
func refuseOverwrite(output, input string) error {
	outputInfo, outputErr := os.Stat(output)
	inputInfo, inputErr := os.Stat(input)
	if outputErr == nil && inputErr == nil && os.SameFile(outputInfo, inputInfo) {
		return fmt.Errorf("writing %s would overwrite the input", output)
	}
	return nil
}
