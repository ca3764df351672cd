package input

import (
	"fmt"
	"math/big"
	"regexp"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// ErrTooManyVertices reports a level beyond [MaxVertices].
var ErrTooManyVertices = fmt.Errorf("the level is over the limit of %d vertices", MaxVertices)

// ParseInt reads a whole number from least to most, however it is spelt: 100, 100.0 or 1e2.
// On a mistake it returns least.
func ParseInt(text string, least, most int) (int, error) {
	n, err := fixmath.Parse(text)
	whole, ok := wholeWithin(n, least, most)
	if err != nil || !ok {
		return least, fmt.Errorf("want a whole number from %d to %d, found %s", least, most, Quote(text))
	}
	return whole, nil
}

func wholeWithin(n fixmath.Num, least, most int) (int, bool) {
	whole := n.Raw() / geom.One
	return int(whole), n.Raw()%geom.One == 0 && whole >= int64(least) && whole <= int64(most)
}

// Scale is an exact fraction by which a file's coordinates are multiplied. The zero value is 1.
type Scale struct{ Mul, Div int }

// maxScaleTerm bounds both terms of a scale.
const maxScaleTerm = 1_000_000_000

var scaleSyntax = regexp.MustCompile(`^([1-9]\d{0,9}/[1-9]\d{0,9}|\d{0,10}\.?\d{1,20}([eE][-+]?\d{1,2})?)$`)

// ParseScale reads a fraction, such as 1/32, or a decimal, such as 0.04.
func ParseScale(text string) (Scale, error) {
	if scaleSyntax.MatchString(text) {
		limit := big.NewInt(maxScaleTerm)
		ratio, ok := new(big.Rat).SetString(text)
		if ok && ratio.Sign() > 0 && ratio.Num().Cmp(limit) <= 0 && ratio.Denom().Cmp(limit) <= 0 {
			return Scale{int(ratio.Num().Int64()), int(ratio.Denom().Int64())}, nil
		}
	}
	return Scale{}, fmt.Errorf("a scale is a positive fraction or decimal of at most nine digits, such as 1/32 or 0.04, not %s", Quote(text))
}

// Check returns an error unless the scale is the zero value or has two positive terms.
func (s Scale) Check() error {
	if s != (Scale{}) && (min(s.Mul, s.Div) < 1 || max(s.Mul, s.Div) > maxScaleTerm) {
		return fmt.Errorf("both terms of the scale %d/%d must be from 1 to %d", s.Mul, s.Div, maxScaleTerm)
	}
	return nil
}

// Apply takes a point of a file to the world.
func (s Scale) Apply(p fixmath.Vec2) fixmath.Vec2 {
	if s.Mul == s.Div {
		return p
	}
	mul, div := fixmath.Int(s.Mul), fixmath.Int(s.Div)
	return fixmath.Vec2{X: p.X.MulDiv(mul, div), Y: p.Y.MulDiv(mul, div)}
}

// Place is Apply, and checks that the point lies within the world's limits.
func (s Scale) Place(p fixmath.Vec2) (fixmath.Vec2, error) {
	p = s.Apply(p)
	return p, navmesh.CheckPoint(p)
}
