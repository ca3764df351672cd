package netplay

import (
	"math"
	"time"

	"github.com/fixnav/fixnav/rollback"
)

const (
	// harmlessLead, in ticks, is within the noise: of two players in step, one is always a turn ahead.
	harmlessLead = 1.5
	// Each tick of lead beyond that slows the clock by slowingPerTick, up to mostSlowing, which is
	// too little to be seen as a stutter.
	slowingPerTick, mostSlowing = 0.05, 0.15
	// mostDue is the most new ticks in one Update, so that catching up does not freeze the screen.
	mostDue = 16
	// A player gains on real time by at most mostCredit and clockDrift, however far ahead another's turns are.
	// Otherwise one with a fast clock could make the match run fast for all.
	mostCredit, clockDrift = 2 * time.Second, 0.01
)

// clock turns time into ticks.
type clock struct {
	tickTime time.Duration
	last     time.Time
	// owed is the ticks that are due and not played. More than one is forgotten, so a stall is not made up for.
	owed float64
	// gained is how far the ticks played have lately outrun real time.
	gained time.Duration
}

// due returns the ticks to play now, for a player whose turns lead the slowest other's by so many ticks.
func (c *clock) due(now time.Time, lead float64) int {
	slowing := min(max(lead-harmlessLead, 0)*slowingPerTick, mostSlowing)
	elapsed := now.Sub(c.last)
	c.gained = max(c.gained-time.Duration(float64(elapsed)*(1+clockDrift)), 0)
	c.owed = min(c.owed+elapsed.Seconds()/c.tickTime.Seconds()*(1-slowing), mostDue)
	c.last = now
	return int(c.owed)
}

// credit returns the most ticks that a player may hurry through now.
func (c *clock) credit() int { return int((mostCredit - c.gained) / c.tickTime) }

func (c *clock) played(ticks int) {
	c.owed = min(c.owed-float64(min(ticks, int(c.owed))), 1)
	c.gained += time.Duration(ticks) * c.tickTime
}

func (c *clock) blend() float64 { return min(c.owed, 1) }

// delayPatience is the time between changes of the input delay, each of one tick. It takes four times
// as long to fall as to rise, so that jitter does not make it flap.
const delayPatience = 250 * time.Millisecond

// inputDelay follows the round trip. A turn that arrives that long after it was due was predicted
// for as long, less the delay; the aim is that this fills half the window, leaving half for losses.
type inputDelay struct {
	ticks, least, window int
	// steady is when the delay was last right, or changed.
	steady time.Time
}

func (d *inputDelay) follow(roundTrip float64, now time.Time) {
	wanted := min(max(int(math.Ceil(roundTrip))-d.window/2, d.least), rollback.MaxDelay)
	switch waited := now.Sub(d.steady); {
	case wanted > d.ticks && waited >= delayPatience:
		d.ticks++
	case wanted < d.ticks && waited >= 4*delayPatience:
		d.ticks--
	case wanted != d.ticks:
		return
	}
	d.steady = now
}
