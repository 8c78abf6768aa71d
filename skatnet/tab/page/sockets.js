// WebSockets to the relay, by their numbers. See `Sockets` in outside.py.

/** @import { Bytes, Take } from "./python.js" */

/** By then the other ends have given our links up. */
const ASLEEP_MS = 12_000;

export class Sockets {
  /** @type {Map<number, WebSocket>} */
  #open = new Map();
  #relay;
  #take;

  /** @param {string} relay @param {Take} take */
  constructor(relay, take) {
    this.#relay = relay;
    this.#take = take;
    // Timers stand still while a tab is suspended, and its sockets then only seem to be open.
    let lastSeen = Date.now();
    setInterval(() => {
      if (Date.now() - lastSeen > ASLEEP_MS) this.closeAll();
      lastSeen = Date.now();
    }, 500);
  }

  /** @param {number} number */
  dial(number) {
    const socket = new WebSocket(this.#relay);
    const isOurs = () => this.#open.has(number);
    this.#open.set(number, socket);
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => isOurs() && this.#take("opened", number));
    socket.addEventListener("message", ({ data }) => isOurs() && typeof data !== "string" && this.#take("received", number, new Uint8Array(data)));
    socket.addEventListener("close", () => this.close(number));
  }

  /** @param {number} number @param {Bytes} data */
  send(number, data) {
    const socket = this.#open.get(number);
    if (socket?.readyState === WebSocket.OPEN) socket.send(data.toJs());
  }

  /** @param {number} number */
  unsent(number) {
    return this.#open.get(number)?.bufferedAmount ?? 0;
  }

  /** It does not wait for the relay's answer, which on a dead network never comes.
   * @param {number} number */
  close(number) {
    this.#open.get(number)?.close();
    if (this.#open.delete(number)) queueMicrotask(() => this.#take("closed", number));
  }

  /** Python then dials again at once. */
  closeAll() {
    for (const number of this.#open.keys()) this.close(number);
  }
}
