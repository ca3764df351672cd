package fixmath

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/fixnav/fixnav/internal/base/wide"
)

// The errors that [Parse] wraps.
var (
	ErrSyntax     = errors.New("not a decimal number")
	ErrOutOfRange = errors.New("out of range")
)

const (
	// wholeDigits is the length of 2^47, the largest whole part.
	wholeDigits = 15
	// decidingPlaces is the number of decimal places that decide a rounding. Every midpoint
	// between two Nums is a multiple of 2^−17, which ends within 17 places.
	decidingPlaces = 17
	// decimalStep is 1/65536 in units of the last deciding place: 10^17/2^16.
	decimalStep = 1e17 / one
)

// Parse returns the Num nearest to a decimal such as "3", "-0.35", ".5" or "1e2", halves
// away from zero. It uses no float, and every digit counts. An error quotes
// the text and wraps [ErrSyntax] or [ErrOutOfRange].
func Parse(text string) (Num, error) {
	number, ok := scanDecimal(text)
	if !ok {
		return Num{}, fmt.Errorf("fixmath: %q is %w", text, ErrSyntax)
	}
	n, ok := number.round()
	if !ok {
		return Num{}, fmt.Errorf("fixmath: %q is %w", text, ErrOutOfRange)
	}
	return n, nil
}

// MustParse is [Parse] for constants in source code. It panics on an error.
func MustParse(text string) Num {
	n, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return n
}

// decimal is the number ±whole.fraction × 10^exponent.
type decimal struct {
	negative        bool
	whole, fraction string
	exponent        int64
}

func scanDecimal(text string) (number decimal, ok bool) {
	number.negative, text = cutSign(text)
	number.whole, text = cutDigits(text)
	if rest, found := strings.CutPrefix(text, "."); found {
		number.fraction, text = cutDigits(rest)
	}
	if number.whole == "" && number.fraction == "" {
		return number, false
	}
	if text == "" {
		return number, true
	}
	negative, unsigned := cutSign(text[1:])
	digits, rest := cutDigits(unsigned)
	for _, digit := range []byte(digits) {
		// No text is long enough to tell a larger exponent from this cap.
		number.exponent = min(number.exponent*10+int64(digit-'0'), 1<<56)
	}
	if negative {
		number.exponent = -number.exponent
	}
	return number, (text[0] == 'e' || text[0] == 'E') && digits != "" && rest == ""
}

func cutSign(text string) (negative bool, rest string) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[0] == '-', text[1:]
	}
	return false, text
}

func cutDigits(text string) (digits, rest string) {
	end := 0
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		end++
	}
	return text[:end], text[end:]
}

// powersOfTen has the weight of each digit that counts.
var powersOfTen = [decidingPlaces]uint64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
}

// round returns the nearest Num, or false if the number is out of range.
func (d decimal) round() (Num, bool) {
	var whole, fraction uint64
	power := int64(len(d.whole)) + d.exponent
	for _, digits := range [...]string{d.whole, d.fraction} {
		for _, digit := range []byte(digits) {
			switch power--; {
			case digit == '0' || power < -decidingPlaces:
			case power >= wholeDigits:
				return Num{}, false
			case power >= 0:
				whole += uint64(digit-'0') * powersOfTen[power]
			default:
				fraction += uint64(digit-'0') * powersOfTen[decidingPlaces+power]
			}
		}
	}
	magnitude := min(whole, 1<<47+1)*one + (fraction+decimalStep/2)/decimalStep
	if d.negative {
		return Num{-int64(magnitude)}, magnitude <= 1<<63
	}
	return Num{int64(magnitude)}, magnitude <= math.MaxInt64
}

// String returns the shortest decimal that [Parse] turns back into n, so Ratio(35, 100) prints as "0.35".
func (n Num) String() string { return string(n.appendDecimal(make([]byte, 0, 24))) }

func (n Num) appendDecimal(dst []byte) []byte {
	if n.raw < 0 {
		dst = append(dst, '-')
	}
	magnitude := wide.Abs(n.raw)
	dst = strconv.AppendUint(dst, magnitude/one, 10)
	fraction := magnitude % one
	if fraction == 0 {
		return dst
	}
	// Five places always suffice, being finer than 1/65536.
	for places := 1; ; places++ {
		scale := powersOfTen[places]
		digits := (fraction*scale + half) / one
		if (digits*one+scale/2)/scale == fraction {
			// The leading 1 keeps the zeros after the point, and then gives way to the point.
			point := len(dst)
			dst = strconv.AppendUint(dst, scale+digits, 10)
			dst[point] = '.'
			return dst
		}
	}
}

// AppendText appends what [Num.String] returns. The error is always nil.
func (n Num) AppendText(dst []byte) ([]byte, error) { return n.appendDecimal(dst), nil }

// MarshalText returns what [Num.String] returns.
func (n Num) MarshalText() ([]byte, error) { return n.AppendText(nil) }

// UnmarshalText sets n as [Parse] would. An error leaves n as it was.
func (n *Num) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*n = parsed
	}
	return err
}
