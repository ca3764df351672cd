// Command _asm writes the AVX2 kernels. It is a module of its own, so that the library does not depend on avo.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const lanes = 8

// rising holds 0 to 7.
var rising Mem

func main() {
	ConstraintExpr("!purego")
	rising = table("rising", 0, 1, 2, 3, 4, 5, 6, 7)
	within()
	survey()
	Generate()
}

func table(name string, values ...uint32) Mem {
	data := GLOBL(name, RODATA|NOPTR)
	for i, value := range values {
		DATA(4*i, U32(value))
	}
	return data
}

// argument loads a pointer or an int.
func argument(name string) Register { return Load(Param(name), GP64()) }

func at(base Register, offset int) Mem { return Mem{Base: base, Disp: offset} }

// op returns a new vector that holds the result of an instruction. The operands are in the assembler's order.
func op(instruction func(...Op), operands ...Op) VecVirtual {
	result := YMM()
	instruction(append(operands, result)...)
	return result
}

// op2 is op for the instructions that have only one form.
func op2(instruction func(a, b, result Op), a, b Op) VecVirtual {
	result := YMM()
	instruction(a, b, result)
	return result
}

func load(from Mem) VecVirtual {
	result := YMM()
	VMOVDQU(from, result)
	return result
}

func spread32(value uint32) VecVirtual {
	scalar, vector := GP32(), XMM()
	MOVL(U32(value), scalar)
	VMOVD(scalar, vector)
	return op(VPBROADCASTD, vector)
}

// signs returns the sign bits of eight 32-bit lanes.
func signs(v Op) GPVirtual {
	mask := GP32()
	VMOVMSKPS(v, mask)
	return mask
}
