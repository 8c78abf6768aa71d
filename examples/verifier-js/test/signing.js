// Statements and certificates made with the secret keys of the vectors.
import { ed25519 } from "@noble/curves/ed25519.js";
import { LASTING_DOMAIN, digest } from "../src/crypto/hashes.js";
import { pack } from "../src/encoding.js";
import { range } from "../src/lists.js";
import { authentic } from "../src/log/authenticity.js";
import { Kind } from "../src/log/records.js";
import { dueSeat, voters } from "../src/log/table.js";
import { bytes, load } from "./vectors.js";

const SECRET_KEYS = load("matches").secret_keys.map(bytes);

export const nonceOf = (seat) => Buffer.alloc(32, seat);

export const rosterOf = (seats) =>
  range(seats).map((seat) => {
    const key = ed25519.getPublicKey(SECRET_KEYS[seat]);
    return [`P${seat}`, key, digest("nonce", LASTING_DOMAIN, nonceOf(seat)), false];
  });

export function sign({ root, height, head }, signer, kind, body = bytes(""), parent = head) {
  const { match, protocol: { domain } } = root;
  const signed = digest("statement", domain, match, signer, height, parent, kind, digest("body", domain, body));
  const signature = Buffer.from(ed25519.sign(signed, SECRET_KEYS[signer]));
  return authentic(root, { match, signer, height, parent, kind, body, signature });
}

// Each of these makes a certificate for a table.
export function accepted(table, body, voter = voters(table)[0]) {
  const { domain } = table.root.protocol;
  const head = digest("entry", domain, table.head, dueSeat(table), digest("body", domain, body));
  return [sign(table, dueSeat(table), Kind.ENTRY, body), sign(table, voter, Kind.ACK, head)];
}

export const leaves = (table, seat = dueSeat(table)) => [sign(table, seat, Kind.LEAVE, bytes(""), Buffer.alloc(32))];

export const isLate = (table) => voters(table).map((seat) => sign(table, seat, Kind.LATE));

export function calls(table, seat, ahead = 1) {
  const [{ signer, height, parent, kind, bodyDigest, signature }] = leaves({ ...table, height: table.height + ahead }, seat);
  return accepted(table, pack([0, [9, [[signer, height, parent, kind, bodyDigest, signature]]]]));
}
