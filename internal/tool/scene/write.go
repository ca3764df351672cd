package scene

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/fixnav/fixnav/level"
)

// AppendJSON appends the scene as one file, with its level in place, and a group or an order to a line.
func (s *Scene) AppendJSON(dst []byte, comment string) []byte {
	ground := (&level.Level{Outline: s.Outline, Kinds: s.Kinds}).AppendJSON(nil)
	dst = appendValue(append(dst, "{\n  \"comment\": "...), comment)
	dst = fmt.Appendf(dst, ",\n  \"tick_rate\": %d,\n  \"ticks\": %d", s.TickRate, s.Ticks)
	dst = appendLines(appendLines(dst, "groups", s.Groups), "orders", s.Orders)
	return fmt.Appendf(dst, ",\n  \"level\": %s\n}\n", bytes.ReplaceAll(bytes.TrimSpace(ground), []byte("\n"), []byte("\n  ")))
}

func appendLines[T Group | Order](dst []byte, key string, items []T) []byte {
	dst = fmt.Appendf(dst, ",\n  %q: [", key)
	for i, item := range items {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendValue(append(dst, "\n    "...), item)
	}
	return append(dst, "\n  ]"...)
}

func appendValue[T Group | Order | string](dst []byte, value T) []byte {
	text, _ := json.Marshal(value) // every field has an encoding
	return append(dst, text...)
}

// MarshalJSON writes a point as [x, y], and any other target as an object.
func (t Target) MarshalJSON() ([]byte, error) {
	if t.Point != nil {
		return t.Point.MarshalJSON()
	}
	type members Target
	return json.Marshal(members(t))
}

// MarshalJSON writes the list of the set's numbers.
func (s Set) MarshalJSON() ([]byte, error) {
	numbers := []int{}
	for n := range 32 {
		if s>>n&1 != 0 {
			numbers = append(numbers, n)
		}
	}
	return json.Marshal(numbers)
}
