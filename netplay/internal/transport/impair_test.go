package transport

import (
	"encoding/binary"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// mirror is a socket that receives whatever it sends.
type mirror struct {
	net.PacketConn
	packets chan []byte
}

func (m mirror) WriteTo(data []byte, _ net.Addr) (int, error) {
	m.packets <- data
	return len(data), nil
}

func (m mirror) ReadFrom(buffer []byte) (int, net.Addr, error) {
	if data, open := <-m.packets; open {
		return copy(buffer, data), nil, nil
	}
	return 0, nil, net.ErrClosed
}

func (m mirror) Close() error {
	close(m.packets)
	return nil
}

func TestAnImpairedSocketLosesDelaysAndReordersEachWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const sent, delay = 10_000, 20 * time.Millisecond
		socket := impair(mirror{packets: make(chan []byte)}, Impairment{Loss: 0.17, Reorder: 0.28, Delay: delay})
		go func() {
			for range sent {
				_, _ = socket.WriteTo(binary.LittleEndian.AppendUint64(nil, uint64(time.Now().UnixNano())), nil)
				time.Sleep(time.Millisecond)
			}
			time.Sleep(time.Second)
			_ = socket.SetReadDeadline(time.Now())
		}()
		shares, buffer := map[time.Duration]float64{}, make([]byte, 8)
		for _, _, err := socket.ReadFrom(buffer); err == nil; _, _, err = socket.ReadFrom(buffer) {
			shares[time.Since(time.Unix(0, int64(binary.LittleEndian.Uint64(buffer))))] += 1.0 / sent
		}
		require.NoError(t, socket.Close())
		// The tolerance is more than six standard deviations.
		const through = 0.83 * 0.83
		assert.InDeltaMapValues(t, map[time.Duration]float64{
			2 * delay: through * 0.72 * 0.72, 2*delay + holdBack: through * 2 * 0.72 * 0.28, 2*delay + 2*holdBack: through * 0.28 * 0.28,
		}, shares, 0.03)
	})
}
