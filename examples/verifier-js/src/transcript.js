// 08: a transcript file, from its bytes to the result of the match.
import { decodeStrictly } from "./encoding.js";
import { MIN_CONFIRMING, confirmingSeats } from "./ends.js";
import { demand } from "./fault.js";
import { digest } from "./hashes.js";
import { houseRules, isRanked } from "./house-rules.js";
import { hex } from "./lists.js";
import { Log } from "./log.js";
import { authentic, authenticStand, checkEnd, checkReveal, isSigned, readRoot } from "./root.js";
import { openDeal } from "./seeds.js";
import { places } from "./sheet.js";
import { VERSIONS } from "./versions.js";

export const MAX_FILE_BYTES = 16_000_000;
const FIRST_LINE = /^skatnet transcript ([1-9][0-9]{0,8})\n/;
const SEAL_BYTES = 32 + 64;

function* parts(content) {
  for (let start = 0; start < content.length; ) {
    const end = start + 2 + (start + 2 <= content.length ? content.readUInt16BE(start) : 0);
    demand(end <= content.length, "the file is cut short or damaged: its parts do not fill it exactly");
    yield content.subarray(start + 2, end);
    start = end;
  }
}

function readFirstLine(file) {
  const [line, number] = FIRST_LINE.exec(file.toString("latin1", 0, 32)) ?? [];
  demand(line, "the file is not a skatnet transcript");
  const protocol = VERSIONS.find(({ version }) => version === Number(number));
  demand(protocol, `the file is a transcript of version ${number}, which is newer than this verifier`);
  return { protocol, start: line.length };
}

function unseal(file) {
  const { protocol, start } = readFirstLine(file);
  demand(file.length <= MAX_FILE_BYTES, `the file is larger than ${MAX_FILE_BYTES} bytes`);
  demand(file.length > start + SEAL_BYTES, "the file is cut short");
  const content = file.subarray(0, -SEAL_BYTES);
  const items = parts(content.subarray(start));
  const root = readRoot(protocol, items.next().value);
  const sealer = root.roster.findIndex(({ key }) => key.equals(file.subarray(-SEAL_BYTES, -64)));
  demand(sealer >= 0, "the file is cut short, or was not sealed by one of its players");
  const sealed = isSigned(root, sealer, digest("transcript", protocol.domain, content), file.subarray(-64));
  demand(sealed, "the seal is false: the file was changed after it was saved");
  return { root, items };
}

function report(outcome, ends, seedOf) {
  const { root, ending, sheet, head, scored } = outcome;
  const finished = ending === "complete" || ending === "forfeit";
  const confirming = finished ? confirmingSeats(outcome, ends) : [];
  const opened = scored.map((deal) => openDeal(deal, (seat) => seedOf(deal.attempt, seat)));
  return {
    protocol: root.protocol.version,
    match: hex(root.match),
    names: root.roster.map((player) => player.name),
    house_rules: houseRules(root.settings),
    ranked: isRanked(root),
    reason: finished ? ending : "unfinished",
    scores: sheet.totals,
    winners: finished ? places(sheet).flatMap((place, seat) => (place === 1 ? [seat] : [])) : [],
    left: sheet.left,
    head: hex(head),
    confirmed_by: confirming,
    confirmed: confirming.length >= MIN_CONFIRMING,
    seed_faults: opened.flatMap((deal) => deal.faults),
    deals: scored.map(({ attempt, players, value, changes, bock }, index) => {
      return { attempt, players, value, changes, bock, cards: opened[index].cards };
    }),
  };
}

/** Returns the result, or throws the first Fault. */
export function verifyTranscript(file) {
  const { root, items } = unseal(file);
  const log = new Log(root);
  const seeds = new Map();
  const ends = [];
  for (const encoded of items) {
    const item = decodeStrictly(root.protocol.Message, encoded);
    if (item.type === "Statement") {
      log.hold(authentic(root, item));
    } else if (item.type === "Certificate") {
      log.certify(item.height, item.statements.map((statement) => authentic(root, statement)));
    } else if (item.type === "Stand") {
      log.stand(authenticStand(root, item));
    } else if (item.type === "End") {
      checkEnd(root, item);
      ends.push(item);
    } else {
      demand(item.type === "Reveal", "the file has a second root");
      checkReveal(root, item);
      const id = `${item.attempt} ${item.signer}`;
      demand(!seeds.has(id), "the file holds a seed twice");
      seeds.set(id, item.seed);
    }
  }
  const outcome = log.outcome();
  // A deal that a fork took off the sheet was still scored by the log, so its seeds may be in the file.
  const owed = log.table.scored.flatMap(({ attempt, players }) => players.map((seat) => `${attempt} ${seat}`));
  demand([...seeds.keys()].every((id) => owed.includes(id)), "the file holds a seed of no scored deal");
  return report(outcome, ends, (attempt, seat) => seeds.get(`${attempt} ${seat}`));
}
