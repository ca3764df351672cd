// Package level reads levels from the files that designers save, as outlines that
// [navmesh.Build] takes.
//
//   - [Load] and [LoadFS] read a Tiled map (.tmx, .tmj, .json), an LDtk project (.ldtk),
//     a Moving AI grid (.map) or a JSON list of polygons. The contents decide the format,
//     not the file's name.
//   - [Level.Objects] holds the start points, mines and zones that were drawn with it.
//   - [Level.Properties] and [Level.Layers] hold what was set on the map and its layers.
//   - [Level.AppendJSON] writes a level.
//
// No number passes through a float, so a file gives the same level on every machine.
// Byte-order marks, UTF-16 and Windows line ends make no difference. A mistake in a file
// is an [*Error], which says where it is. docs/formats.md has the formats and their limits.
package level
