// Package testdata embeds the files that navviz selfcheck needs, so that they exist only once.
package testdata

import "embed"

// Files holds the levels, the smaller scenes, and the hashes that they must give.
//
//go:embed levels golden/selfcheck.txt
//go:embed scenes/buildings.json scenes/door-both-ways.json scenes/head-on.json scenes/pen.json
//go:embed scenes/round-holders.json scenes/sizes.json scenes/stacked.json scenes/through-idlers.json
var Files embed.FS
