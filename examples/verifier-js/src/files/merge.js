// 14, steps 1 and 2: one log from several files, read with the evidence of all.
import { trueSecrets } from "../deck/seeds.js";
import { present } from "../fault.js";
import { greatestBy, hex, sortedBy } from "../lists.js";
import { isAgreed } from "../log/decisions.js";
import { Log } from "../log/log.js";
import { Kind, packCertificate, packStatement } from "../log/records.js";
import { indexReveals } from "./reveals.js";

/** @import { SeedOf } from "../deck/seeds.js" */
/** @import { Statement } from "../log/authenticity.js" */
/** @import { Transcript } from "./transcript.js" */

/** @type {(log: Log, other: Log) => boolean} */
export const beginsWith = (log, other) => log.tables[other.table.height]?.head.equals(other.table.head) ?? false;

/** @type {(logs: Log[]) => Log} */
function chooseLog(logs) {
  const agreed = new Set(logs.flatMap(({ applied }) => applied.filter(isAgreed).map(({ head }) => hex(head))));
  const furthest = logs.filter((log) => !logs.some((other) => other.table.height > log.table.height && beginsWith(other, log)));
  return greatestBy(furthest, ({ table, applied }) => [
    table.scored.length,
    applied.filter(({ head }) => agreed.has(hex(head))).length,
    table.head,
  ]);
}

/**
 * By height, and then sorted.
 * @type {(files: Transcript[], chosen: Log) => Statement[]}
 */
function gatherStatements(files, chosen) {
  const cited = files.flatMap(({ log }) =>
    log.applied.flatMap(({ head, certificate }, height) =>
      chosen.applied[height]?.head.equals(head) ? certificate.filter(({ kind }) => kind === Kind.LEAVE) : certificate,
    ),
  );
  return sortedBy([...files.flatMap(({ statements }) => statements), ...cited], (one) => [one.height, packStatement(one)]);
}

/** @type {(logs: Log[], height: number, head: Buffer) => Statement[]} */
function bestCertificate(logs, height, head) {
  const decisions = logs.map(({ applied }) => applied[height]).filter((decision) => decision?.head.equals(head));
  return greatestBy(decisions, (one) => [isAgreed(one), packCertificate(height, one.certificate)]).certificate;
}

/** @type {(files: Transcript[]) => Log} */
export function mergeLogs(files) {
  const logs = files.map(({ log }) => log);
  const chosen = chooseLog(logs);
  const statements = gatherStatements(files, chosen);
  const log = new Log(chosen.root, new Map(chosen.tables.map((table) => [hex(table.head), table])));
  for (const { height } of chosen.tables) {
    for (const one of statements) if (one.height === height && one.kind !== Kind.LEAVE) log.hold(one);
    if (height < chosen.table.height) log.certify(height, bestCertificate(logs, height, chosen.applied[height].head));
  }
  for (const one of statements) if (one.kind === Kind.LEAVE) log.hold(one);
  const stands = files.flatMap((file) => file.stands);
  for (const stand of sortedBy(stands, ({ height, encoded }) => [height, encoded])) log.stand(stand);
  return log;
}

/** @type {(files: Transcript[]) => SeedOf} */
export function mergeSeeds(files) {
  const reveals = files.flatMap((file) =>
    file.reveals.map((reveal) => {
      const deal = present(file.deals.find(({ attempt }) => attempt === reveal.attempt));
      return { ...reveal, isFalse: !trueSecrets(deal, deal.players.indexOf(reveal.signer), reveal.seed) };
    }),
  );
  return indexReveals(sortedBy(reveals, ({ isFalse, encoded }) => [isFalse, encoded]));
}
