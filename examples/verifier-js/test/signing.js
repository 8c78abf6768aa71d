// Statements and certificates made with the secret keys of the vectors.
import { encode } from "@msgpack/msgpack";
import { ed25519 } from "@noble/curves/ed25519.js";
import { digest } from "../src/hashes.js";
import { Kind } from "../src/records.js";
import { authentic } from "../src/root.js";
import { dueSeat, voters } from "../src/table.js";
import { bytes, load } from "./vectors.js";

export const SECRET_KEYS = load("matches").secret_keys.map(bytes);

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
  return accepted(table, Buffer.from(encode([0, [9, [[signer, height, parent, kind, bodyDigest, signature]]]])));
}
