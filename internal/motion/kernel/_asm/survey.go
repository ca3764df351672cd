package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The offsets of the fields of a Viewer, and then of a View.
const (
	selfX = 4 * iota
	selfY
	selfRadius
	selfDesireX
	selfDesireY
	selfHeadingX
	selfHeadingY
	selfLayers
	selfOverlap
	selfPatience
	selfParallel
)

const (
	viewMet = 8 * iota
	viewOverlapping
	viewClosing
	viewInFront
	viewParallel
	viewFlagged
	viewAhead = viewFlagged + 8*8
	viewAside = viewAhead + 4*64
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
func (w wide) coarse(half Mem) VecVirtual {
	rounded, result := w.plus(same(half)), YMM()
	VPBLENDD(U8(0b10101010), op(VPSLLQ, U8(2), rounded[1]), op(VPSRLQ, U8(30), rounded[0]), result)
	return result
}

// gather returns the four fields of eight records of 16 bytes, whose offsets are in memory.
func gather(records Register, offsets Mem) [4]VecVirtual {
	var rows [4]VecVirtual
	for i := range rows {
		low, high := GP64(), GP64()
		MOVL(offsets.Offset(4*i), low.As32())
		MOVL(offsets.Offset(4*i+16), high.As32())
		rows[i] = YMM()
		VBROADCASTI128(Mem{Base: records, Index: low, Scale: 1}, rows[i])
		VINSERTI128(U8(1), Mem{Base: records, Index: high, Scale: 1}, rows[i], rows[i])
	}
	low01, high01 := op(VPUNPCKLDQ, rows[1], rows[0]), op(VPUNPCKHDQ, rows[1], rows[0])
	low23, high23 := op(VPUNPCKLDQ, rows[3], rows[2]), op(VPUNPCKHDQ, rows[3], rows[2])
	return [4]VecVirtual{
		op(VPUNPCKLQDQ, low23, low01), op(VPUNPCKHQDQ, low23, low01),
		op(VPUNPCKLQDQ, high23, high01), op(VPUNPCKHQDQ, high23, high01),
	}
}

func survey() {
	half := table("half", 1<<29, 0, 1<<29, 0, 1<<29, 0, 1<<29, 0)
	bias := table("bias", 0, 1<<30, 0, 1<<30, 0, 1<<30, 0, 1<<30)
	TEXT("surveyAVX2", NOSPLIT, "func(v, self, places *int32, count int, discs, signals *int32)")
	view, self, places, left := argument("v"), argument("self"), argument("places"), argument("count")
	discs, signals, offsets := argument("discs"), argument("signals"), AllocLocal(4*lanes)
	own := func(field int) VecVirtual { return op(VPBROADCASTD, at(self, field)) }
	zero := YMM()
	VPXOR(zero, zero, zero)
	for _, offset := range []int{0, 32, 64, viewAhead - 32} {
		VMOVDQU(zero, at(view, offset))
	}
	// Each round writes a byte of each set, and eight values of each array.
	sets, arrays := view, GP64()
	MOVQ(view, arrays)

	Label("eight")
	count := XMM()
	VMOVQ(left, count)
	valid := op(VPCMPGTD, rising, op(VPBROADCASTD, count))
	note := func(set int, negative Op) { MOVB(signs(op2(VPAND, negative, valid)).As8(), at(sets, set)) }
	VMOVDQU(op(VPSLLD, U8(4), op2(VPMASKMOVD, at(places, 0), valid)), offsets)

	Comment("Where they are.")
	disc := gather(discs, offsets)
	x, y := widen(op(VPSUBD, own(selfX), disc[0])), widen(op(VPSUBD, own(selfY), disc[1]))
	reach := op(VPADDD, own(selfRadius), disc[2])
	headingX, headingY := same(own(selfHeadingX)), same(own(selfHeadingY))
	forward := x.times(headingX).plus(y.times(headingY))
	VMOVDQU(forward.coarse(half), at(arrays, viewAhead))
	note(viewInFront, same(zero).minus(forward).high())
	VMOVDQU(y.times(headingX).minus(x.times(headingY)).coarse(half), at(arrays, viewAside))
	distanceSq, wideReach := x.times(x).plus(y.times(y)), widen(reach)
	least := wideReach.minus(wideReach.times(same(own(selfOverlap))).apply(VPSRLQ, same(U8(10))))
	note(viewOverlapping, distanceSq.minus(least.times(least)).high())

	Comment("There is no signed shift, so the gap is made positive for it.")
	patience, lifted := XMM(), load(bias)
	VMOVD(at(self, selfPatience), patience)
	gap := distanceSq.minus(wideReach.times(wideReach)).plus(same(lifted)).apply(VPSRLQ, same(patience))
	gap = gap.minus(same(op(VPSRLQ, patience, lifted)))

	Comment("What they signal.")
	signal := gather(signals, offsets)
	note(viewMet, op2(VPANDN, op(VPSUBD, reach, zero), op(VPCMPEQD, zero, op2(VPAND, own(selfLayers), signal[2]))))
	gap = gap.minus(x.times(widen(op(VPSUBD, signal[0], own(selfDesireX)))))
	note(viewClosing, gap.minus(y.times(widen(op(VPSUBD, signal[1], own(selfDesireY))))).high())
	signedByte := func(n int) wide { return widen(op(VPSRAD, U8(24), op(VPSLLD, U8(24-8*n), signal[3]))) }
	along := signedByte(0).times(same(own(selfHeadingX))).plus(signedByte(1).times(same(own(selfHeadingY))))
	note(viewParallel, op(VPCMPGTD, own(selfParallel), along.coarse(half)))
	flags := op2(VPAND, signal[3], valid)
	for bit := range 8 {
		MOVB(signs(op(VPSLLD, U8(15-bit), flags)).As8(), at(sets, viewFlagged+8*bit))
	}

	INCQ(sets)
	ADDQ(U8(4*lanes), arrays)
	ADDQ(U8(4*lanes), places)
	SUBQ(U8(lanes), left)
	JG(LabelRef("eight"))
	VZEROUPPER()
	RET()
}
