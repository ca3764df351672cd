package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// prefetch needs nothing that any amd64 lacks. There is at least one column.
func prefetch() {
	TEXT("prefetch", NOSPLIT, "func(p *int32, row uintptr)")
	p, row, column, left := argument("p"), argument("row"), GP64(), GP64()
	MOVQ(at(p, 0), column)
	MOVQ(at(p, 8), left)
	Label("column")
	address := GP64()
	MOVQ(at(column, 8), address)
	IMULQ(row, address)
	ADDQ(at(column, 0), address)
	PREFETCHT0(at(address, 0))
	ADDQ(U8(16), column)
	DECQ(left)
	JNZ(LabelRef("column"))
	RET()
}
