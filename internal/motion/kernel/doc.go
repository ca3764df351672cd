// Package kernel is the loops over neighbours, which take eight at a time where the processor can.
//
// Each kernel is defined by its twin in plain Go, and gives the same bits. The twins run on other
// processors, and under the build tag purego. This is the only code that differs between platforms.
package kernel

//go:generate go run -C _asm . -out ../avx2_amd64.s -pkg kernel

// Lanes is how many discs a kernel takes at a time.
const Lanes = 8
