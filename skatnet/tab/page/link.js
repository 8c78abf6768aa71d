// In place of the line to `skatnet web`: the line to a worker, in which skatnet itself runs.
import { stayAwake } from "./awake.js";
import { RELAY } from "./built.js";
import { lift, showFault, showLoading } from "./curtain.js";
import { keepCopy, switchIfReady } from "./offline.js";

/** @import { Frame } from "./types.js" */
/** @import { FromWorker, ToWorker } from "./messages.js" */

const AT_A_TABLE = new Set(["lobby", "dealing", "table", "result"]);
/** @type {Worker | undefined} */
let worker;
/** @type {File | undefined} */
let saved;

/**
 * @param {(frame: Frame) => void} onFrame
 * @param {() => void} _onLost The curtain tells of that.
 * @returns {(message: object) => boolean} Sends, and says whether it could.
 */
export function connect(onFrame, _onLost) {
  const needs = { WebAssembly: window.WebAssembly, Workers: window.Worker, "Web Locks": navigator.locks, DecompressionStream: window.DecompressionStream, OPFS: navigator.storage?.getDirectory };
  const lacking = Object.entries(needs).flatMap(([name, has]) => (has ? [] : [name]));
  if (!isSecureContext) showFault("insecure");
  else if (lacking.length > 0) showFault("lacks", lacking.join(", "));
  else {
    showLoading();
    // The newest tab wins, since that is the one at which the player is looking. The lock only asks
    // the other to go. What keeps it from signing is that one worker alone can open the storage.
    navigator.locks
      .request("skatnet seat", { steal: true }, () => new Promise(() => start(onFrame)))
      .catch(({ name }) => stop(name === "AbortError" ? "taken" : "refused"));
  }
  return (message) => tell({ chosen: JSON.stringify(message) });
}

/** @type {(onFrame: (frame: Frame) => void) => void} */
function start(onFrame) {
  worker = new Worker("worker.js", { type: "module" });
  worker.addEventListener("error", ({ message }) => stop(message ? "crashed" : "unreachable", message));
  worker.addEventListener("message", (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if (!worker) return;
    if (data.frame) onFrame(noted(JSON.parse(data.frame)));
    if (data.download) take(data.download);
    if (data.stopped) stop(data.stopped.cause, data.stopped.what);
    if (data.forget) history.replaceState(null, "", location.pathname);
    if (data.mayUpdate) void switchIfReady().then(() => tell({ isUpToDate: true }));
  });
  tell({
    start: {
      relay: RELAY || new URL("relay", location.href).href.replace(/^http/, "ws"),
      site: location.host,
      fragment: location.hash.slice(1),
      languages: navigator.languages.join(" "),
      is_installed: matchMedia("(display-mode: standalone)").matches,
    },
  });
  addEventListener("online", () => tell({ redial: true }));
}

/** @type {(frame: Frame) => Frame} */
function noted(frame) {
  const isAtTable = AT_A_TABLE.has(frame.page.stage);
  lift();
  stayAwake(isAtTable);
  // Whoever has followed a link needs the line for sitting down first.
  if (isAtTable || !location.hash) void keepCopy();
  return frame;
}

/** @type {(message: ToWorker) => boolean} */
function tell(message) {
  worker?.postMessage(message);
  return worker !== undefined;
}

/** @type {(cause: string, what?: string) => void} */
function stop(cause, what) {
  worker?.terminate();
  worker = undefined;
  stayAwake(false);
  showFault(cause, what);
}

/** @type {(download: NonNullable<FromWorker["download"]>) => void} */
function take({ name, content, isAskedFor }) {
  saved = new File([content], name, { type: "application/octet-stream" });
  if (!isAskedFor) download(saved);
}

/** @type {(file: File) => void} */
function download(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

addEventListener("click", (event) => {
  if (!saved || !(event.target instanceof Element) || !event.target.closest('a[href="document"]')) return;
  event.preventDefault();
  download(saved);
});
// Another table's link, opened in this tab.
addEventListener("hashchange", () => location.reload());
// A page that is kept for the back button would keep the storage to itself.
addEventListener("pagehide", () => worker?.terminate());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
