// 16: the digests of `NotesHeld`.
import { createHash } from "node:crypto";
import { pack } from "../encoding.js";
import { range, sortedBy } from "../lists.js";
import { unhex } from "./records.js";

/** @import { Note } from "./notes.js" */

const DIGEST_BYTES = 16;

/** @type {(keys: Set<string>) => Buffer[]} */
const sorted = (keys) => [...keys].toSorted().map(unhex);

/**
 * One for each first byte of a note's id.
 * @type {(notes: Note[]) => Buffer[]}
 */
export function digestsOf(notes) {
  const buckets = range(256).map(() => createHash("sha256"));
  for (const { id, agreed, refused } of sortedBy(notes, (note) => [unhex(note.id)])) {
    buckets[unhex(id)[0]].update(pack([unhex(id), sorted(agreed), sorted(refused)]));
  }
  return buckets.map((bucket) => bucket.digest().subarray(0, DIGEST_BYTES));
}
