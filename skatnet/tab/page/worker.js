// The worker in which skatnet runs. It is the `Outside` of outside.py.
import { callWith, HOME, startPython, Unreachable } from "./python.js";
import { Sockets } from "./sockets.js";
import { forPython, openFiles, StorageFault } from "./storage.js";

/** @import { FromWorker, Start, ToWorker } from "./messages.js" */
/** @import { Bytes, Take } from "./python.js" */

/** @type {(message: FromWorker) => void} */
const tell = (message) => postMessage(message);
/** @type {(...event: Parameters<Take>) => number} */
let takeInPython = () => 0;
let timer = 0;
/** @type {Sockets | undefined} */
let sockets;

/** @type {Take} */
function take(...event) {
  clearTimeout(timer);
  try {
    timer = setTimeout(take, Math.ceil(1000 * takeInPython(...event)), "time", 0);
  } catch (error) {
    tell({ stopped: explained(/** @type {Error} */ (error)) });
  }
}

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (data.start) run(data.start).catch((error) => tell({ stopped: explained(error) }));
  if (data.chosen) take("chosen", 0, data.chosen);
  if (data.redial) sockets?.closeAll();
  if (data.isUpToDate) take("answered", 0);
});

/** @type {(start: Start) => Promise<void>} */
async function run(start) {
  const [files, python] = await Promise.all([openFiles(), startPython()]);
  sockets = new Sockets(start.relay, take);
  const outside = {
    ...start,
    sockets,
    think,
    storage: (/** @type {number} */ number) => forPython(files[number], python),
    measure_room: async () => {
      const { quota = Number.MAX_SAFE_INTEGER, usage = 0 } = (await navigator.storage.estimate?.()) ?? {};
      take("answered", Math.floor(quota - usage));
    },
    show: (/** @type {string} */ frame) => tell({ frame }),
    download: (/** @type {string} */ name, /** @type {Bytes} */ content, /** @type {boolean} */ isAskedFor) =>
      tell({ download: { name, content: content.toJs(), isAskedFor } }),
    forget: () => tell({ forget: true }),
    update: () => tell({ mayUpdate: true }),
  };
  const tab = python.pyimport("skatnet.tab.main").start(outside, HOME);
  if (typeof tab === "string") throw new StorageFault(tab);
  const method = tab.take;
  takeInPython = (...event) => callWith(python, method, ...event);
  take("time", 0);
}

/** @type {(error: Error & {type?: string}) => FromWorker["stopped"]} */
function explained(error) {
  if (error instanceof StorageFault) return { cause: error.message, what: "createSyncAccessHandle" };
  if (error instanceof Unreachable || error instanceof TypeError && /fetch|load/i.test(error.message)) return { cause: "unreachable" };
  if (error instanceof WebAssembly.CompileError) return { cause: "lacks", what: "WebAssembly" };
  console.error(error);
  return { cause: "crashed", what: error.type ?? error.name };
}

/** @type {Worker | undefined} */
let thinker;
/** @type {Set<number>} */
const unanswered = new Set();

/** @type {(number: number, job: Bytes) => void} */
function think(number, job) {
  thinker ??= startThinker();
  unanswered.add(number);
  thinker.postMessage({ number, job: job.toJs() });
}

/** One that fails is replaced at the next job. */
function startThinker() {
  const started = new Worker("thinker.js", { type: "module" });
  started.addEventListener("message", ({ data }) => unanswered.delete(data.number) && take("thought", data.number, data.answer));
  started.addEventListener("error", (event) => {
    event.preventDefault();
    started.terminate();
    thinker = undefined;
    const lost = [...unanswered];
    unanswered.clear();
    for (const number of lost) take("thought", number);
  });
  return started;
}
