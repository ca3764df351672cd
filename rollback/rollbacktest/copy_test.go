package rollbacktest_test

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/rollback/rollbacktest"
	"github.com/fixnav/fixnav/state"
)

type soldier struct {
	at     fixmath.Vec2
	health int8
	angry  bool
}

type chain struct {
	name string
	next *chain
}

func (c *chain) clone() *chain {
	if c == nil {
		return nil
	}
	return &chain{c.name, c.next.clone()}
}

type rules struct{ damage int32 }

var sharedRules = &rules{damage: 7}

type realm struct {
	soldiers []soldier
	scores   map[uint8]float32
	titles   *chain
	seasons  [2]uint16
	routes   state.Pool[int32]
	random   fixmath.Rand
	mode     any
	rules    *rules
	notify   func()
	cache    []int `rollback:"-"`
}

func newRealm() *realm {
	return &realm{rules: sharedRules, mode: uint32(0), notify: func() {}, cache: []int{1}}
}

func copyRealm(dst, src *realm) {
	dst.soldiers, dst.scores, dst.titles = slices.Clone(src.soldiers), maps.Clone(src.scores), src.titles.clone()
	dst.seasons, dst.random, dst.mode = src.seasons, src.random, src.mode
	dst.routes.Resize(src.routes.Len())
	for row := range src.routes.Len() {
		dst.routes.Set(row, src.routes.At(row))
	}
}

func TestCheckCopy(t *testing.T) {
	// Each flaw is made after a right copy, given what the destination held before it.
	for want, flaw := range map[string]func(dst, src, old *realm){
		"leaves behind seasons[]":     func(dst, _, old *realm) { dst.seasons[1] = old.seasons[1] },
		"leaves behind random.State":  func(dst, _, old *realm) { dst.random = old.random },
		"leaves behind mode":          func(dst, _, old *realm) { dst.mode = old.mode },
		"leaves behind titles.next":   func(dst, _, _ *realm) { dst.titles.next = nil },
		"leaves behind routes":        func(dst, _, _ *realm) { dst.routes.Resize(1) },
		"leaves behind scores":        func(dst, _, old *realm) { maps.Copy(dst.scores, old.scores) },
		"shares the memory of titles": func(dst, src, _ *realm) { dst.titles = src.titles },
		"leaves behind soldiers": func(dst, _, old *realm) {
			dst.soldiers = append(dst.soldiers, old.soldiers[min(len(dst.soldiers), len(old.soldiers)):]...)
		},
		"leaves behind soldiers[].at.Y, soldiers[].angry": func(dst, _, _ *realm) {
			for i, s := range dst.soldiers {
				dst.soldiers[i] = soldier{at: fixmath.Vec2{X: s.at.X}, health: s.health, angry: false}
			}
		},
		"shares the memory of soldiers, scores": func(dst, src, _ *realm) { dst.soldiers, dst.scores = src.soldiers, src.scores },
	} {
		assert.EqualError(t, rollbacktest.CheckCopy(newRealm, func(dst, src *realm) error {
			old := *dst
			copyRealm(dst, src)
			flaw(dst, src, &old)
			return nil
		}), "rollbacktest: the copy "+want)
	}
	assert.Equal(t, &rules{damage: 7}, sharedRules, "what all states share is left alone")
}

func TestCheckCopyPassesARightCopy(t *testing.T) {
	forgetSeasons := func(dst, src *realm) error {
		copyRealm(dst, src)
		dst.seasons = [2]uint16{}
		return nil
	}
	assert.NoError(t, rollbacktest.CheckCopy(newRealm, forgetSeasons, "seasons"))
	assert.ErrorIs(t, rollbacktest.CheckCopy(newRealm, func(_, _ *realm) error { return io.EOF }), io.EOF)
}

func TestCheckCopyTellsBoolsApart(t *testing.T) {
	type switches struct{ left, right bool }
	assert.EqualError(t, rollbacktest.CheckCopy(func() *switches { return new(switches) }, func(dst, src *switches) error {
		*dst = switches{src.left, src.left}
		return nil
	}), "rollbacktest: the copy leaves behind right")
}

func TestCheckCopyLeavesLocksOpen(t *testing.T) {
	type guarded struct {
		lock sync.Mutex
		gold int32
	}
	assert.NoError(t, rollbacktest.CheckCopy(func() *guarded { return new(guarded) }, func(dst, src *guarded) error {
		require.True(t, src.lock.TryLock())
		dst.gold = src.gold
		return nil
	}))
}

func TestCheckCopyNamesAWorld(t *testing.T) {
	arena := must(army.NewArena(2, 2, 1))
	for want, copyWorld := range map[string]func(dst, src *army.Game) error{
		"<nil>": func(dst, src *army.Game) error { return dst.Restore(src.AppendSnapshot(nil)) },
		"rollbacktest: the copy leaves behind World": func(_, _ *army.Game) error { return nil },
		"rollbacktest: the copy shares the memory of World": func(dst, src *army.Game) error {
			*dst = *src
			return nil
		},
	} {
		assert.Equal(t, want, fmt.Sprint(rollbacktest.CheckCopy(arena.NewGame, copyWorld, "units", "polygon")))
	}
}

type squad struct {
	members []*member
}

type member struct {
	squad  *squad
	leader *member
	rank   uint8
}

func TestCheckCopyEndsOnCycles(t *testing.T) {
	newMember := func() *member {
		m := &member{squad: new(squad), rank: 1}
		m.leader, m.squad.members = m, []*member{m}
		return m
	}
	assert.ErrorContains(t, rollbacktest.CheckCopy(newMember, func(_, _ *member) error { return nil }), "rank")
}
