// Package fixmath is fixed-point arithmetic that gives the same bits on every machine.
package fixmath
