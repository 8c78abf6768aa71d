// 04: which decisions some statements make final, and who is to blame for a fork.
import { digest } from "./hashes.js";
import { Kind } from "./records.js";
import { dueSeat, voters } from "./table.js";

/** Each decision has its `head`, its `certificate` and, unless it is a drop, its `entry`. */
export function finalDecisions(table, statements) {
  if (table.ending) return [];
  const due = dueSeat(table);
  const by = (seat, kind) =>
    statements.filter((statement) => statement.signer === seat && statement.kind === kind && counts(table, statement));
  const votes = (kind) => voters(table).flatMap((seat) => by(seat, kind));
  const decisions = [];
  for (const entry of by(due, Kind.ENTRY)) {
    const head = digest("entry", table.head, due, entry.bodyDigest);
    const vote = votes(Kind.ACK).find((ack) => ack.body.equals(head)) ?? votes(Kind.LEAVE)[0];
    if (vote) decisions.push({ head, entry, certificate: [entry, vote] });
  }
  const [leave] = by(due, Kind.LEAVE);
  const certificate = leave ? [leave] : voters(table).map((seat) => by(seat, Kind.LATE)[0]);
  if (certificate.every(Boolean)) decisions.push({ head: digest("drop", table.head, due), certificate });
  return decisions;
}

export function counts(table, { kind, height, parent }) {
  return kind === Kind.LEAVE ? height <= table.height : height === table.height && parent.equals(table.head);
}

export function culprit(table, first, second) {
  const seats = first.certificate
    .filter((one) => second.certificate.some((other) => one.signer === other.signer && one.signed !== other.signed))
    .map((statement) => statement.signer);
  return seats.includes(dueSeat(table)) ? dueSeat(table) : Math.min(...seats);
}
