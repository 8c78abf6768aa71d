// The line to the player's own skatnet. It comes back by itself, as after a laptop has slept.

/** @import { Frame } from "./types.js" */

const RETRY_MS = 1000;
const REPLACED = 4000; // by one tab too many, which coming back at once would replace in turn

/**
 * @param {(frame: Frame) => void} onFrame
 * @param {() => void} onLost
 * @returns {(message: object) => boolean} Sends, and says whether it could.
 */
export function connect(onFrame, onLost) {
  /** @type {WebSocket} */
  let socket;
  let hasStopped = false;

  function open() {
    socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    socket.addEventListener("message", ({ data }) => {
      const frame = JSON.parse(data);
      hasStopped = frame.page.stage === "closed";
      onFrame(frame);
    });
    socket.addEventListener("close", ({ code }) => {
      if (hasStopped) return;
      onLost();
      if (code === REPLACED) addEventListener("focus", open, { once: true });
      else setTimeout(open, RETRY_MS);
    });
  }

  open();
  // A page that was left for another must not count as a player who is looking.
  addEventListener("pagehide", () => socket.close());
  // A browser neither freezes nor discards a tab that holds a lock.
  navigator.locks?.request("skatnet", { mode: "shared" }, () => new Promise(() => {}));
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    return socket.readyState === WebSocket.OPEN;
  };
}
