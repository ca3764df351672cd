//go:build linux

package netplay

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

const asRelay = "NETPLAY_BENCHMARK_RELAY"

// usage is the relay process's, which therefore counts nothing of the clients.
type usage struct {
	Key, WebAddress string
	// The CPU time is read before and after the collection that measuring live memory takes.
	CPUBefore, CPUAfter time.Duration
	Live, Resident      int64
}

func TestMain(m *testing.M) {
	if os.Getenv(asRelay) == "" {
		os.Exit(m.Run())
	}
	relay, err := Listen(RelayConfig{Silence: patience, Web: WebConfig{Listen: "127.0.0.1:0"}})
	for requests := bufio.NewScanner(os.Stdin); err == nil && requests.Scan(); {
		before, _ := ownUsage()
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		after, resident := ownUsage()
		err = json.NewEncoder(os.Stdout).Encode(usage{relay.Key().String(), relay.WebAddress(), before, after, int64(memory.HeapAlloc + memory.StackInuse), resident})
	}
}

func ownUsage() (cpu time.Duration, resident int64) {
	var r syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &r)
	pages, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(pages), new(int64), &resident)
	return time.Duration(r.Utime.Nano() + r.Stime.Nano()), resident * int64(os.Getpagesize())
}

func startRelayProcess(b *testing.B) (measure func() usage) {
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), asRelay+"=1")
	requests, err := command.StdinPipe()
	require.NoError(b, err)
	answers, err := command.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, command.Start())
	b.Cleanup(func() {
		require.NoError(b, requests.Close())
		require.NoError(b, command.Wait())
	})
	decoder := json.NewDecoder(answers)
	return func() (u usage) {
		fmt.Fprintln(requests)
		require.NoError(b, decoder.Decode(&u))
		return u
	}
}

// BenchmarkRelay has 200 players on loopback each give a command of 32 bytes three times a second.
// An iteration is one second of play. CPU is charged by the ticks really played, so a slow machine cannot flatter it.
func BenchmarkRelay(b *testing.B) {
	const players, tickRate = 200, 30
	for _, run := range []struct {
		transport string
		seats     int
	}{{"quic", 2}, {"quic", 8}, {"websocket", 2}, {"websocket", 8}} {
		b.Run(fmt.Sprintf("%s/rooms-of-%d", run.transport, run.seats), func(b *testing.B) {
			measure := startRelayProcess(b)
			idle := measure()
			key, err := ParseInvitation(idle.Key)
			require.NoError(b, err)
			if run.transport == "websocket" {
				key.Address = idle.WebAddress
			}
			clients := fillRooms(b, key, RoomConfig{Header: replay.Header{TickRate: tickRate}, Players: run.seats}, players)
			playFor(b, clients, 2*time.Second)
			start := measure()
			var ticks int
			for b.Loop() {
				ticks += playFor(b, clients, time.Second)
			}
			end := measure()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(ticks)/players/b.Elapsed().Seconds(), "ticks/s")
			b.ReportMetric(float64((end.CPUBefore-start.CPUAfter).Microseconds())/float64(ticks), "cpu-µs/player/tick")
			b.ReportMetric(float64(end.Live-idle.Live)/players/1024, "live-KiB/player")
			b.ReportMetric(float64(end.Resident-idle.Resident)/players/1024, "resident-KiB/player")
		})
	}
}

func fillRooms(b *testing.B, key Invitation, config RoomConfig, players int) (clients []*Client) {
	for range players / config.Players {
		room, err := Open(b.Context(), key, config)
		require.NoError(b, err)
		for range config.Players {
			client, err := Join(b.Context(), room.Invitation, newLedger(), Config{Header: config.Header, Delay: 2, Window: 8})
			require.NoError(b, err)
			b.Cleanup(func() { require.NoError(b, client.Close()) })
			clients = append(clients, client)
		}
	}
	return clients
}

// playFor spreads the clients over each frame, as separate machines would be.
func playFor(b *testing.B, clients []*Client, duration time.Duration) (ticks int) {
	const slices = 8
	command := make([]byte, 32)
	for frame, end := 0, time.Now().Add(duration); time.Now().Before(end); frame++ {
		for i := frame % slices; i < len(clients); i += slices {
			progress, err := clients[i].Update()
			require.NoError(b, err)
			if ticks += progress.Stepped; progress.Stepped > 0 && (clients[i].Status().Tick+rollback.Tick(i))%10 == 0 {
				require.NoError(b, clients[i].Submit(command))
			}
		}
		time.Sleep(time.Millisecond)
	}
	return ticks
}
