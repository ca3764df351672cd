package land

import "slices"

// Keys is a set of keys.
type Keys uint32

// Anyone is the key that every agent holds.
const Anyone Keys = 1 << 31

// locks lists the different sets of keys that gates have, in no order.
type locks []lock

type lock struct {
	keys  Keys
	gates int32
}

// add counts a gate in or, with a step of −1, out.
func (ls *locks) add(keys Keys, step int32) {
	if keys == 0 {
		return
	}
	i := slices.IndexFunc(*ls, func(l lock) bool { return l.keys == keys })
	if i < 0 {
		i, *ls = len(*ls), append(*ls, lock{keys: keys})
	}
	if (*ls)[i].gates += step; (*ls)[i].gates == 0 {
		*ls = slices.Delete(*ls, i, i+1)
	}
}

// master returns one set of keys for all those that open the same gates, so that allies share a view.
func (ls locks) master(keys Keys) Keys {
	var opened, shut Keys
	for _, l := range ls {
		switch {
		case l.keys&Anyone != 0:
		case l.keys&keys != 0:
			opened |= l.keys
		default:
			shut |= l.keys
		}
	}
	return opened&^shut | Anyone
}

func (ls locks) anyOpen() bool {
	return slices.ContainsFunc(ls, func(l lock) bool { return l.keys&Anyone != 0 })
}
