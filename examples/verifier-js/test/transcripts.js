import assert from "node:assert/strict";
import { Fault } from "../src/fault.js";
import { verifyTranscript } from "../src/transcript.js";
import { bytes, eachInAll } from "./vectors.js";

eachInAll("accepts a transcript", "transcripts", ({ accepted }) => accepted, (one, { version }) => {
  const result = verifyTranscript(bytes(one.hex));
  const { match, head, reason, deals, scores, winners, left } = result;
  assert.deepEqual(
    [match, head, reason, deals.length, scores, winners, left],
    [one.id, one.head, one.ending, one.deals, one.totals, one.winners, one.left],
  );
  const confirming = one.confirmed_by ?? [];
  assert.deepEqual([result.protocol, result.confirmed_by, result.confirmed], [version, confirming, confirming.length >= 2]);
});

eachInAll("refuses a transcript", "transcripts", ({ refused }) => refused, (one) =>
  assert.throws(() => verifyTranscript(bytes(one.hex)), Fault),
);
