package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/navmesh"
)

// parsedFlag is a flag that hands its text to a function.
type parsedFlag struct {
	// form is what the help shows after the flag's name.
	form  string
	parse func(text string) error
}

func (f parsedFlag) Set(text string) error { return f.parse(text) }
func (f parsedFlag) Type() string          { return f.form }
func (parsedFlag) String() string          { return "" }

// numberFlag reads a number that check, if there is one, accepts.
func numberFlag(form string, n *fixmath.Num, check func(fixmath.Num) error) parsedFlag {
	return parsedFlag{form, func(text string) (err error) {
		if *n, err = fixmath.Parse(text); err != nil || check == nil {
			return err
		}
		return check(*n)
	}}
}

func radiusFlag(radius *fixmath.Num) parsedFlag { return numberFlag("R", radius, navmesh.CheckRadius) }

func wholeFlag(form string, n *int, least, most int) parsedFlag {
	return parsedFlag{form, func(text string) (err error) {
		*n, err = input.ParseInt(text, least, most)
		return err
	}}
}

// seedFlag reads decimal digits. The flag package's own would take 010 for 8.
func seedFlag(seed *uint64) parsedFlag {
	return parsedFlag{"N", func(text string) (err error) {
		if *seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return fmt.Errorf("want a whole number from 0 to %d", uint64(math.MaxUint64))
		}
		return nil
	}}
}

func pointFlag(point *fixmath.Vec2) parsedFlag {
	return parsedFlag{"X,Y", func(text string) error { return parsePoints(text, "X,Y", point) }}
}

// pointsFlag adds a point each time it is given.
func pointsFlag(points *[]fixmath.Vec2) parsedFlag {
	return parsedFlag{"X,Y", func(text string) error {
		*points = append(*points, fixmath.Vec2{})
		return parsePoints(text, "X,Y", &(*points)[len(*points)-1])
	}}
}

// parsePoints reads the coordinates of some points, with commas between them.
func parsePoints(text, form string, points ...*fixmath.Vec2) (err error) {
	cells := strings.Split(strings.Trim(text, "()[] "), ",")
	if len(cells) != 2*len(points) {
		return fmt.Errorf("want %s", form)
	}
	for i, point := range points {
		if point.X, err = fixmath.Parse(strings.TrimSpace(cells[2*i])); err != nil {
			return err
		}
		if point.Y, err = fixmath.Parse(strings.TrimSpace(cells[2*i+1])); err != nil {
			return err
		}
		if err := navmesh.CheckPoint(*point); err != nil {
			return err
		}
	}
	return nil
}
