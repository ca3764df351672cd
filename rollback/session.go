package rollback

import "fmt"

// Session runs a game from the turns of its players. Only one goroutine may use it at a time,
// and nothing else may step or restore the game meanwhile.
type Session struct {
	game   Game
	config Config

	// origin ≤ confirmed ≤ tick. Turns up to origin were skipped by a checkpoint, and may be missing.
	origin, confirmed, tick Tick
	// firstWrong is the first tick that was played with a turn now known to be wrong, or never.
	firstWrong Tick

	local     Players
	seats     [MaxPlayers]seat
	ledger    ledger
	snapshots snapshotRing
	pacer     pacer
	stats     Stats

	commands []Command
	parked   []byte
}

// Stats counts what a session has done since it was made.
type Stats struct {
	// Rollbacks is the number of rewinds. Resimulated is the ticks that they played again,
	// and Deepest the most that any one did.
	Rollbacks, Resimulated, Deepest int64
	// Stalls is the number of calls of Advance that the window cut short.
	Stalls int64
}

// New starts a session on a game, which is at tick 0 or else is restored to config.Start.
func New(game Game, config Config) (*Session, error) {
	if game == nil {
		return nil, refuse(ErrInvalid, "the game is nil")
	}
	if err := config.check(); err != nil {
		return nil, err
	}
	config.fillDefaults()
	s := &Session{game: game, config: config, local: config.Local, ledger: newLedger(&config), snapshots: newSnapshotRing(&config)}
	s.config.Start = nil
	for p := range s.seats {
		s.seats[p] = seat{droppedAt: never, delay: Tick(config.Delay)}
	}
	var start Checkpoint
	if config.Start != nil {
		start = *config.Start
		if err := s.adopt(start); err != nil {
			return nil, err
		}
	}
	s.origin = start.Tick
	s.begin(start.Tick, start.Present)
	return s, nil
}

// Tick returns the tick that the game is at.
func (s *Session) Tick() Tick { return s.tick }

// Confirmed returns the last tick that was played with all of its turns, and so is final.
func (s *Session) Confirmed() Tick { return s.confirmed }

// Stats returns the session's counts.
func (s *Session) Stats() Stats { return s.stats }

// Progress is what a call of Advance did.
type Progress struct {
	// Stepped is the number of new ticks, and Resimulated that of the ticks played again before them.
	Stepped, Resimulated int
	// Waiting is whose turns the session has stalled for. It is empty unless the window held it back.
	Waiting Players
	// SlowDown advises the caller to let one due tick pass, because this machine is ahead. See Pace.
	SlowDown bool
}

// Advance corrects any wrong prediction, confirms what it can, and plays up to due new ticks: the
// number that the caller's clock says have passed. It plays fewer if the window or MaxCatchUp
// forbids more, and does not remember the rest. With 0, it only corrects and confirms.
//
// It fails only if the game cannot restore its own snapshot, and then plays no further.
func (s *Session) Advance(due int) (progress Progress, err error) {
	for due = min(due, s.config.MaxCatchUp); ; progress.Stepped++ {
		if progress.Stepped < due {
			s.writeTurns(s.tick + 1)
		}
		if err := s.settle(&progress); err != nil {
			return progress, err
		}
		if progress.Stepped >= due {
			break
		}
		if progress.Waiting = s.missing(s.tick + 1 - Tick(s.config.Window)); progress.Waiting != 0 {
			s.stats.Stalls++
			break
		}
		s.tick++
		s.play(s.tick, false)
	}
	progress.SlowDown = s.pacer.advise(progress.Stepped, s.Ahead())
	return progress, nil
}

// settle corrects and confirms, again if OnConfirm has brought news.
func (s *Session) settle(progress *Progress) error {
	for s.confirm(); s.firstWrong != never; s.confirm() {
		depth, err := s.rollBack()
		if err != nil {
			return err
		}
		progress.Resimulated += depth
	}
	return nil
}

// missing returns the players with a turn up to a tick that is not known.
func (s *Session) missing(tick Tick) (players Players) {
	for p := range s.config.everyone().All() {
		if s.seats[p].received < tick {
			players |= PlayersOf(p)
		}
	}
	return players
}

func (s *Session) rollBack() (depth int, err error) {
	from := s.snapshots.latest(s.firstWrong - 1)
	if err := s.rewind(from); err != nil {
		return 0, err
	}
	for tick := from + 1; tick <= s.tick; tick++ {
		if tick <= s.confirmed {
			s.repeat(tick)
		} else {
			s.play(tick, true)
		}
	}
	s.firstWrong = never
	s.stats.Rollbacks++
	s.stats.Resimulated += int64(s.tick - from)
	s.stats.Deepest = max(s.stats.Deepest, int64(s.tick-from))
	return int(s.tick - from), nil
}

func (s *Session) rewind(tick Tick) error {
	if err := s.game.Restore(s.snapshots.at(tick)); err != nil {
		return fmt.Errorf("rollback: the game cannot restore its snapshot of tick %d: %w", tick, err)
	}
	return nil
}

// play steps a tick that is not confirmed, and keeps all that is needed if it turns out final.
func (s *Session) play(tick Tick, resimulated bool) {
	page := s.predict(tick)
	input := s.input(tick)
	input.Resimulated = resimulated
	s.game.Step(input)
	page.hash = s.game.Hash()
	s.snapshots.take(tick, s.game)
}

// repeat steps a confirmed tick again, whose hash and snapshot stay as they were announced.
func (s *Session) repeat(tick Tick) {
	input := s.input(tick)
	input.Resimulated = true
	s.game.Step(input)
}

// predict guesses a tick's unknown turns from the tick before. All are expected for the first tick.
func (s *Session) predict(tick Tick) *page {
	before, page := s.ledger.page(tick-1), s.ledger.page(tick)
	page.present = 0
	for p := range s.config.everyone().All() {
		turn := &page.turns[p]
		if !turn.known {
			var guess Commands
			if s.config.Prediction == PredictRepeat {
				guess = before.turns[p].commands
			}
			turn.set(tick > 1 && !before.present.Has(p), guess)
		}
		if !turn.absent {
			page.present |= PlayersOf(p)
		}
	}
	return page
}

// input assembles a tick's input, which lasts until the next is assembled.
func (s *Session) input(tick Tick) Input {
	before, page := s.ledger.page(tick-1).present, s.ledger.page(tick)
	s.commands = s.commands[:0]
	for p := range page.present.All() {
		for data := range page.turns[p].commands.All() {
			s.commands = append(s.commands, Command{Player: p, Data: data})
		}
	}
	return Input{Tick: tick, Present: page.present, Joined: page.present &^ before, Dropped: before &^ page.present, Commands: s.commands}
}

// confirm announces every played tick whose turns are all known, and were those that it was played with.
func (s *Session) confirm() {
	for s.confirmed < min(s.tick, s.firstWrong-1) && s.missing(s.confirmed+1) == 0 {
		s.confirmed++
		if s.config.OnConfirm != nil {
			s.config.OnConfirm(Frame{Input: s.input(s.confirmed), Hash: s.ledger.page(s.confirmed).hash, Snapshot: s.snapshots.at(s.confirmed)})
		}
	}
}

// oldestHeld returns the first tick whose turns are still in the ledger, as far as they were known.
func (s *Session) oldestHeld() Tick { return max(s.confirmed-s.ledger.past, 0) + 1 }

// oldestTurn returns the first tick from which the ledger has every confirmed turn.
func (s *Session) oldestTurn() Tick { return max(s.origin+1, s.oldestHeld()) }
