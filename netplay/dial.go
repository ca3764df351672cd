package netplay

import (
	"cmp"
	"context"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/transport"
)

func dial(ctx context.Context, to Invitation, impairment Impairment) (transport.Conn, error) {
	if err := checkAddress(to.Address); err != nil {
		return nil, err
	}
	open := dialQUIC
	if isWeb(to.Address) {
		open = dialWeb
	}
	conn, err := open(ctx, to, impairment)
	if err != nil {
		why := protocol.AsRefusal(err)
		return nil, cmp.Or(ctx.Err(), ended(why.Reason.Because("at %s: %s", to.Address, why.Detail)))
	}
	return conn, nil
}

func dialWeb(ctx context.Context, to Invitation, impairment Impairment) (transport.Conn, error) {
	return transport.DialWeb(ctx, to.Address, transport.Impairment(impairment))
}

// greet sends a connection's first message, and waits for the answer. On an error it closes the connection.
func greet[Answer protocol.Message](ctx context.Context, conn transport.Conn, greeting protocol.Message) (answer Answer, err error) {
	stop := context.AfterFunc(ctx, func() { conn.Close(protocol.Closed.Because("gave up")) })
	var message protocol.Message
	if _, err = conn.Write(protocol.Encode(greeting)); err == nil {
		message, err = protocol.Read(conn, func() bool { return false })
	}
	if !stop() {
		return answer, ctx.Err()
	}
	answer, ok := message.(Answer)
	if !ok {
		why := protocol.AsRefusal(cmp.Or[error](err, protocol.Malformed.Because("an unexpected %T", message)))
		conn.Close(why)
		return answer, ended(why)
	}
	return answer, nil
}
