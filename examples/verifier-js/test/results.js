// Comparing the verifier's report with a vector of sealed files.
import assert from "node:assert/strict";
import { readTranscript } from "../src/files/transcript.js";
import { report } from "../src/report.js";
import { CHECKED } from "./checked.js";

const SAME_NAME = "started names head winners left culprit confirmed_by confirmed rated rated_by leads".split(" ");

export const read = (file) => readTranscript(file, CHECKED);

export function assertResult(files, expected) {
  const result = report(files);
  const found = {
    id: result.match,
    ending: result.reason,
    deals: result.deals.length,
    totals: result.scores,
    charges: result.charges.map(({ deal, leaver, leads }) => ({ deal, leaver, leads })),
    ...Object.fromEntries(SAME_NAME.map((field) => [field, result[field]])),
  };
  assert.deepEqual(found, Object.fromEntries(Object.keys(found).map((field) => [field, expected[field]])));
}
