// Starts Pyodide with skatnet in it, in either worker.
import { PACKS, PYODIDE } from "./built.js";
import { installCrypto } from "./crypto.js";
// @ts-expect-error: the build puts it there
import { loadPyodide } from "./pyodide/pyodide.mjs";

/** @typedef {any} Python Pyodide's API. */
/** @typedef {{toJs: () => Uint8Array<ArrayBuffer>}} Bytes Python's, as JavaScript gets them. */
/** @typedef {(event: string, number: number, data?: string | Uint8Array) => void} Take */

export const HOME = "/";
const ON_THE_PATH = "/lib/skatnet.zip";
const ALWAYS_NEEDED = PACKS.msgpack;

export class Unreachable extends Error {}

/** @type {(path: string) => Promise<Uint8Array<ArrayBuffer>>} */
async function bytesOf(path) {
  try {
    const response = await fetch(path);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    // as for any other failure
  }
  throw new Unreachable(path);
}

/** @type {(packed: Uint8Array<ArrayBuffer>) => Promise<Uint8Array>} */
async function unzipped(packed) {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** An `import` in Python cannot wait, so this blocks. It is empty if it has failed.
 * @type {(path: string) => Uint8Array} */
function bytesNow(path) {
  const request = new XMLHttpRequest();
  request.open("GET", path, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return new Uint8Array();
  }
  return new Uint8Array(request.status === 200 ? request.response : 0);
}

/** @type {() => Promise<Python>} */
export async function startPython() {
  const indexURL = new URL("pyodide/", import.meta.url).href;
  const options = { indexURL, packageBaseUrl: indexURL, lockFileContents: PYODIDE, env: { HOME, USER: "", LOGNAME: "" } };
  const [python, skatnet, compiled] = await Promise.all([loadPyodide(options), bytesOf("packs/skatnet.pack").then(unzipped), bytesOf(ALWAYS_NEEDED)]);
  python.FS.writeFile(ON_THE_PATH, skatnet);
  python.pyimport("sys").path.append(ON_THE_PATH);
  await installCrypto(python, bytesOf);
  const fetchPack = (/** @type {string} */ path) => python.toPy(path === ALWAYS_NEEDED ? compiled : bytesNow(path));
  python.pyimport("skatnet.tab.packs").install(python.toPy(PACKS), fetchPack);
  return python;
}

/** Python gets a copy of any bytes, as a memoryview.
 * @type {(python: Python, call: (...values: any[]) => any, ...values: unknown[]) => any} */
export function callWith(python, call, ...values) {
  const converted = values.map((each) => (each instanceof Uint8Array ? python.toPy(each) : each));
  try {
    return call(...converted);
  } finally {
    for (const each of converted) each?.destroy?.();
  }
}
