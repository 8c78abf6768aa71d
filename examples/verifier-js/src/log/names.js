// 04: the rule for names.
import { demand } from "../fault.js";

const BAD_NAME = /^ | $|[\p{Cc}\u00ad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]/u;

/** @type {(name: string) => void} */
export const checkName = (name) => demand(!BAD_NAME.test(name), "a name holds a forbidden character");
