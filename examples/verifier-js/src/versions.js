// 09: all that differs between the versions of the protocol. A root carries its version as `protocol`.
import { EDWARDS25519 } from "./edwards25519.js";
import { SCHEMAS } from "./records.js";
import { SECP256K1 } from "./secp256k1.js";

export const VERSIONS = [
  {
    version: 1,
    domain: "skatnet/1",
    group: EDWARDS25519,
    ...SCHEMAS[1],
    rootType: "Root",
    joinType: "Join",
    spare: () => 0,
    forksNeedStands: false,
    uncalledLeavesCount: false,
    claims: false,
  },
  {
    version: 2,
    domain: "skatnet/2",
    group: SECP256K1,
    ...SCHEMAS[2],
    rootType: "Root2",
    joinType: "Join2",
    spare: (voterCount) => voterCount - 2,
    forksNeedStands: true,
    uncalledLeavesCount: true,
    claims: true,
  },
];
