package rollbacktest_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/rollback/rollbacktest"
)

const packetCount = 10_000

// transmit sends a numbered packet every 10 ms, and returns the numbers as they arrive and their delays.
func transmit(impairment rollbacktest.Impairment) (order []int, delays []time.Duration, traffic rollbacktest.Traffic) {
	const gap = 10 * time.Millisecond
	network, data := must(rollbacktest.NewNetwork(impairment)), make([]byte, 2)
	for now := range packetCount + 100 {
		if now < packetCount {
			binary.LittleEndian.PutUint16(data, uint16(now))
			network.Send(rollbacktest.Packet{To: 1, Data: data})
		}
		for packet := range network.Arrivals() {
			sent := int(binary.LittleEndian.Uint16(packet.Data))
			order, delays = append(order, sent), append(delays, time.Duration(now-sent)*gap)
		}
		network.Advance(gap)
	}
	return order, delays, network.Traffic()
}

func TestJitterAloneKeepsOrder(t *testing.T) {
	order, delays, _ := transmit(rollbacktest.Impairment{Delay: 50 * time.Millisecond, Jitter: 40 * time.Millisecond})
	assert.Len(t, order, packetCount)
	assert.True(t, slices.IsSorted(order))
	assert.GreaterOrEqual(t, slices.Min(delays), 50*time.Millisecond)
	assert.Less(t, slices.Min(delays), 70*time.Millisecond)
	assert.Equal(t, 90*time.Millisecond, slices.Max(delays))
}

func TestSharesAreAsAsked(t *testing.T) {
	impairment := rollbacktest.Impairment{Seed: 1, Loss: 0.17, Reorder: 0.28, Duplicate: 0.1}
	order, _, traffic := transmit(impairment)
	distinct, overtaken, newest := len(slices.Compact(slices.Sorted(slices.Values(order)))), 0, 0
	for _, number := range order {
		if newest = max(newest, number); number < newest {
			overtaken++
		}
	}
	assert.Equal(t, rollbacktest.Traffic{Sent: packetCount, Lost: packetCount - distinct, Duplicated: len(order) - distinct, Delivered: len(order), Reordered: overtaken}, traffic)
	assert.InDelta(t, 0.17, float64(traffic.Lost)/packetCount, 0.015)
	assert.InDelta(t, 0.28, float64(overtaken)/float64(len(order)), 0.015)
	assert.InDelta(t, 0.1, float64(traffic.Duplicated)/float64(distinct), 0.015)

	again, _, _ := transmit(impairment)
	assert.Equal(t, order, again)
	impairment.Seed++
	again, _, _ = transmit(impairment)
	assert.NotEqual(t, order, again)
}

func TestBadImpairments(t *testing.T) {
	for _, impairment := range []rollbacktest.Impairment{{Loss: 17}, {Reorder: -1}, {Duplicate: math.NaN()}, {Jitter: -1}, {Delay: math.MaxInt64}} {
		_, err := rollbacktest.NewNetwork(impairment)
		assert.Error(t, err, impairment)
	}
}
