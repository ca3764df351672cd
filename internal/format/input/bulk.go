package input

import (
	"bytes"
	"encoding/json"

	"github.com/fixnav/fixnav/fixmath"
)

// Long lists are decoded in one call, into items that only say whether they are valid.
// A reader then walks to the first that is not, to say where and why.

// decodeList decodes a list that is expected to have count items.
func decodeList[T number | pair | keyedPair](v Value, count int) []T {
	if !v.Expect(KindList) || v.doc.err != nil {
		return nil
	}
	items := make([]T, 0, count)
	_ = json.Unmarshal(v.Raw(), &items) // an item of the wrong type stays invalid
	return items
}

func (v Value) item(index int) Value {
	for item := range v.Items() {
		if item.index == index {
			return item
		}
	}
	return v
}

type number struct {
	fixmath.Num
	valid bool
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *number) UnmarshalJSON(text []byte) error {
	*n = parseNumber(text)
	return nil
}

func parseNumber(text []byte) number {
	value, err := fixmath.Parse(string(bytes.TrimSpace(text)))
	return number{value, err == nil}
}

// pair is [x, y].
type pair struct {
	fixmath.Vec2
	valid bool
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *pair) UnmarshalJSON(text []byte) error {
	if first, second, found := bytes.Cut(text, []byte(",")); found && text[0] == '[' {
		x, y := parseNumber(first[1:]), parseNumber(second[:len(second)-1])
		*p = pair{fixmath.Vec2{X: x.Num, Y: y.Num}, x.valid && y.valid}
	}
	return nil
}

// keyedPair is {"x": x, "y": y}.
type keyedPair struct{ X, Y number }

// KeyedPoints reads [{"x": x, "y": y}, …].
func (v Value) KeyedPoints() (points []fixmath.Vec2) {
	for i, p := range decodeList[keyedPair](v, 0) {
		if !p.X.valid || !p.Y.valid {
			item := v.item(i)
			item.Get("x").Num()
			item.Get("y").Num()
			return nil
		}
		points = append(points, fixmath.Vec2{X: p.X.Num, Y: p.Y.Num})
	}
	return points
}

// Ints reads a list of count whole numbers from least to most. Its length is checked before it is decoded.
func (v Value) Ints(count, least, most int) []int {
	if v.Expect(KindList) && bytes.Count(v.Raw(), []byte(",")) >= count {
		v.Failf("want %d values, found more", count)
	}
	numbers := decodeList[number](v, min(count, len(v.Raw())))
	if len(numbers) != count {
		v.Failf("want %d values, found %d", count, len(numbers))
		return nil
	}
	ints := make([]int, count)
	for i, n := range numbers {
		whole, ok := wholeWithin(n.Num, least, most)
		if ints[i] = whole; !ok || !n.valid {
			v.item(i).Int(least, most)
			return nil
		}
	}
	return ints
}
