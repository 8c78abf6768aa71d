// 04: which seats have signed the result of a match.
import { digest } from "./hashes.js";
import { range } from "./lists.js";

export const MIN_CONFIRMING = 2;

export const resultDigest = ({ root, scored, sheet }) =>
  digest("result", root.protocol.domain, scored.length, sheet.left, sheet.totals.join(" "));

/** `outcome` is a finished match, and `ends` are authentic. */
export function confirmingSeats(outcome, ends) {
  const result = resultDigest(outcome);
  const matching = ends.filter((end) => end.head.equals(outcome.head) && end.result.equals(result));
  return range(outcome.root.roster.length).filter((seat) => matching.some(({ signer }) => signer === seat));
}
