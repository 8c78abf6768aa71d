// A phone whose screen has gone dark is an absent player.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** @type {(wanted: boolean) => void} */
export function stayAwake(wanted) {
  if (wanted !== isWanted) {
    isWanted = wanted;
    renew();
  }
}

function renew() {
  void lock?.then((held) => held?.release());
  // A phone that is saving its battery refuses.
  lock = isWanted && !document.hidden ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}

// The browser takes the lock from a page that is hidden.
document.addEventListener("visibilitychange", renew);
