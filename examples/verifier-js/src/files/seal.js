// 08: the frame of a transcript: its first line, its parts and its seal.
import { digest } from "../crypto/hashes.js";
import { demand } from "../fault.js";
import { isSigned } from "../log/authenticity.js";
import { readRoot } from "../log/root.js";
import { OLDER_EDITIONS } from "../older-editions.js";
import { PROTOCOL } from "../protocol.js";

/** @import { Root } from "../log/root.js" */

export const MAX_FILE_BYTES = 16_000_000;
const FIRST_LINE = /^skatnet transcript ([1-9][0-9]{0,8})\n/;
const SIGNATURE_BYTES = 64;
const SEAL_BYTES = 32 + SIGNATURE_BYTES;

/** @param {Buffer} content */
function* parts(content) {
  for (let start = 0; start < content.length; ) {
    const end = start + 2 + (start + 2 <= content.length ? content.readUInt16BE(start) : 0);
    demand(end <= content.length, "the file is cut short or damaged: its parts do not fill it exactly");
    yield content.subarray(start + 2, end);
    start = end;
  }
}

/** @param {Buffer} file */
function readFirstLine(file) {
  const [line, number] = FIRST_LINE.exec(file.toString("latin1", 0, 32)) ?? [];
  demand(line, "the file is not a skatnet transcript");
  const protocol = [PROTOCOL, ...OLDER_EDITIONS].find(({ version }) => version === Number(number));
  demand(protocol, `the file is a transcript of version ${number}, which is newer than this verifier`);
  return { protocol, start: line.length };
}

/** @type {(file: Buffer) => { root: Root, sealer: number, items: Iterable<Buffer> }} */
export function unseal(file) {
  const { protocol, start } = readFirstLine(file);
  demand(file.length <= MAX_FILE_BYTES, `the file is larger than ${MAX_FILE_BYTES} bytes`);
  const content = file.subarray(0, -SEAL_BYTES);
  const items = parts(content.subarray(start));
  const first = items.next().value;
  demand(first, "the file is cut short");
  const root = readRoot(protocol, first);
  const sealer = root.roster.findIndex(({ key }) => key.equals(file.subarray(-SEAL_BYTES, -SIGNATURE_BYTES)));
  demand(sealer >= 0, "the file is cut short, or was not sealed by one of its players");
  const sealed = isSigned(root, sealer, digest("transcript", protocol.domain, content), file.subarray(-SIGNATURE_BYTES));
  demand(sealed, "the seal is false: the file was changed after it was saved");
  return { root, sealer, items };
}
