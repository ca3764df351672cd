package rollbacktest

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"slices"
	"sort"
	"time"

	"github.com/fixnav/fixnav/fixmath"
)

// defaultHoldBack lets about three packets overtake, at 30 a second.
const defaultHoldBack = 100 * time.Millisecond

// Impairment says how bad a network is. The zero value is perfect.
type Impairment struct {
	// Seed decides every chance.
	Seed uint64
	// Loss, Reorder and Duplicate are the shares of packets, from 0 to 1, that vanish,
	// that are held back so that later ones overtake them, and that arrive twice.
	Loss, Reorder, Duplicate float64
	// Delay is the least time one way, and Jitter the most that is added at random.
	// Jitter alone keeps packets in order.
	Delay, Jitter time.Duration
	// HoldBack is the time added to a reordered packet. The default is 100 ms.
	HoldBack time.Duration
}

func (i Impairment) check() error {
	for _, share := range []float64{i.Loss, i.Reorder, i.Duplicate} {
		if !(share >= 0 && share <= 1) {
			return fmt.Errorf("rollbacktest: a share of packets is %v, want 0 to 1", share)
		}
	}
	for _, span := range []time.Duration{i.Delay, i.Jitter, i.HoldBack} {
		if span < 0 || span > time.Hour {
			return fmt.Errorf("rollbacktest: a delay is %v, want 0 to an hour", span)
		}
	}
	return nil
}

// Packet is some bytes on their way between two numbered nodes.
type Packet struct {
	From, To int
	Data     []byte
}

// Traffic counts what a network did.
type Traffic struct {
	// Reordered is the number of packets that arrived after one that was sent later on the same route.
	Sent, Lost, Duplicated, Delivered, Reordered int
}

// Network is a simulated one, whose time passes only in Advance. The same calls give the same results.
type Network struct {
	impairment Impairment
	random     fixmath.Rand
	now        time.Duration
	// flights are in order of arrival.
	flights []flight
	routes  map[[2]int]*route
	traffic Traffic
}

type flight struct {
	Packet
	arrival time.Duration
	serial  int
}

type route struct {
	lastArrival  time.Duration
	newestSerial int
}

// NewNetwork returns a network with nothing in flight.
func NewNetwork(impairment Impairment) (*Network, error) {
	if err := impairment.check(); err != nil {
		return nil, err
	}
	return &Network{impairment: impairment, random: fixmath.NewRand(impairment.Seed), routes: map[[2]int]*route{}}, nil
}

// Send copies a packet into the network.
func (n *Network) Send(packet Packet) {
	n.traffic.Sent++
	if n.chance(n.impairment.Loss) {
		n.traffic.Lost++
		return
	}
	n.launch(packet)
	if n.chance(n.impairment.Duplicate) {
		n.traffic.Duplicated++
		n.launch(packet)
	}
}

func (n *Network) launch(packet Packet) {
	packet.Data = bytes.Clone(packet.Data)
	route := n.route(packet)
	jitter := time.Duration(n.random.Uint64N(uint64(n.impairment.Jitter) + 1))
	route.lastArrival = max(route.lastArrival, n.now+n.impairment.Delay+jitter)
	arrival := route.lastArrival
	if n.chance(n.impairment.Reorder) {
		arrival += cmp.Or(n.impairment.HoldBack, defaultHoldBack)
	}
	at := sort.Search(len(n.flights), func(i int) bool { return n.flights[i].arrival > arrival })
	n.flights = slices.Insert(n.flights, at, flight{packet, arrival, n.traffic.Sent})
}

func (n *Network) route(packet Packet) *route {
	key := [2]int{packet.From, packet.To}
	if n.routes[key] == nil {
		n.routes[key] = new(route)
	}
	return n.routes[key]
}

func (n *Network) chance(share float64) bool { return float64(n.random.Uint64()>>11) < share*(1<<53) }

// Advance lets time pass.
func (n *Network) Advance(elapsed time.Duration) { n.now += max(elapsed, 0) }

// Arrivals yields the packets that have arrived, in order, and takes them out of the network.
// Their data is the caller's to keep.
func (n *Network) Arrivals() iter.Seq[Packet] {
	return func(yield func(Packet) bool) {
		for len(n.flights) > 0 && n.flights[0].arrival <= n.now {
			landed := n.flights[0]
			n.flights = n.flights[1:]
			n.traffic.Delivered++
			if route := n.route(landed.Packet); landed.serial < route.newestSerial {
				n.traffic.Reordered++
			} else {
				route.newestSerial = landed.serial
			}
			if !yield(landed.Packet) {
				return
			}
		}
	}
}

// Traffic returns the counts so far.
func (n *Network) Traffic() Traffic { return n.traffic }
