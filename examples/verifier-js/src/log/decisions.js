// 04: which decisions some statements make final, and who is to blame for a fork.
import { digest } from "../crypto/hashes.js";
import { seated } from "../skat/sheet.js";
import { Kind } from "./records.js";
import { dueSeat, voters } from "./table.js";

/** @import { Statement } from "./authenticity.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Decision
 * @property {Buffer} head
 * @property {Statement[]} certificate Just the statements that it needs.
 * @property {Statement} [entry] A drop has none.
 */

const MAX_VOTE_BYTES = 32;

/**
 * Entries in the order of the statements, then the drop.
 * @type {(table: Table, statements: Statement[]) => Decision[]}
 */
export function finalDecisions(table, statements) {
  if (table.ending) return [];
  const due = dueSeat(table);
  const { protocol } = table.root;
  const spare = protocol.spare(voters(table).length);
  const counting = statements.filter((statement) => counts(table, statement));
  /** @type {(seat: number, kind: number) => Statement[]} */
  const by = (seat, kind) => counting.filter((one) => one.signer === seat && one.kind === kind);
  const acks = counting.filter(({ kind, signer }) => kind === Kind.ACK && signer !== due);
  const leaves = voters(table).flatMap((seat) => by(seat, Kind.LEAVE).slice(0, 1));
  /** @type {Decision[]} */
  const decisions = [];
  for (const entry of by(due, Kind.ENTRY)) {
    const head = digest("entry", protocol.domain, table.head, due, entry.bodyDigest);
    const ack = acks.find(({ body }) => body.equals(head));
    const votes = ack ? [ack] : leaves.slice(0, spare + 1);
    if (ack || votes.length > spare) decisions.push({ head, entry, certificate: [entry, ...votes] });
  }
  const [leave] = by(due, Kind.LEAVE);
  const against = voters(table).map((seat) => by(seat, Kind.LATE)[0] ?? by(seat, Kind.LEAVE)[0]);
  const outvoted = against.every(Boolean) && against.filter(({ kind }) => kind === Kind.LEAVE).length <= spare;
  if (leave || outvoted) {
    decisions.push({ head: digest("drop", protocol.domain, table.head, due), certificate: leave ? [leave] : against });
  }
  return decisions;
}

/** @type {(decision: Decision) => boolean} */
export const isAgreed = ({ certificate }) => certificate.filter(({ kind }) => kind !== Kind.LEAVE).length >= 2;

/** @type {(decision: Decision) => boolean} */
export const isDropByLates = ({ certificate }) => certificate.some(({ kind }) => kind === Kind.LATE);

/** @type {(statement: Statement) => boolean} */
export const isLong = ({ body }) => body.length > MAX_VOTE_BYTES;

/**
 * Whether a statement has a say at the table's height.
 * @type {(table: Table, statement: Statement) => boolean}
 */
export function counts(table, statement) {
  const { kind, signer, height, parent } = statement;
  if (kind === Kind.LEAVE) return height <= table.height;
  if (table.ending || !seated(table.sheet).includes(signer)) return false;
  if (isLong(statement) && !(kind === Kind.ENTRY && signer === dueSeat(table))) return false;
  return height === table.height && parent.equals(table.head);
}

/** @type {(table: Table, first: Decision, second: Decision) => number} */
export function culprit(table, first, second) {
  const seats = first.certificate
    .filter((one) => second.certificate.some((other) => one.signer === other.signer && one.signed !== other.signed))
    .map((statement) => statement.signer);
  return seats.includes(dueSeat(table)) ? dueSeat(table) : Math.min(...seats);
}
