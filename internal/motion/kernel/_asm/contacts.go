package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The offsets of the fields of a block, and its size.
const (
	blockX, blockY, blockDistance, blockMost = 0, 32, 64, 96
	blockCounts, blockOpen, blockViolated    = 160, 161, 162
	blockSize                                = 168
)

// coarseLength takes its root in floating point, which is exact: a float32 holds any integer
// below 2^23, and the correctly rounded root of one never reaches the next whole number.
func coarseLength(x, y VecVirtual, lengthSq wide) VecVirtual {
	const exponentOfOne = 127
	size := op(VCVTDQ2PS, op(VPSRLD, U8(11), op2(VPOR, op(VPABSD, x), op(VPABSD, y))))
	shift := op(VPSUBUSW, constant32(exponentOfOne-1), op(VPSRLD, U8(23), size))
	twice := op(VPADDD, shift, shift)
	square := lengthSq.apply(VPSRLVQ, wide{op2(VPAND, constant64(63), twice), op(VPSRLQ, U8(32), twice)})
	narrow := op2(VPOR, square[0], op(VPSLLQ, U8(32), square[1]))
	return op(VPSLLVD, shift, op(VCVTTPS2DQ, op(VSQRTPS, op(VCVTDQ2PS, narrow))))
}

func contacts() {
	TEXT("contactsAVX2", NOSPLIT, "func(blocks, scene *int32, self int, places *int32, count int)")
	block := argument("blocks")
	s := openScene(argument("self"))

	valid := s.next()
	narrowX, narrowY, radius := s.where()
	VMOVDQU(narrowX, at(block, blockX))
	VMOVDQU(narrowY, at(block, blockY))
	x, y := widen(narrowX), widen(narrowY)
	distance := coarseLength(narrowX, narrowY, x.times(x).plus(y.times(y)))
	VMOVDQU(distance, at(block, blockDistance))

	Comment("Deepest and Closest. 56/1024 is 7/128, and 7 times a reach fits.")
	reach := op(VPADDD, spread(s.ownDisc, discRadius), radius)
	deepest := op(VPSUBD, op(VPSRLD, U8(3), reach), reach)
	valid = op2(VPANDN, op2(VPAND, valid, op(VPCMPGTD, constant32(0), reach)), op(VPSUBD, deepest, distance))
	closest := op(VPSUBD, op(VPSRLD, U8(7), op(VPSUBD, reach, op(VPSLLD, U8(3), reach))), reach)
	room := op(VPMAXSD, constant32(0), op(VPSUBD, closest, distance))

	signal := s.signal()
	lead := x.times(widen(op(VPADDD, spread(s.ownSignal, signalIntentX), signal[0])))
	lead = lead.plus(y.times(widen(op(VPADDD, spread(s.ownSignal, signalIntentY), signal[1]))))
	valid = s.meets(valid, signal[3], s.bearings())

	Comment("shareOf. A disc without a stride counts as leaving the largest share.")
	stride, length := signal[2], widen(distance)
	looks := op(VPSRAD, U8(31), op(VPSUBD, op(VPADDD, stride, stride), op(VPADDD, constant32(3), room)))
	limit := widen(op(VPMAXSD, constant32(0), op(VPSUBD, op2(VPANDN, stride, looks), room))).times(length)
	still := op(VPCMPEQD, constant32(0), stride)
	share := widen(room).times(length).plus(lead)
	var most wide
	for i, fixed := range []Op{op(VPSLLQ, U8(32), still), still} {
		half := op(VPSRLQ, U8(1), op2(VPAND, op(VPCMPGTQ, constant32(0), share[i]), share[i]))
		least := YMM()
		VBLENDVPD(op2(VPOR, fixed, op(VPSUBQ, half, limit[i])), limit[i], half, least)
		VMOVDQU(least, at(block, blockMost+32*i))
		most[i] = least
	}
	counts := signs(op2(VPAND, valid, most.minus(length.times(same(spread(s.ownSignal, signalStride)))).high()))
	MOVB(counts.As8(), at(block, blockCounts))
	MOVB(counts.As8(), at(block, blockOpen))
	ADDQ(U32(blockSize), block)
	s.loop()
}

func violated() {
	TEXT("violatedAVX2", NOSPLIT, "func(blocks *int32, count int, x, y int32) bool")
	block, left, all := argument("blocks"), argument("count"), GP8()
	component := func(name string) wide {
		value := XMM()
		VMOVD(Load(Param(name), GP32()), value)
		return same(op(VPBROADCASTD, value))
	}
	x, y := component("x"), component("y")
	MOVB(U8(0), all)

	Label("block")
	along := widen(load(at(block, blockX))).times(x).plus(widen(load(at(block, blockY))).times(y))
	distance := load(at(block, blockDistance))
	allowed := wide{op2(VPAND, constant64(1<<32-1), distance), op(VPSRLQ, U8(32), distance)}
	outside := signs(allowed.plus(wide{at(block, blockMost), at(block, blockMost+32)}).minus(along).high()).As8()
	ANDB(at(block, blockOpen), outside)
	MOVB(outside, at(block, blockViolated))
	ORB(outside, all)
	ADDQ(U32(blockSize), block)
	DECQ(left)
	JNZ(LabelRef("block"))

	VZEROUPPER()
	TESTB(all, all)
	SETNE(all)
	Store(all, ReturnIndex(0))
	RET()
}
