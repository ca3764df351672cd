package tiled

import "github.com/fixnav/fixnav/fixmath"

// grid relates the two kinds of pixel in a Tiled file. Objects are placed and shaped in ground
// pixels; images, layers' offsets and rotations belong to the screen. On an orthogonal grid
// they are the same. On an isometric one, a cell is a square of a tile's height on the ground,
// and a diamond on the screen:
//
//	  o       the cell's origin
//	 / \
//	y   x     the ends of its axes
//	 \ /
//	i v       at i, the bottom left of its tile's image
type grid struct {
	// tile is the size of a cell on the screen.
	tile      fixmath.Vec2
	isometric bool
}

// cell returns the size of a cell on the ground.
func (g grid) cell() fixmath.Vec2 {
	if g.isometric {
		return fixmath.Vec2{X: g.tile.Y, Y: g.tile.Y}
	}
	return g.tile
}

func (g grid) toScreen(p fixmath.Vec2) fixmath.Vec2 {
	if !g.isometric {
		return p
	}
	return fixmath.Vec2{X: p.X.Sub(p.Y).MulDiv(g.tile.X, g.tile.Y).Mul(half), Y: p.X.Add(p.Y).Mul(half)}
}

func (g grid) toGround(p fixmath.Vec2) fixmath.Vec2 {
	if !g.isometric {
		return p
	}
	across := p.X.MulDiv(g.tile.Y, g.tile.X)
	return fixmath.Vec2{X: p.Y.Add(across), Y: p.Y.Sub(across)}
}

// rotate turns a point of the ground as it is seen to turn on the screen.
func (g grid) rotate(p fixmath.Vec2, angle fixmath.Angle) fixmath.Vec2 {
	if angle == fixmath.Degrees(fixmath.Num{}) {
		return p
	}
	return g.toGround(g.toScreen(p).Rotate(angle))
}

// imageCorner returns where the bottom left of a tile's image lies on the ground, from its cell's origin.
func (g grid) imageCorner() fixmath.Vec2 {
	corner := fixmath.Vec2{Y: g.tile.Y}
	if g.isometric {
		corner.X = g.tile.X.Mul(half).Neg()
	}
	return g.toGround(corner)
}

// toImage takes a point of a tile's collision shape to pixels from the top left of its image.
// An isometric tileset draws these on one cell, which stands in the image's bottom left.
func (g grid) toImage(p, imageSize fixmath.Vec2) fixmath.Vec2 {
	if !g.isometric {
		return p
	}
	return g.toScreen(p).Add(fixmath.Vec2{X: g.tile.X.Mul(half), Y: imageSize.Y.Sub(g.tile.Y)})
}

// footprint returns the ground that an image stands on. On an isometric grid an image's height is
// not ground, so it is the square whose diamond is as wide as the image and touches its bottom.
func (g grid) footprint(topLeft, size fixmath.Vec2) []fixmath.Vec2 {
	if !g.isometric {
		return rectangle(topLeft, topLeft.Add(size))
	}
	nearest := g.toGround(topLeft.Add(fixmath.Vec2{X: size.X.Mul(half), Y: size.Y}))
	side := size.X.Abs().MulDiv(g.tile.Y, g.tile.X)
	return rectangle(nearest.Sub(fixmath.Vec2{X: side, Y: side}), nearest)
}
