// Package inputtest helps to test readers of text files.
package inputtest

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Savings are the ways in which editors and systems save the same text.
var Savings = map[string]func(string) string{
	"byte-order mark":  func(s string) string { return "\ufeff" + s },
	"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":               func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"blank lines":      func(s string) string { return "\n \n" + strings.ReplaceAll(s, "\n", "\n\n") },
	"trailing spaces":  func(s string) string { return strings.ReplaceAll(s, "\n", " \t\n") },
	"no last line end": strings.TrimSpace,
	"UTF-16LE":         func(s string) string { return inUTF16(binary.LittleEndian, "\ufeff"+s) },
	"UTF-16BE":         func(s string) string { return inUTF16(binary.BigEndian, "\ufeff"+s) },
	"UTF-16 unmarked":  func(s string) string { return inUTF16(binary.LittleEndian, strings.Replace(s, "UTF-8", "UTF-16", 1)) },
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}
