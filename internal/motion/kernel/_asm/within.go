package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The offsets of the fields of a Search.
const (
	searchCentre  = 0
	searchReach   = 8
	searchFirst   = 12
	searchColumns = 16
	searchRows    = 20
	searchPitch   = 24
	searchWrap    = 28
)

// longest is ⌊2^31.5⌋: more than any distance, and the most whose square is a positive int64.
const longest = 3037000499

// packings holds, for each set of lanes, their numbers as bytes.
func packings() Mem {
	data := GLOBL("packings", RODATA|NOPTR)
	for set := range 1 << lanes {
		var packed uint64
		for lane := lanes - 1; lane >= 0; lane-- {
			if set>>lane&1 != 0 {
				packed = packed<<8 | uint64(lane)
			}
		}
		DATA(8*set, U64(packed))
	}
	return data
}

func within() {
	packed, order := packings(), table("discOrder", 0, 4, 1, 5, 2, 6, 3, 7)
	TEXT("withinAVX2", NOSPLIT, "func(found, discs, starts, s *int32) int")
	found, discs, starts, s := argument("found"), argument("discs"), argument("starts"), argument("s")
	centre, reach, most := op(VPBROADCASTQ, at(s, searchCentre)), op(VPBROADCASTD, at(s, searchReach)), constant32(longest)
	inOrder := load(order)
	cell, rows, ends, packings, count := GP64(), GP32(), GP64(), GP64(), GP64()
	MOVL(at(s, searchFirst), cell.As32())
	MOVL(at(s, searchRows), rows)
	MOVL(at(s, searchColumns), ends.As32())
	LEAQ(Mem{Base: starts, Index: ends, Scale: 4}, ends)
	LEAQ(packed, packings)
	XORL(count.As32(), count.As32())

	Label("row")
	place, left := GP64(), GP32()
	MOVL(Mem{Base: starts, Index: cell, Scale: 4}, place.As32())
	MOVL(Mem{Base: ends, Index: cell, Scale: 4}, left)
	SUBL(place.As32(), left)

	Label("eight")
	address := GP64()
	LEAQ(Mem{Base: place, Index: place, Scale: 1}, address)
	// spare returns limit² − distance² for four discs, in the order 0, 2, 1, 3.
	spare := func(offset int) VecVirtual {
		first := Mem{Base: discs, Index: address, Scale: 8, Disp: offset}
		two, next := load(first), load(first.Offset(32))
		x := op(VPSUBD, centre, op(VPUNPCKLQDQ, next, two))
		y := op(VPSRLQ, U8(32), x)
		limit := op(VPMINUD, most, op(VPADDD, reach, op(VPUNPCKHQDQ, next, two)))
		return op(VPSUBQ, op(VPADDQ, op(VPMULDQ, x, x), op(VPMULDQ, y, y)), op(VPMULUDQ, limit, limit))
	}
	near := signs(op(VPERMD, op(VSHUFPS, U8(0b11_01_11_01), spare(64), spare(0)), inOrder))
	valid := GP32()
	MOVL(U32(lanes), valid)
	CMPL(left, valid)
	CMOVLLT(left, valid)
	NOTL(near)
	BZHIL(valid, near, near)
	first := XMM()
	VMOVD(place.As32(), first)
	places := op(VPADDD, op(VPBROADCASTD, first), op(VPMOVZXBD, Mem{Base: packings, Index: near.As64(), Scale: 8}))
	VMOVDQU(places, Mem{Base: found, Index: count, Scale: 4})
	POPCNTL(near, near)
	ADDL(near, count.As32())
	ADDL(U8(lanes), place.As32())
	SUBL(U8(lanes), left)
	JG(LabelRef("eight"))

	ADDL(at(s, searchPitch), cell.As32())
	ANDL(at(s, searchWrap), cell.As32())
	DECL(rows)
	JNZ(LabelRef("row"))
	VZEROUPPER()
	Store(count, ReturnIndex(0))
	RET()
}
