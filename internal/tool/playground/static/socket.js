// The connection to navviz, which mends itself.

const retryMilliseconds = 700;

let socket;

export function connect(onFrame, onConnection) {
  socket = new WebSocket(new URL("socket", location.href.replace("http", "ws")));
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    onConnection(true);
    requestFrame();
  };
  socket.onmessage = (event) => onFrame(event.data);
  socket.onclose = () => {
    onConnection(false);
    setTimeout(connect, retryMilliseconds, onFrame, onConnection);
  };
}

function write(text) {
  if (socket.readyState === WebSocket.OPEN) socket.send(text);
}

export const requestFrame = () => write("");

// send takes a request, as request.go defines it.
export const send = (request) => write(JSON.stringify(request));
