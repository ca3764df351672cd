package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The offsets of the fields of a Scene, a Disc and a Signal.
const (
	sceneDiscs, sceneSignals, sceneSize                                     = 0, 24, 32
	discX, discY, discRadius                                                = 0, 4, 8
	signalIntentX, signalIntentY, signalStride, signalLayers, signalBearing = 0, 4, 8, 12, 16
)

// aloftShift takes the flag Aloft from the word of the bearing to the sign.
const aloftShift = 15

// scene is a kernel's loop over the places of a Scene, as one of its discs sees them.
type scene struct {
	places, left, discs, signals, size, ownDisc, ownSignal Register
	// offsets holds those of eight discs and of their signals, and sought the own layers with their halves swapped.
	offsets, sought Mem
}

func openScene(self Register) scene {
	from := argument("scene")
	s := scene{
		places: argument("places"), left: argument("count"), discs: GP64(), signals: GP64(), size: from,
		ownDisc: GP64(), ownSignal: self, offsets: AllocLocal(8 * lanes), sought: AllocLocal(8),
	}
	MOVQ(at(from, sceneDiscs), s.discs)
	MOVQ(at(from, sceneSignals), s.signals)
	IMUL3Q(U8(16), self, s.ownDisc)
	ADDQ(s.discs, s.ownDisc)
	IMULQ(at(from, sceneSize), s.ownSignal)
	ADDQ(s.signals, s.ownSignal)
	sought := GP32()
	RORXL(U8(16), at(s.ownSignal, signalLayers), sought)
	MOVL(sought, s.sought)
	return s
}

func spread(base Register, offset int) VecVirtual { return op(VPBROADCASTD, at(base, offset)) }

// next begins a round, and returns the lanes that have a place. The others look at the first disc.
func (s scene) next() (valid VecVirtual) {
	Label("eight")
	count := XMM()
	VMOVQ(s.left, count)
	valid = op(VPCMPGTD, table("rising", 0, 1, 2, 3, 4, 5, 6, 7), op(VPBROADCASTD, count))
	places := op2(VPMASKMOVD, at(s.places, 0), valid)
	VMOVDQU(op(VPSLLD, U8(4), places), s.offsets)
	VMOVDQU(op(VPMULLD, spread(s.size, sceneSize), places), s.offsets.Offset(4*lanes))
	return valid
}

// loop ends a round, and the kernel after the last.
func (s scene) loop() {
	ADDQ(U8(4*lanes), s.places)
	SUBQ(U8(lanes), s.left)
	JG(LabelRef("eight"))
	VZEROUPPER()
	RET()
}

// gather returns the first words of the 16 bytes at each of eight offsets.
func gather(words int, first Mem, offsets Mem) (fields []VecVirtual) {
	var rows [4]VecVirtual
	for i := range rows {
		low, high := GP64(), GP64()
		MOVL(offsets.Offset(4*i), low.As32())
		MOVL(offsets.Offset(4*i+16), high.As32())
		rows[i] = YMM()
		VBROADCASTI128(first.Idx(low, 1), rows[i])
		VINSERTI128(U8(1), first.Idx(high, 1), rows[i], rows[i])
	}
	for _, unpack := range []func(...Op){VPUNPCKLDQ, VPUNPCKHDQ}[:(words+1)/2] {
		low, high := op(unpack, rows[1], rows[0]), op(unpack, rows[3], rows[2])
		if fields = append(fields, op(VPUNPCKLQDQ, high, low)); len(fields) < words {
			fields = append(fields, op(VPUNPCKHQDQ, high, low))
		}
	}
	return fields
}

// where returns the offsets to eight discs, and their radii.
func (s scene) where() (x, y, radius VecVirtual) {
	disc := gather(3, at(s.discs, 0), s.offsets)
	return op(VPSUBD, spread(s.ownDisc, discX), disc[0]), op(VPSUBD, spread(s.ownDisc, discY), disc[1]), disc[2]
}

// signal returns the intents, the strides and the layers of eight signals, and bearings their last words.
func (s scene) signal() []VecVirtual { return gather(4, at(s.signals, 0), s.offsets.Offset(4*lanes)) }

func (s scene) bearings() VecVirtual {
	return gather(1, at(s.signals, signalBearing), s.offsets.Offset(4*lanes))[0]
}

// meets clears the signs of the lanes whose signals do not meet the own.
func (s scene) meets(lanes, layers, bearings VecVirtual) VecVirtual {
	ignored := op(VPCMPEQD, constant32(0), op2(VPAND, op(VPBROADCASTD, s.sought), layers))
	parted := op(VPSLLD, U8(aloftShift), op2(VPXOR, spread(s.ownSignal, signalBearing), bearings))
	return op2(VPANDN, lanes, op2(VPOR, ignored, parted))
}
