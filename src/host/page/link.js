// The connection to the host. It comes back by itself, and the host then sends everything again.

const DISMISSED = 4000;
const RETRY_MS = 700;
/** The host says something at least every 15 seconds. */
const SILENCE_MS = 40000;

/** @param {string|Blob} data */
async function read(data) {
  if (typeof data === "string") return JSON.parse(data);
  return new Response(data.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export class Link {
  /** @param {{opened: () => void, heard: (type: string, body: any) => void, lost: (isForGood: boolean) => void}} listener */
  constructor(listener) {
    this.listener = listener;
    this.reading = Promise.resolve();
    this.connect();
  }

  connect() {
    const address = new URL("socket", import.meta.url);
    const socket = (this.socket = new WebSocket(address.href.replace(/^http/, "ws")));
    socket.onopen = () => this.listener.opened();
    socket.onclose = (event) => this.drop(event.code === DISMISSED);
    socket.onmessage = (event) => {
      this.watch();
      // Unpacking takes time, and messages must be heard in their order.
      const hear = ({ type, body }) => this.listener.heard(type, body);
      this.reading = this.reading.then(() => read(event.data)).then(hear).catch(console.error);
    };
    this.watch();
  }

  /** A phone that changes its network is never told that the old connection has died. */
  watch() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.drop(false), SILENCE_MS);
  }

  /** @param {boolean} isForGood */
  drop(isForGood) {
    clearTimeout(this.timer);
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.reading.then(() => this.listener.lost(isForGood));
    if (!isForGood) this.timer = setTimeout(() => this.connect(), RETRY_MS);
  }

  /**
   * @param {string} type
   * @param {object} fields
   * @returns {boolean} Whether it is on its way.
   */
  send(type, fields = {}) {
    const isOpen = this.socket.readyState === WebSocket.OPEN;
    if (isOpen) this.socket.send(JSON.stringify({ type, ...fields }));
    return isOpen;
  }
}
