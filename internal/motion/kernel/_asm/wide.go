package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// wide is eight 64-bit values: those of the even lanes, and those of the odd.
// As a factor, only the low half of each counts.
type wide [2]Op

func widen(v VecVirtual) wide { return wide{v, op(VPSRLQ, U8(32), v)} }

// same is a factor or a term that is equal in all lanes.
func same(v Op) wide { return wide{v, v} }

func (w wide) apply(instruction func(...Op), other wide) wide {
	return wide{op(instruction, other[0], w[0]), op(instruction, other[1], w[1])}
}

func (w wide) times(other wide) wide { return w.apply(VPMULDQ, other) }
func (w wide) plus(other wide) wide  { return w.apply(VPADDQ, other) }
func (w wide) minus(other wide) wide { return w.apply(VPSUBQ, other) }

// high returns the upper halves, which hold the signs.
func (w wide) high() VecVirtual {
	result := YMM()
	VPBLENDD(U8(0b10101010), w[1], op(VPSRLQ, U8(32), w[0]), result)
	return result
}

// coarse rounds 30 fraction bits away.
func (w wide) coarse() VecVirtual {
	rounded, result := w.plus(same(constant64(1<<29))), YMM()
	VPBLENDD(U8(0b10101010), op(VPSLLQ, U8(2), rounded[1]), op(VPSRLQ, U8(30), rounded[0]), result)
	return result
}
