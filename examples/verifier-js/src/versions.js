// 09: all that differs between the versions of the protocol. A root carries its version as `protocol`.
import { SCHEMAS } from "./records.js";

export const VERSIONS = [
  {
    version: 1,
    domain: "skatnet/1",
    ...SCHEMAS[1],
    rootType: "Root",
    joinType: "Join",
    spare: () => 0,
    forksNeedStands: false,
    uncalledLeavesCount: false,
  },
  {
    version: 2,
    domain: "skatnet/2",
    ...SCHEMAS[2],
    rootType: "Root2",
    joinType: "Join2",
    spare: (voterCount) => voterCount - 2,
    forksNeedStands: true,
    uncalledLeavesCount: true,
  },
];
