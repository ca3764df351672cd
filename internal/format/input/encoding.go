package input

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode sets Text from the saved bytes. A byte-order mark decides their charset, else the
// one given does. A byte that is no character becomes U+FFFD and leaves the rest as it is.
func (f *File) Decode(charset encoding.Encoding) error {
	// BOMOverride passes marked UTF-8 through unchecked, hence the second decoder.
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(charset.NewDecoder()), unicode.UTF8.NewDecoder()), f.saved)
	text = bytes.TrimSuffix(text, []byte("\x1a")) // the end-of-file mark of DOS tools
	switch {
	case bytes.IndexByte(text, 0) >= 0:
		err = errors.New("the file is not text in UTF-8, or in UTF-16 with a byte-order mark")
	case len(bytes.TrimSpace(text)) == 0:
		err = errors.New("the file is empty")
	}
	if err != nil {
		return &Error{File: f.Name, Err: err}
	}
	for _, ending := range []string{"\r\r\n", "\r\n", "\r"} {
		if bytes.Contains(text, []byte(ending)) { // ReplaceAll copies even if it replaces nothing
			text = bytes.ReplaceAll(text, []byte(ending), []byte("\n"))
		}
	}
	f.Text = text
	return nil
}
