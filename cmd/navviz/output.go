package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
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
	// name is the one that the user gave, and the only one that errors mention.
	name string
	file *os.File
	// destination is where file is moved to. It is empty for a file that is written in place.
	destination string
}

// createOutput starts to write a file. The caller defers discard.
func createOutput(cmd *cobra.Command, name string) (*output, error) {
	const bufferBytes = 1 << 16
	if name == standardOutput {
		return &output{Writer: bufio.NewWriterSize(cmd.OutOrStdout(), bufferBytes), name: name}, nil
	}
	out := &output{name: name}
	out.Writer = bufio.NewWriterSize(unbuffered{out}, bufferBytes)
	return out, out.blame(out.open())
}

type unbuffered struct{ *output }

func (u unbuffered) Write(data []byte) (int, error) {
	n, err := u.file.Write(data)
	return n, u.blame(err)
}

// blame puts the user's name for the file in place of the system's.
func (o *output) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", o.name, cmp.Or(errors.Unwrap(err), err))
}

func (o *output) open() (err error) {
	existing, statErr := os.Stat(o.name)
	if statErr == nil && !existing.Mode().IsRegular() {
		o.file, err = os.OpenFile(o.name, os.O_WRONLY, 0)
		return err
	}
	o.destination = o.name
	if target, err := filepath.EvalSymlinks(o.name); err == nil {
		o.destination = target
	}
	temporary := filepath.Join(filepath.Dir(o.destination), ".navviz-"+strconv.FormatUint(rand.Uint64(), 36))
	o.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && statErr == nil {
		_ = o.file.Chmod(existing.Mode().Perm()) // not every file system has permissions
	}
	return err
}

// commit puts files in place, but none before all of them are whole.
func commit(outputs ...*output) error {
	for _, out := range outputs {
		if err := out.finish(); err != nil {
			return err
		}
	}
	for _, out := range outputs {
		if out.destination == "" {
			continue
		}
		if err := os.Rename(out.file.Name(), out.destination); err != nil {
			return out.blame(err)
		}
	}
	return nil
}

func (o *output) finish() error {
	if err := o.Flush(); err != nil || o.file == nil {
		return err
	}
	return o.blame(o.file.Close())
}

// publish puts what has been written so far in place, where the rest will be added to it.
func (o *output) publish() error {
	if o.destination == "" {
		return o.Flush()
	}
	// Windows does not move a file that is open.
	if err := commit(o); err != nil {
		return err
	}
	file, err := os.OpenFile(o.destination, os.O_WRONLY|os.O_APPEND, 0)
	o.file, o.destination = file, ""
	return o.blame(err)
}

// discard drops the file, unless it was committed.
func (o *output) discard() {
	if o.file != nil {
		_ = o.file.Close()
	}
	if o.destination != "" {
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
