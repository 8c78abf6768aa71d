// 04: which decisions some statements make final, and who is to blame for a fork.
import { digest } from "./hashes.js";
import { Kind } from "./records.js";
import { dueSeat, voters } from "./table.js";

const MAX_VOTE_BYTES = 32;

/** Each decision has its `head`, its `certificate` and, unless it is a drop, its `entry`. */
export function finalDecisions(table, statements) {
  if (table.ending) return [];
  const due = dueSeat(table);
  const ofKind = (kind) => statements.filter((statement) => statement.kind === kind && counts(table, statement));
  const by = (seat, kind) => ofKind(kind).filter(({ signer }) => signer === seat);
  const acks = ofKind(Kind.ACK).filter(({ signer }) => voters(table).includes(signer));
  const leaves = voters(table).flatMap((seat) => by(seat, Kind.LEAVE));
  const decisions = [];
  for (const entry of by(due, Kind.ENTRY)) {
    const head = digest("entry", table.head, due, entry.bodyDigest);
    const vote = acks.find((ack) => ack.body.equals(head)) ?? leaves[0];
    if (vote) decisions.push({ head, entry, certificate: [entry, vote] });
  }
  const [leave] = by(due, Kind.LEAVE);
  const certificate = leave ? [leave] : voters(table).map((seat) => by(seat, Kind.LATE)[0]);
  if (certificate.every(Boolean)) decisions.push({ head: digest("drop", table.head, due), certificate });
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
