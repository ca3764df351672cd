package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/tool/draw"
)

// The layers of pictures.
const (
	layerWalls      = "walls"
	layerTriangles  = "triangles"
	layerPortals    = "portals"
	layerClearance  = "clearance"
	layerObjects    = "objects"
	layerPaths      = "paths"
	layerRoutes     = "routes"
	layerSlots      = "slots"
	layerField      = "field"
	layerTrails     = "trails"
	layerUnits      = "units"
	layerVelocities = "velocities"
)

// pictureFlags say whether to draw a picture, and of what.
type pictureFlags struct {
	file  string
	frame draw.Frame
	// known are the command's layers. Those that --layers names are in chosen;
	// without any, usual are drawn. Either way, added and removed apply on top.
	known, usual           []string
	chosen, added, removed []string
}

// register adds the flags of a command that draws the usual layers and, on request, the others.
func (f *pictureFlags) register(cmd *cobra.Command, usual []string, others ...string) {
	f.usual, f.known = usual, slices.Concat(usual, others)
	flags := cmd.Flags()
	flags.StringVarP(&f.file, "output", "o", f.file, "write a picture to an SVG `FILE`, or to standard output with -")
	flags.Var(parsedFlag{"LIST", f.parseLayers}, "layers", fmt.Sprintf("what to draw, or +name and -name to change it (default %s; also %s)",
		strings.Join(usual, ","), strings.Join(others, ",")))
	flags.Var(parsedFlag{"X0,Y0,X1,Y1", f.parseCrop}, "crop", "draw only this rectangle")
	flags.Var(wholeFlag("PIXELS", &f.frame.Width, draw.MinWidth, 8000), "width",
		fmt.Sprintf("the picture's greatest width (default %d)", draw.DefaultWidth))
}

func (f *pictureFlags) parseLayers(text string) error {
	for _, name := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		list := &f.chosen
		switch name[0] {
		case '+':
			list, name = &f.added, name[1:]
		case '-':
			list, name = &f.removed, name[1:]
		}
		// Singular and plural name the same layer.
		index := slices.IndexFunc(f.known, func(known string) bool { return known == name+"s" || known == name || known+"s" == name })
		if index < 0 {
			return input.Unknown("layer", name, f.known)
		}
		*list = append(*list, f.known[index])
	}
	return nil
}

func (f *pictureFlags) parseCrop(text string) error {
	var corner, opposite fixmath.Vec2
	if err := parsePoints(text, "X0,Y0,X1,Y1", &corner, &opposite); err != nil {
		return err
	}
	if corner.X == opposite.X || corner.Y == opposite.Y {
		return errors.New("the rectangle has no area")
	}
	f.frame.Min, f.frame.Max = corner.Min(opposite), corner.Max(opposite)
	return nil
}

// check finds what is wrong with the flags before any work is done.
func (f *pictureFlags) check(cmd *cobra.Command) error {
	if f.file == "" {
		for _, name := range []string{"layers", "crop", "width", "animate"} {
			if cmd.Flags().Changed(name) {
				return fmt.Errorf("--%s is for a picture: add -o FILE.svg", name)
			}
		}
		return nil
	}
	if extension := filepath.Ext(f.file); extension != "" && !strings.EqualFold(extension, ".svg") {
		return fmt.Errorf("cannot write %s: pictures are SVG, so name it .svg", f.file)
	}
	return checkWritable(cmd, f.file)
}

func (f *pictureFlags) shows(layer string) bool {
	base := f.chosen
	if len(base) == 0 {
		base = f.usual
	}
	return slices.Contains(slices.Concat(base, f.added), layer) && !slices.Contains(f.removed, layer)
}

// finish gives a picture its words and writes it.
func (f *pictureFlags) finish(cmd *cobra.Command, picture *draw.Picture, title string, sum hash, caption ...string) error {
	return writeOutput(cmd, f.file, render(picture, title, sum, caption...))
}

func render(picture *draw.Picture, title string, sum hash, caption ...string) []byte {
	picture.Title, picture.Caption, picture.Hash = title, strings.Join(caption, " · "), uint64(sum)
	return picture.SVG()
}
