package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The offsets of the fields of a Viewer.
const (
	selfPlace = 4 * iota
	selfDesireX
	selfDesireY
	selfHeadingX
	selfHeadingY
	selfReach
	selfOverlap
	selfPatience
	selfParallel
	selfPace
)

// Those of a View.
const (
	viewMet = 8 * iota
	viewNear
	viewOverlapping
	viewClosing
	viewInFront
	viewParallel
	viewSlower
	viewInQueue
	viewInLine
	viewFlagged
	viewAhead = viewFlagged + 8*8
	viewAside = viewAhead + 4*64
)

func survey() {
	TEXT("surveyAVX2", NOSPLIT, "func(v, scene, self, places *int32, count int)")
	// Each round writes a byte of each set, and eight values of each array.
	sets, arrays, self, place := argument("v"), argument("v"), argument("self"), GP64()
	MOVL(at(self, selfPlace), place.As32())
	MOVQ(U32(0), at(sets, viewMet))
	s := openScene(place)
	own := func(field int) VecVirtual { return spread(self, field) }
	note := func(set int, negative Op) { MOVB(signs(negative).As8(), at(sets, set)) }

	valid := s.next()
	Comment("Where they are.")
	narrowX, narrowY, radius := s.where()
	x, y, reach := widen(narrowX), widen(narrowY), op(VPADDD, spread(s.ownDisc, discRadius), radius)
	valid = op2(VPAND, valid, op(VPCMPGTD, constant32(0), reach))
	distanceSq, near := x.times(x).plus(y.times(y)), widen(op(VPADDD, own(selfReach), radius))
	note(viewNear, op2(VPANDN, valid, near.times(near).minus(distanceSq).high()))
	wideReach := widen(reach)
	least := wideReach.minus(wideReach.times(same(own(selfOverlap))).apply(VPSRLQ, same(U8(10))))
	note(viewOverlapping, distanceSq.minus(least.times(least)).high())

	Comment("There is no signed shift, so the gap is made positive for it.")
	patience := XMM()
	VMOVD(at(self, selfPatience), patience)
	gap := distanceSq.minus(wideReach.times(wideReach)).plus(same(constant64(1<<62))).apply(VPSRLQ, same(patience))
	gap = gap.minus(same(op(VPSRLQ, patience, load(constant64(1<<62)))))

	Comment("Where they are by the heading.")
	headingX, headingY := same(own(selfHeadingX)), same(own(selfHeadingY))
	forward := x.times(headingX).plus(y.times(headingY))
	note(viewInFront, forward.apply(VPCMPGTQ, same(constant32(0))).high())
	ahead := forward.coarse()
	VMOVDQU(ahead, at(arrays, viewAhead))
	aside := y.times(headingX).minus(x.times(headingY)).coarse()
	VMOVDQU(aside, at(arrays, viewAside))
	aside = op(VPABSD, aside)
	short := op(VPSUBD, ahead, op(VPSUBD, ahead, reach))
	note(viewInLine, op2(VPAND, short, op(VPSUBD, reach, op(VPADDD, aside, aside))))
	note(viewInQueue, op2(VPAND, op(VPSUBD, ahead, short), op(VPSUBD, reach, op(VPSUBD, reach, aside))))

	Comment("What they signal.")
	signal := s.signal()
	note(viewSlower, op(VPSUBD, own(selfPace), signal[2]))
	gap = gap.minus(x.times(widen(op(VPSUBD, signal[0], own(selfDesireX)))))
	note(viewClosing, gap.minus(y.times(widen(op(VPSUBD, signal[1], own(selfDesireY))))).high())
	bearings := s.bearings()
	note(viewMet, s.meets(valid, signal[3], bearings))
	signedByte := func(n int) wide { return widen(op(VPSRAD, U8(24), op(VPSLLD, U8(24-8*n), bearings))) }
	along := signedByte(0).times(same(own(selfHeadingX))).plus(signedByte(1).times(same(own(selfHeadingY))))
	note(viewParallel, op(VPCMPGTD, own(selfParallel), along.coarse()))
	for bit := 1; bit < 8; bit++ {
		note(viewFlagged+8*bit, op(VPSLLD, U8(aloftShift-bit), bearings))
	}
	INCQ(sets)
	ADDQ(U8(4*lanes), arrays)
	s.loop()
}
