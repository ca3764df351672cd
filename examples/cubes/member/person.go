package member

import (
	"context"
	"errors"
	"time"

	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/netplay"
)

const (
	// A lost connection is tried again so often and so far apart, before the person is asked.
	mostTries = 4
	retryTime = time.Second
)

// Person plays for somebody at a page. It joins when they press Play, watches if the seats
// are taken, and returns to its seat whenever it is cut off. Set its fields before Run.
type Person struct {
	// Config's recording is of the first connection only.
	Config netplay.Config
	// Ticket, if there is one, is tried before the invitation.
	Ticket netplay.Invitation
	// ForGuest is what a host has to pass on.
	ForGuest string
	// OnJoin hears of each new connection.
	OnJoin func(*Member)

	arena      *rules.Arena
	invitation netplay.Invitation
	questions  chan question
	// joined is not nil while a join is under way.
	joined chan outcome

	// member stays after its connection has failed, to be drawn.
	member *Member
	// failure is why there is no connection. tries counts those in a row, of which the last was at failed.
	failure  error
	tries    int
	failed   time.Time
	closeErr error
	// bigAt and barricadeAt are the ticks by which the last such commands will have been played.
	bigAt, barricadeAt int64
}

type question struct {
	input Input
	reply chan<- View
}

type outcome struct {
	member *Member
	err    error
}

// NewPerson returns one who has not joined yet.
func NewPerson(arena *rules.Arena, invitation netplay.Invitation) *Person {
	return &Person{arena: arena, invitation: invitation, questions: make(chan question), OnJoin: func(*Member) {}}
}

// Ask passes a page's input to Run, and returns what to show. Any goroutine may call it.
func (p *Person) Ask(ctx context.Context, input Input) (View, error) {
	reply := make(chan View, 1)
	select {
	case p.questions <- question{input, reply}:
		return <-reply, nil
	case <-ctx.Done():
		return View{}, ctx.Err()
	}
}

// Run plays until the context ends or the hashes of a tick are agreed. If the match breaks off, the page is told why meanwhile.
func (p *Person) Run(ctx context.Context, lastTick int64) error {
	for frames := time.Tick(frameTime); ctx.Err() == nil && (p.member == nil || !p.member.hasAgreed(lastTick)); {
		select {
		case <-frames:
			p.update()
		case result := <-p.joined:
			p.arrive(result)
		case q := <-p.questions:
			p.update()
			// Only a page that is shown asks, so a hidden one that has lost its seat does not keep taking it.
			if q.input.Play || p.isReturning() && time.Since(p.failed) > retryTime {
				p.join(ctx)
			}
			q.reply <- p.answer(q.input)
		}
	}
	if p.isConnected() {
		p.closeErr = errors.Join(p.closeErr, p.member.Client.Close())
	}
	return errors.Join(p.failure, p.closeErr)
}

func (p *Person) isConnected() bool { return p.member != nil && p.failure == nil }

func (p *Person) isReturning() bool {
	lost := errors.Is(p.failure, netplay.ErrDropped) || errors.Is(p.failure, netplay.ErrClosed) && !errors.Is(p.failure, netplay.ErrDisplaced)
	return lost && p.tries < mostTries
}

func (p *Person) update() {
	if !p.isConnected() {
		return
	}
	if p.failure = p.member.update(); p.failure != nil {
		p.closeErr = errors.Join(p.closeErr, p.member.Client.Close())
	}
}

// join works aside from the loop, which has a page to answer meanwhile.
func (p *Person) join(ctx context.Context) {
	if p.isConnected() || p.joined != nil {
		return
	}
	joined, config, ticket := make(chan outcome, 1), p.Config, p.Ticket
	p.joined = joined
	go func() {
		m, err := (*Member)(nil), netplay.ErrNotInvited
		if ticket != (netplay.Invitation{}) {
			m, err = Join(ctx, ticket, p.arena, config)
		}
		if errors.Is(err, netplay.ErrNotInvited) {
			m, err = Join(ctx, p.invitation, p.arena, config)
		}
		if config.Spectator = true; errors.Is(err, netplay.ErrFull) {
			m, err = Join(ctx, p.invitation, p.arena, config)
		}
		joined <- outcome{m, err}
	}()
}

func (p *Person) arrive(result outcome) {
	if p.joined, p.failure = nil, result.err; result.err != nil {
		p.tries, p.failed = p.tries+1, time.Now()
		return
	}
	p.member, p.Ticket, p.tries, p.Config.Recording = result.member, result.member.Client.Ticket(), 0, nil
	p.OnJoin(p.member)
}
