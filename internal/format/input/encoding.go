package input

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf16"
	"unicode/utf8"
)

func decode(data []byte) ([]byte, error) {
	if order := utf16Order(data); order != nil {
		if len(data)%2 != 0 {
			return nil, errors.New("the UTF-16 text is cut off in the middle of a character")
		}
		data = fromUTF16(data, order)
	}
	data = bytes.TrimLeft(data, "\ufeff")
	data = bytes.TrimSuffix(data, []byte("\x1a")) // the end-of-file mark of DOS tools
	switch {
	case bytes.IndexByte(data, 0) >= 0:
		return nil, errors.New("the file is not text in UTF-8 or UTF-16")
	case !utf8.Valid(data):
		data = fromWindows1252(data)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("the file is empty")
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		for _, ending := range []string{"\r\r\n", "\r\n", "\r"} {
			data = bytes.ReplaceAll(data, []byte(ending), []byte("\n"))
		}
	}
	return data, nil
}

// utf16Order returns nil unless data is UTF-16. Every format starts with an ASCII
// character, so a zero byte gives the order away when there is no byte-order mark.
func utf16Order(data []byte) binary.ByteOrder {
	if len(data) < 2 {
		return nil
	}
	switch first := binary.BigEndian.Uint16(data); {
	case first == 0xfeff, data[0] == 0:
		return binary.BigEndian
	case first == 0xfffe, data[1] == 0:
		return binary.LittleEndian
	}
	return nil
}

func fromUTF16(data []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

// fromWindows1252 reads what Western editions of Windows save as "ANSI".
func fromWindows1252(data []byte) []byte {
	from0x80 := []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")
	text := make([]byte, 0, len(data))
	for _, b := range data {
		r := rune(b)
		if 0x80 <= b && b < 0xa0 {
			r = from0x80[b-0x80]
		}
		text = utf8.AppendRune(text, r)
	}
	return text
}
