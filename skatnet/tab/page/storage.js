// The browser's private files, opened for this worker alone. See `StorageFile` in outside.py.

/** @import { Bytes, Python } from "./python.js" */

const NAMES = ["first", "second", "set aside"];
/** A tab that has been asked to go, or has just been closed, needs a moment to let go of them. */
const PATIENCE_MS = 6000;
/** By the name of the browser's error. For a file in use, Safari has a name of its own.
 * @type {Record<string, string>} */
const CAUSES = { NoModificationAllowedError: "held", InvalidStateError: "held", QuotaExceededError: "full", NotSupportedError: "lacks" };

/** Its message is a key of the curtain's words. */
export class StorageFault extends Error {}

/** @type {() => Promise<FileSystemSyncAccessHandle[]>} */
export async function openFiles() {
  if (!self.FileSystemFileHandle?.prototype.createSyncAccessHandle) throw new StorageFault("lacks");
  const deadline = performance.now() + PATIENCE_MS;
  try {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("skatnet", { create: true });
    const open = async (/** @type {string} */ name) => exclusively(await folder.getFileHandle(name, { create: true }), deadline);
    // Whoever has the first has them all, so two tabs never hold one each.
    return [await open(NAMES[0]), ...(await Promise.all(NAMES.slice(1).map(open)))];
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    throw new StorageFault(CAUSES[name] ?? "refused");
  }
}

/** @type {(file: FileSystemFileHandle, deadline: number) => Promise<FileSystemSyncAccessHandle>} */
async function exclusively(file, deadline) {
  try {
    return await file.createSyncAccessHandle();
  } catch (error) {
    if (CAUSES[/** @type {Error} */ (error).name] !== "held" || performance.now() > deadline) throw error;
    await new Promise((resolve) => setTimeout(resolve, 100));
    return exclusively(file, deadline);
  }
}

/** @type {(handle: FileSystemSyncAccessHandle, python: Python) => object} */
export function forPython(handle, python) {
  return {
    size: () => handle.getSize(),
    read(/** @type {number} */ at, /** @type {number} */ size) {
      const content = new Uint8Array(size);
      return python.toPy(content.subarray(0, handle.read(content, { at })));
    },
    write: (/** @type {number} */ at, /** @type {Bytes} */ data) =>
      faultOf(() => {
        const content = data.toJs();
        if (handle.write(content, { at }) !== content.length) throw new DOMException("", "QuotaExceededError");
      }),
    truncate: (/** @type {number} */ size) => faultOf(() => handle.truncate(size)),
    flush: () => faultOf(() => handle.flush()),
  };
}

/** @type {(action: () => void) => string} */
function faultOf(action) {
  try {
    action();
    return "";
  } catch (error) {
    return /** @type {Error} */ (error).name;
  }
}
