// 08: reading the items of one transcript.
import { decodeStrictly } from "../encoding.js";
import { demand } from "../fault.js";
import { authentic, authenticStand, checkEnd, checkReveal } from "../log/authenticity.js";
import { Log } from "../log/log.js";
import { indexReveals, seedKey } from "./reveals.js";
import { unseal } from "./seal.js";

/** @import { Deal } from "../deck/deal.js" */
/** @import { SeedOf } from "../deck/seeds.js" */
/** @import { Stand, Statement } from "../log/authenticity.js" */
/** @import { Checked } from "../log/log.js" */
/** @import { Outcome } from "../log/outcome.js" */
/** @import { ItemOf } from "../log/records.js" */
/** @import { Charge } from "../money/charges.js" */

/**
 * @typedef {object} Items What a file holds besides its log.
 * @property {Statement[]} statements Those that stand alone.
 * @property {(Stand & { encoded: Buffer })[]} stands
 * @property {ItemOf<"End">[]} ends
 * @property {(ItemOf<"Reveal"> & { encoded: Buffer })[]} reveals
 * @property {Set<number>} certified The heights that have a certificate.
 */
/**
 * @typedef {object} Reading Of one file, or of several.
 * @property {Log} log
 * @property {Outcome} outcome
 * @property {ItemOf<"End">[]} ends
 * @property {SeedOf} seedOf
 * @property {Charge[]} [surcharges]
 */
/** @typedef {Reading & Items & { bytes: Buffer, sealer: number, deals: Deal[] }} Transcript `deals` may have seeds. */

/** @type {(log: Log, parts: Iterable<Buffer>) => Items} */
function readItems(log, parts) {
  const { root } = log;
  /** @type {Items} */
  const items = { statements: [], stands: [], ends: [], reveals: [], certified: new Set() };
  for (const encoded of parts) {
    const item = decodeStrictly(root.protocol.Item, encoded);
    if (item.type === "Statement") {
      const statement = authentic(root, item);
      log.hold(statement);
      items.statements.push(statement);
    } else if (item.type === "Certificate") {
      log.certify(item.height, item.statements.map((statement) => authentic(root, statement)));
      items.certified.add(item.height);
    } else if (item.type === "Stand") {
      const stand = authenticStand(root, item);
      log.stand(stand);
      items.stands.push({ ...stand, encoded });
    } else if (item.type === "End") {
      checkEnd(root, item);
      items.ends.push(item);
    } else {
      checkReveal(root, item);
      items.reveals.push({ ...item, encoded });
    }
  }
  return items;
}

/** @type {(reveals: ItemOf<"Reveal">[], deals: Deal[]) => void} */
function checkSeedsBelong(reveals, deals) {
  const keys = reveals.map(({ attempt, signer }) => seedKey(attempt, signer));
  const owed = new Set(deals.flatMap(({ attempt, players }) => players.map((seat) => seedKey(attempt, seat))));
  demand(new Set(keys).size === keys.length, "the file holds a seed twice");
  demand(keys.every((key) => owed.has(key)), "the file holds a seed of a deal that is neither scored nor abandoned");
}

/**
 * Throws the file's first Fault. Files that share `checked` have their common entries checked once.
 * @type {(bytes: Buffer, checked?: Checked) => Transcript}
 */
export function readTranscript(bytes, checked) {
  const { root, sealer, items: parts } = unseal(bytes);
  const log = new Log(root, checked);
  const items = readItems(log, parts);
  log.checkLastHeight();
  const outcome = root.protocol.outcomeOf(log);
  const deals = [...log.table.scored, ...outcome.abandoned.map(({ deal }) => deal)];
  checkSeedsBelong(items.reveals, deals);
  return { ...items, bytes, sealer, log, outcome, deals, seedOf: indexReveals(items.reveals) };
}
