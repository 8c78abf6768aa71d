// 14: one file has its own result, and several have a joint one.

/** @import { Reading, Transcript } from "./transcript.js" */

/**
 * Of one or more files, all of one match.
 * @type {(files: Transcript[]) => Reading}
 */
export function readingOf(files) {
  const [first] = files;
  const isAlone = files.every(({ bytes }) => bytes.equals(first.bytes));
  return isAlone ? first : first.log.root.protocol.jointResult(files);
}
