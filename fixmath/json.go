package fixmath

import (
	"bytes"
	"fmt"
)

// MarshalJSON writes n as a JSON number.
func (n Num) MarshalJSON() ([]byte, error) { return n.MarshalText() }

// UnmarshalJSON reads a JSON number without passing it through a float. The number may be
// in quotes, as the key of an object is. Null, like an error, leaves n as it was.
func (n *Num) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		return nil
	}
	data = bytes.TrimSpace(data)
	if last := len(data) - 1; last > 0 && data[0] == '"' && data[last] == '"' {
		data = data[1:last]
	}
	return n.UnmarshalText(data)
}

// MarshalJSON writes v as [x,y].
func (v Vec2) MarshalJSON() ([]byte, error) {
	data := v.X.appendDecimal([]byte{'['})
	data = v.Y.appendDecimal(append(data, ','))
	return append(data, ']'), nil
}

// UnmarshalJSON reads an array of exactly two numbers. Null, like an error, leaves v as it was.
func (v *Vec2) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		return nil
	}
	inside, opened := bytes.CutPrefix(bytes.TrimSpace(data), []byte("["))
	inside, closed := bytes.CutSuffix(inside, []byte("]"))
	x, y, parted := bytes.Cut(inside, []byte(","))
	if !opened || !closed || !parted || bytes.ContainsAny(y, ",") {
		return fmt.Errorf("fixmath: %.60q is not a pair [x, y]", data)
	}
	var parsed Vec2
	if err := parsed.X.UnmarshalText(bytes.TrimSpace(x)); err != nil {
		return err
	}
	if err := parsed.Y.UnmarshalText(bytes.TrimSpace(y)); err != nil {
		return err
	}
	*v = parsed
	return nil
}

func isNull(data []byte) bool { return string(bytes.TrimSpace(data)) == "null" }
