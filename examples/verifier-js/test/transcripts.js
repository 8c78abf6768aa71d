import assert from "node:assert/strict";
import { Fault } from "../src/fault.js";
import { verifyTranscript } from "../src/transcript.js";
import { bytes, each, load } from "./vectors.js";

const vectors = load("transcripts");

each("accepts a transcript", vectors.accepted, (one) => {
  const { match, head, reason, deals, scores, winners, left } = verifyTranscript(bytes(one.hex));
  assert.deepEqual(
    [match, head, reason, deals.length, scores, winners, left],
    [one.id, one.head, one.ending, one.deals, one.totals, one.winners, one.left],
  );
});

each("refuses a transcript", vectors.refused, (one) => assert.throws(() => verifyTranscript(bytes(one.hex)), Fault));
