package main

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/replay"
)

// recording is a recording's file, which stays open for its snapshots until close.
type recording struct {
	*replay.Recording
	path string
	size int64
	// damage is why the recording ends early, if it is not merely cut off.
	damage error
	file   *os.File
}

// openDamaged opens a recording of which at least the header can be read.
func openDamaged(path string) (*recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r := &recording{path: path, file: file}
	var source io.ReaderAt = file
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		r.size = info.Size()
	} else if data, err := readStream(file); err == nil {
		source, r.size = bytes.NewReader(data), int64(len(data))
	} else {
		r.close()
		return nil, err
	}
	if r.Recording, err = replay.Open(source, r.size); err != nil {
		r.damage = fmt.Errorf("%s: %w", path, err)
	}
	if r.Recording == nil {
		r.close()
		return nil, r.damage
	}
	return r, nil
}

// maxStreamSize bounds a recording that is not a regular file, and so has to be held in memory.
const maxStreamSize = 256 << 20

func readStream(stream *os.File) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stream, maxStreamSize+1))
	if len(data) > maxStreamSize {
		return nil, fmt.Errorf("%s is a stream of more than %d MiB; save it to a file", stream.Name(), maxStreamSize>>20)
	}
	return data, err
}

// openRecording opens a recording that is sound, and tells if it was cut off.
func openRecording(cmd *cobra.Command, path string) (*recording, error) {
	r, err := openDamaged(path)
	switch {
	case err != nil:
		return nil, err
	case r.damage != nil:
		r.close()
		return nil, fmt.Errorf("%w; navviz inspect shows how much of it is sound", r.damage)
	case r.Last() < 0:
		r.close()
		return nil, fmt.Errorf("%s has no whole tick", path)
	case !r.Complete:
		printNotes(cmd, path, []string{fmt.Sprint("cut off after tick ", r.Last())})
	}
	return r, nil
}

func (r *recording) close() { _ = r.file.Close() }

// withPair opens two recordings for as long as use runs.
func withPair(cmd *cobra.Command, paths []string, use func(a, b *recording) error) error {
	a, err := openRecording(cmd, paths[0])
	if err != nil {
		return err
	}
	defer a.close()
	b, err := openRecording(cmd, paths[1])
	if err != nil {
		return err
	}
	defer b.close()
	return use(a, b)
}

// conclude prints a result, and ends the command with the exit code for whether it found a difference.
func (r *reporter) conclude(result fmt.Stringer, same bool) error {
	if err := r.print(result); err != nil || same {
		return err
	}
	return errDifferent
}
