package search

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

func TestLandmarksAreTakenUnlessTheyCostTooMuch(t *testing.T) {
	assert.NotNil(t, NewIndex(testlevel.RandomGrid(1, 48, 48, 10).Build(t).Mesh).landmarks)

	fence := testlevel.Room(2000, 2000)
	for y := 1.0; y < 2000; y += 4 {
		fence.Obstacles = append(fence.Obstacles, testlevel.Rect(1000, y, 1000.1, y+0.1))
	}
	assert.Nil(t, NewIndex(fence.Build(t).Mesh).landmarks)
}
