// The command line. README.md describes its output and its exit status.
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { Fault, orFault } from "./src/fault.js";
import { checkTakeovers, inSequence } from "./src/files/evening.js";
import { MAX_FILE_BYTES } from "./src/files/seal.js";
import { readTranscript } from "./src/files/transcript.js";
import { hex } from "./src/lists.js";
import { UnknownFeature } from "./src/log/features.js";
import { report } from "./src/report.js";

const Status = Object.freeze({ VALID: 0, REFUSED: 1, MISUSED: 2 });

/** @type {(message: string) => number} */
function complain(message) {
  console.error(message);
  return Status.MISUSED;
}

/** @param {string} file @param {Fault} fault */
function describeFault(file, fault) {
  const feature = fault instanceof UnknownFeature ? { unknown_feature: fault.feature } : {};
  return { file, fault: fault.message, height: fault.height, seat: fault.seat, ...feature };
}

/** @type {(paths: string[]) => Promise<number>} */
async function main(paths) {
  if (paths.length === 0) return complain("Usage: node verify.js FILE...");
  const checked = new Map();
  const pathOf = new Map();
  const refused = [];
  for (const path of paths) {
    // `end` is inclusive: one byte beyond the limit is enough to refuse the file.
    const bytes = await buffer(createReadStream(path, { end: MAX_FILE_BYTES })).catch((error) => new Error(error.message));
    if (bytes instanceof Error) return complain(`Cannot read ${path}: ${bytes.message}`);
    const file = orFault(() => readTranscript(bytes, checked));
    if (file instanceof Fault) refused.push(describeFault(path, file));
    else pathOf.set(file, path);
  }
  const sequence = inSequence([...pathOf.keys()]);
  if (!sequence) return complain("The files are of different matches, which do not follow each other.");
  const { sound, faults } = checkTakeovers(sequence);
  for (const [file, fault] of faults) refused.push(describeFault(pathOf.get(file), fault));
  const last = sound.pop();
  const result = last && { ...report(last), earlier: sound.map(([{ log }]) => hex(log.root.match)) };
  console.log(JSON.stringify({ ...result, refused }));
  return refused.length > 0 ? Status.REFUSED : Status.VALID;
}

process.exitCode = await main(process.argv.slice(2));
