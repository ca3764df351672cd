package rollback

import "math"

// Pace is what peers tell each other, a few times a second or with every packet, to learn whose
// clock is ahead. The one ahead does all the predicting, so it should slow down.
//
// A lead is the true difference plus the time that news takes. The other's lead is that time less
// the difference. So half the gap between the two is the difference, and needs no clock.
type Pace struct {
	Tick Tick
	// Leads is how far the sender was beyond each player's Pace when it came, on average, in
	// sixteenths of a tick. It is math.MinInt16 for a player who was never heard.
	Leads [MaxPlayers]int16
}

const (
	// leadScale is the parts of a tick that leads are counted in, so that averages can creep.
	leadScale = 16
	unheard   = math.MinInt16
	// maxLead, in ticks, keeps a lead within 16 bits.
	maxLead = math.MaxInt16 / leadScale
	// leadSmoothing is the number of samples that a lead is averaged over. With fewer, jitter
	// passes for a lead, and both peers slow down in turn.
	leadSmoothing = 8
	// slowDownEvery, in ticks, spreads out the advice, so that it is not seen as a stutter, and so
	// that the effect of one pause is mostly heard back before the next.
	slowDownEvery = 10
	// slowDownFrom is the least lead, in ticks, that is worth a pause. One tick is within the noise.
	slowDownFrom = 2
)

type pacer struct {
	heard        Players
	peers        [MaxPlayers]peerPace
	sinceAdvised int
}

type peerPace struct {
	tick         Tick
	ours, theirs int
}

// Pace returns this session's pace, to be sent to the other players.
func (s *Session) Pace() Pace {
	pace := Pace{Tick: s.tick}
	for p := range pace.Leads {
		pace.Leads[p] = unheard
		if s.pacer.heard.Has(Player(p)) {
			pace.Leads[p] = int16(s.pacer.peers[p].ours)
		}
	}
	return pace
}

// ReceivePace takes another player's pace. It ignores one that is older than the last,
// or is not a remote player's.
func (s *Session) ReceivePace(from Player, pace Pace) {
	if !(s.config.everyone() &^ s.local).Has(from) || pace.Tick < s.pacer.peers[from].tick {
		return
	}
	peer := &s.pacer.peers[from]
	lead := int(min(max(s.tick-pace.Tick, -maxLead), maxLead)) * leadScale
	if !s.pacer.heard.Has(from) {
		s.pacer.heard |= PlayersOf(from)
		peer.ours = lead
	}
	peer.tick, peer.ours, peer.theirs = pace.Tick, peer.ours+(lead-peer.ours)/leadSmoothing, unheard
	for p := range s.local.All() {
		peer.theirs = max(peer.theirs, int(pace.Leads[p]))
	}
}

// Ahead returns how many ticks this machine is ahead of the slowest other player who is present;
// it is negative if all of them are ahead. It is 0 until paces have gone both ways.
func (s *Session) Ahead() int {
	ahead, known := 0, false
	for p := range (s.pacer.heard & s.ledger.page(s.tick).present &^ s.local).All() {
		if peer := &s.pacer.peers[p]; peer.theirs != unheard {
			if gap := (peer.ours - peer.theirs) / (2 * leadScale); !known || gap > ahead {
				ahead, known = gap, true
			}
		}
	}
	return ahead
}

func (p *pacer) advise(stepped, ahead int) bool {
	p.sinceAdvised = min(p.sinceAdvised+stepped, slowDownEvery)
	if ahead < slowDownFrom || p.sinceAdvised < slowDownEvery {
		return false
	}
	p.sinceAdvised = 0
	return true
}
