// 16: reading one minute, with the checks that need no other minute.
import { LASTING_DOMAIN, digest } from "../crypto/hashes.js";
import { keyOrNull, signatureHolds } from "../crypto/signatures.js";
import { decodeStrictly } from "../encoding.js";
import { demand, present } from "../fault.js";
import { hex } from "../lists.js";
import { readRoot } from "../log/root.js";
import { PROTOCOL } from "../protocol.js";
import { foundingBy } from "./founding.js";
import { Minute, NoteRecord, keysIn, unhex } from "./records.js";
import { checkSheet } from "./sheets.js";

/**
 * @typedef {ReturnType<typeof NoteRecord> & { id: string }} Draft A note that is sound as far as it alone can show.
 * @typedef {{ note: string, key: string, agrees: boolean }} Answer One whose signature holds.
 */

/** @type {(encoded: Buffer) => Draft} */
function readNote(encoded) {
  const note = decodeStrictly(NoteRecord, encoded);
  const { circle, cites, writer, body } = note;
  if (body.type === "Founding") {
    demand(circle === null && cites.length === 0, "a founding names a circle or cites a note");
    demand(keysIn(body).includes(writer), "the writer of a founding is none of its members");
  } else {
    demand(circle !== null && cites.length > 0, "a note names no circle or cites nothing");
  }
  if (body.type === "Strike") demand(!body.is_charge || body.deal > 0, "a strike of a charge names no deal");
  if (body.type === "Sheet") checkSheet(body);
  return { ...note, id: hex(digest("note", LASTING_DOMAIN, encoded)) };
}

/** @type {(answer: Answer, signature: Buffer) => Answer} */
function checked({ note, key, agrees }, signature) {
  const signed = digest("answer", LASTING_DOMAIN, unhex(note), unhex(key), Number(agrees));
  demand(signatureHolds(present(keyOrNull(unhex(key))), signed, signature), "the signature on a minute is false");
  return { note, key, agrees };
}

/**
 * The note that a minute brings, if any, and who says what. Throws its Fault.
 * @type {(encoded: Buffer) => { draft?: Draft, answers: Answer[] }}
 */
export function readMinute(encoded) {
  const minute = decodeStrictly(Minute, encoded);
  if (minute.type === "Answer") return { answers: [checked(minute, minute.signature)] };
  if (minute.type === "Written") {
    const draft = readNote(minute.note);
    return { draft, answers: [checked({ note: draft.id, key: draft.writer, agrees: true }, minute.signature)] };
  }
  const draft = readNote(foundingBy(readRoot(PROTOCOL, minute.root), minute.stubs));
  return { draft, answers: keysIn(draft.body).map((key) => ({ note: draft.id, key, agrees: true })) };
}
