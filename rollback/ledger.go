package rollback

// Horizon is how far beyond the confirmed tick a session takes turns. No player gets that far
// ahead, since each runs at most a window past the other's last turn, and writes a delay past that.
const Horizon = 2 * (MaxWindow + MaxDelay + 1)

// reach is the most that a player's last turn can lie beyond that player's confirmed tick.
const reach = Horizon / 2

// ledger is a ring of the ticks round the confirmed one.
type ledger struct {
	pages []page
	// past is how many ticks before the confirmed one the ring holds.
	past Tick
}

// page is one tick. Its present and hash are those of its latest step.
type page struct {
	tick    Tick
	turns   []entry
	present Players
	hash    uint64
}

func newLedger(config *Config) ledger {
	past := max(config.History, reach) + config.SnapshotInterval
	pages := make([]page, past+1+Horizon)
	entries := make([]entry, len(pages)*config.Players)
	room := make([]byte, len(entries)*config.TurnSize)
	for i := range entries {
		entries[i].commands = room[i*config.TurnSize:][:0:config.TurnSize]
	}
	for i := range pages {
		pages[i] = page{tick: -1, turns: entries[i*config.Players:][:config.Players]}
	}
	return ledger{pages, Tick(past)}
}

// page returns a tick's page, wiping the older one in its place. The tick must be within the ring.
func (l *ledger) page(tick Tick) *page {
	p := &l.pages[tick%Tick(len(l.pages))]
	if p.tick != tick {
		p.tick = tick
		for i := range p.turns {
			p.turns[i] = entry{commands: p.turns[i].commands[:0]}
		}
	}
	return p
}

func (l *ledger) turn(tick Tick, p Player) *entry { return &l.page(tick).turns[p] }

// snapshotRing holds the recent snapshots. They are taken at multiples of the interval, so that all peers
// have the same ticks, and at the start, which takes the place of the multiple before it.
type snapshotRing struct {
	snapshots [][]byte
	interval  Tick
	start     Tick
}

func newSnapshotRing(config *Config) snapshotRing {
	snapshots := make([][]byte, (config.History+config.Window+1)/config.SnapshotInterval+2)
	for i := range snapshots {
		snapshots[i] = make([]byte, 0, config.SnapshotSize)
	}
	return snapshotRing{snapshots: snapshots, interval: Tick(config.SnapshotInterval)}
}

// latest returns the last tick with a snapshot that is not after the given one.
func (r *snapshotRing) latest(tick Tick) Tick { return max(tick-tick%r.interval, r.start) }

func (r *snapshotRing) slot(tick Tick) *[]byte {
	return &r.snapshots[tick/r.interval%Tick(len(r.snapshots))]
}

// at returns a tick's snapshot, or nil if it is not one that has any.
func (r *snapshotRing) at(tick Tick) []byte {
	if r.latest(tick) != tick {
		return nil
	}
	return *r.slot(tick)
}

// take saves the game, if the tick is one that has a snapshot.
func (r *snapshotRing) take(tick Tick, game Game) {
	if r.latest(tick) == tick {
		slot := r.slot(tick)
		*slot = game.AppendSnapshot((*slot)[:0])
	}
}
