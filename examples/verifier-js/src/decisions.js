// 04: which decisions some statements make final, and who is to blame for a fork.
import { digest } from "./hashes.js";
import { Kind } from "./records.js";
import { dueSeat, voters } from "./table.js";

const MAX_VOTE_BYTES = 32;

/** Each decision has its `head`, its `certificate` and, unless it is a drop, its `entry`. */
export function finalDecisions(table, statements) {
  if (table.ending) return [];
  const due = dueSeat(table);
  const { protocol } = table.root;
  const spare = protocol.spare(voters(table).length);
  const ofKind = (kind) => statements.filter((statement) => statement.kind === kind && counts(table, statement));
  const by = (seat, kind) => ofKind(kind).filter(({ signer }) => signer === seat);
  const acks = ofKind(Kind.ACK).filter(({ signer }) => voters(table).includes(signer));
  const leaves = voters(table).flatMap((seat) => by(seat, Kind.LEAVE).slice(0, 1));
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

export const isLong = ({ body }) => body.length > MAX_VOTE_BYTES;

export function counts(table, statement) {
  const { kind, signer, height, parent } = statement;
  if (kind === Kind.LEAVE) return height <= table.height;
  if (isLong(statement) && !(kind === Kind.ENTRY && signer === dueSeat(table))) return false;
  return height === table.height && parent.equals(table.head);
}

export function culprit(table, first, second) {
  const seats = first.certificate
    .filter((one) => second.certificate.some((other) => one.signer === other.signer && one.signed !== other.signed))
    .map((statement) => statement.signer);
  return seats.includes(dueSeat(table)) ? dueSeat(table) : Math.min(...seats);
}
