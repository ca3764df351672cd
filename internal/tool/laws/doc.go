// Package laws has only tests: those that hold the library's source to its rules on
// determinism and on what may import what.
package laws
