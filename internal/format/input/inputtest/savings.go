// Package inputtest helps to test readers of text files.
package inputtest

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// Savings are the ways in which editors and systems save the same text.
var Savings = map[string]func(string) string{
	"byte-order mark":  func(s string) string { return "\ufeff" + s },
	"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":               func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"blank lines":      func(s string) string { return "\n \n" + strings.ReplaceAll(s, "\n", "\n\n") },
	"trailing spaces":  func(s string) string { return strings.ReplaceAll(s, "\n", " \t\n") },
	"no last line end": strings.TrimSpace,
	"UTF-16LE":         func(s string) string { return inUTF16(unicode.LittleEndian, s) },
	"UTF-16BE":         func(s string) string { return inUTF16(unicode.BigEndian, s) },
}

func inUTF16(order unicode.Endianness, text string) string {
	saved, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text) // UTF-16 has every character
	return saved
}
