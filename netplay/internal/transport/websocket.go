package transport

import (
	"context"
	"net/http"
	"runtime"
	"strings"

	"github.com/coder/websocket"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

// subprotocol is protocol.Name without the slash, which a browser refuses in one.
var subprotocol = strings.ReplaceAll(protocol.Name, "/", ".")

// webSocket gives each frame a binary message. Its calls take no context, since one that ended would close the socket.
type webSocket struct{ *websocket.Conn }

func newWebSocket(conn *websocket.Conn) webSocket {
	conn.SetReadLimit(maxFrame)
	return webSocket{conn}
}

func (s webSocket) ReadFrame() ([]byte, error) {
	_, frame, err := s.Read(context.Background())
	return frame, err
}

func (s webSocket) WriteFrame(frame []byte) error {
	return s.Write(context.Background(), websocket.MessageBinary, frame)
}

// Close gives the one code of the standard's that a page may.
func (s webSocket) Close() error { return s.Conn.Close(websocket.StatusNormalClosure, "") }

// DialWeb connects to a relay's WebSocket. With wss, the system's authorities vouch for it.
func DialWeb(ctx context.Context, url string, impairment Impairment) (Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTime)
	defer cancel()
	conn, response, err := websocket.Dial(ctx, url, &websocket.DialOptions{Subprotocols: []string{subprotocol}})
	switch {
	case err != nil && response != nil && response.StatusCode == http.StatusServiceUnavailable:
		return nil, protocol.Full.Because("the relay is busy")
	case err != nil && runtime.GOOS == "js":
		// A page is never told why.
		return nil, protocol.Closed.Because("no relay answers; is it running, is its certificate good, and does it allow this page's origin?")
	case err != nil:
		return nil, partingWords(protocol.Closed, "no relay answers: "+err.Error())
	case conn.Subprotocol() != subprotocol:
		_ = newWebSocket(conn).Close()
		return nil, protocol.Incompatible.Because("the relay does not speak %s", protocol.Name)
	}
	return Multiplex(ImpairFrames(newWebSocket(conn), impairment), clientIdleTime), nil
}
