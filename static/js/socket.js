// A WebSocket that comes back by itself.
const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 15000;
const STEADY_AFTER_MS = 5000;

/** `onOpen` is told whether this is a reconnection, after which the caller should fetch what it missed. */
export function connect(path, { onMessage, onData, onOpen, onClose } = {}) {
  const url = new URL(path, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  let socket;
  let timer;
  let failures = 0;
  let interrupted = false;
  let stopped = false;

  function open() {
    clearTimeout(timer);
    let openedAt = Infinity;
    socket = new WebSocket(url);
    // WebKit stops reading a Blob as soon as a form is sent or a link is followed.
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      openedAt = performance.now();
      onOpen?.({ reconnected: interrupted });
    };
    socket.onmessage = (event) => (onData ? onData(event.data) : onMessage?.(JSON.parse(event.data)));
    socket.onclose = (event) => {
      if (stopped) return;
      interrupted = true;
      if (performance.now() - openedAt > STEADY_AFTER_MS) failures = 0;
      // Jitter spreads the crowd that returns after a restart.
      const delay = Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** failures) * (0.5 + Math.random() / 2);
      failures += 1;
      timer = setTimeout(open, delay);
      onClose?.(event);
    };
  }

  function hurry() {
    if (!stopped && !document.hidden && socket.readyState === WebSocket.CLOSED) open();
  }

  addEventListener("online", hurry);
  document.addEventListener("visibilitychange", hurry);
  open();

  return {
    /** Returns false, and sends nothing, while the connection is down. */
    send(message) {
      if (socket.readyState !== WebSocket.OPEN) return false;
      socket.send(JSON.stringify(message));
      return true;
    },
    close() {
      stopped = true;
      clearTimeout(timer);
      socket.close();
    },
  };
}
