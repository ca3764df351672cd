// Command _asm writes the AVX2 kernels. It is a module of its own, so that the library does not depend on avo.
package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const lanes = 8

func main() {
	ConstraintExpr("!purego")
	within()
	survey()
	contacts()
	violated()
	prefetch()
	for _, write := range pending {
		write()
	}
	Generate()
}

// pending writes the tables, after all the code. known holds their names.
var (
	pending []func()
	known   = map[string]bool{}
)

func table(name string, values ...uint32) Mem {
	if !known[name] {
		known[name], pending = true, append(pending, func() {
			GLOBL(name, RODATA|NOPTR)
			for i := 0; i < len(values); i += 2 {
				DATA(4*i, U64(uint64(values[i+1])<<32|uint64(values[i])))
			}
		})
	}
	return NewDataAddr(NewStaticSymbol(name), 0)
}

// constant32 and constant64 are vectors in memory with one value in all lanes.
func constant32(value uint32) Mem {
	return table(fmt.Sprintf("all32_%x", value), slices.Repeat([]uint32{value}, lanes)...)
}

func constant64(value uint64) Mem {
	return table(fmt.Sprintf("all64_%x", value), slices.Repeat([]uint32{uint32(value), uint32(value >> 32)}, lanes/2)...)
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

// signs returns the sign bits of eight 32-bit lanes.
func signs(v Op) GPVirtual {
	mask := GP32()
	VMOVMSKPS(v, mask)
	return mask
}
