package slab

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestResizedKeepsValuesAndMemory(t *testing.T) {
	s := []int{1, 2, 3}
	assert.Equal(t, []int{1}, Resized(s, 1))
	assert.Equal(t, s, Resized(s[:0], 3))
	assert.Equal(t, []int{1, 2, 3, 0}, Resized(s, 4))
}

func TestGrownZeroesNewValuesAndNeverShrinks(t *testing.T) {
	s := []int{1, 2, 3}
	assert.Equal(t, []int{1, 2, 3}, Grown(s, 1))
	assert.Equal(t, []int{1, 0, 0}, Grown(s[:1], 3))
	assert.Equal(t, []int{0, 0}, Grown([]int(nil), 2))
}

func TestTakeReusesTheLastFreedBeforeItAppends(t *testing.T) {
	free, items := []int32{0, 2}, []string{"a", "b", "c"}
	for _, want := range []int32{2, 0, 3, 4} {
		assert.Equal(t, want, Take(&free, &items))
	}
	assert.Equal(t, []string{"a", "b", "c", "", ""}, items)
}
