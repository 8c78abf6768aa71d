// 04, 06, 12, 18: the state of a match before one height, and what a decision makes of it. States never change.
import { LASTING_DOMAIN, digest, newContext } from "../crypto/hashes.js";
import { afterAction, afterAside, duePosition, newDeal, resultOf } from "../deck/deal.js";
import { decodeStrictly } from "../encoding.js";
import { Fault, demand, orFault, present } from "../fault.js";
import {
  afterDeal, afterLeaving, isBockDeal, isComplete, isRamschRound, linedUp, newSheet, players, seated,
} from "../skat/sheet.js";
import { UNDO, afterFinish, afterStop, afterTakeBack, checkRedeal } from "./agreements.js";
import { authentic, checkAside } from "./authenticity.js";
import { checkName } from "./names.js";
import { Kind } from "./records.js";
import { startOf } from "./takeover.js";

/** @import { Deal } from "../deck/deal.js" */
/** @import { Sheet } from "../skat/sheet.js" */
/** @import { Decision } from "./decisions.js" */
/** @import { Action, Aside, Join, Stub } from "./records.js" */
/** @import { Root } from "./root.js" */

/**
 * @typedef {object} Table
 * @property {Root} root
 * @property {number} height
 * @property {Buffer} head
 * @property {Join[]} joins By seat.
 * @property {Sheet} sheet
 * @property {Deal | null} deal Null until all have joined.
 * @property {Deal[]} scored One for each row of the sheet.
 * @property {Abandoned[]} abandoned
 * @property {number} takeBacks In the whole match.
 * @property {"complete" | "forfeit" | "cancelled" | null} ending
 */
/**
 * @typedef {object} Abandoned
 * @property {Deal} deal
 * @property {number} leaver
 * @property {Sheet} sheet As it was just before.
 * @property {boolean} [uncalled] Whether only an uncalled leave has ended it.
 * @property {boolean} [takenOver] Whether the leaver is a fork's culprit, in the place of an excused seat.
 * @property {number} [guarantor] The culprit of a fork that excuses the leaver, if the culprit did not play in it.
 */

/** @type {(root: Root) => Table} */
export const newTable = (root) => ({
  root,
  height: 0,
  head: root.match,
  joins: [],
  sheet: newSheet(root.roster.length, root.settings, startOf(root)),
  deal: null,
  scored: [],
  abandoned: [],
  takeBacks: 0,
  ending: null,
});

/**
 * For a match that is not over.
 * @type {(table: Table) => number}
 */
export const dueSeat = ({ deal, joins }) => (deal ? deal.players[present(duePosition(deal))] : joins.length);

/** @type {(table: Table) => number[]} */
export const voters = (table) => seated(table.sheet).filter((seat) => seat !== dueSeat(table));

/** @type {(table: Table) => Table} */
function nextAttempt(table) {
  const { root, sheet, deal } = table;
  return { ...table, deal: newDeal(root, (deal?.attempt ?? 0) + 1, players(sheet), isRamschRound(sheet)) };
}

/**
 * The deal under way, if this seat abandons it by going now.
 * @type {(table: Table, leaver: number) => Abandoned[]}
 */
export const abandonedBy = ({ root, deal, sheet, ending }, leaver) =>
  !ending && deal?.players.includes(leaver) && root.protocol.canBeAbandoned(deal.game) ? [{ deal, leaver, sheet }] : [];

/** @type {(table: Table, seat: number) => Table} */
export function afterDrop(table, seat) {
  const abandoned = [...table.abandoned, ...abandonedBy(table, seat)];
  const next = { ...table, sheet: afterLeaving(table.sheet, seat), abandoned };
  if (!table.deal) return { ...next, ending: "cancelled" };
  if (seated(next.sheet).length < 3) return { ...next, ending: "forfeit" };
  return table.deal.players.includes(seat) ? nextAttempt(next) : next;
}

/** @type {(table: Table, evidence: Stub[]) => number} */
function calledSeat(table, evidence) {
  const [first, second] = evidence.map((stub) => authentic(table.root, stub));
  demand(voters(table).includes(first.signer), "the call is not against a voter");
  if (second) {
    const clash = first.kind === Kind.LEAVE ? second.height >= first.height : second.height === first.height;
    const twice = first.signer === second.signer && first.signed !== second.signed && clash;
    demand(twice, "the call shows neither a leave nor two signatures");
  } else {
    demand(first.kind === Kind.LEAVE, "the call shows neither a leave nor two signatures");
    demand(first.height <= table.height + 1, "the call cites a leave that is more than one height ahead");
  }
  return first.signer;
}

/** @type {(table: Table, join: Action) => Table} */
function afterJoin(table, join) {
  const { roster } = table.root;
  demand(join.type === "Join", `Join is due, not ${join.type}`);
  const opens = !join.nonce || digest("nonce", LASTING_DOMAIN, join.nonce).equals(roster[dueSeat(table)].nonce);
  demand(opens, "the join's nonce is not the one in the root");
  if (join.name) checkName(join.name);
  const next = { ...table, joins: [...table.joins, join] };
  return next.joins.length === roster.length ? nextAttempt(next) : next;
}

/** @type {(table: Table, asides: Aside[]) => Table} */
function afterCitation(table, asides) {
  const { root, deal } = table;
  demand(deal?.steps.length === 0, "an aside is cited while no move is due");
  for (const aside of asides) checkAside(root, aside);
  const [first] = asides;
  if (first.word === "finish") return afterFinish(table, asides);
  if (first.word === "stop") return afterStop(table, asides);
  if (UNDO.test(first.word)) return afterTakeBack(table, asides);
  if (first.word === "redeal") {
    checkRedeal(table, asides);
    return nextAttempt({ ...table, sheet: linedUp(table.sheet) });
  }
  const belongs = asides.length === 1 && first.scope === deal.attempt + table.takeBacks && !first.head;
  demand(belongs, "the aside does not belong here");
  const context = newContext(root.protocol, root.match, deal.attempt, first.signer, Buffer.alloc(32));
  return withDeal(table, afterAside(deal, first, context));
}

/** @type {(table: Table, body: Buffer) => Table} */
function afterEntry(table, body) {
  const { protocol, match } = table.root;
  const { action } = decodeStrictly(protocol.Entry, body);
  if (action.type === "Call") return afterDrop(table, calledSeat(table, action.evidence));
  if (action.type === "Cite") return afterCitation(table, action.asides);
  if (!table.deal) return afterJoin(table, action);
  const context = newContext(protocol, match, table.deal.attempt, dueSeat(table), table.head);
  return withDeal(table, afterAction(table.deal, action, context));
}

/** @type {(table: Table, deal: Deal) => Table} */
function withDeal(table, deal) {
  if (duePosition(deal) !== null) return { ...table, deal };
  const sheet = afterDeal(table.sheet, resultOf(deal, isBockDeal(table.sheet)));
  const next = { ...table, sheet, scored: [...table.scored, deal] };
  return isComplete(sheet) ? { ...next, ending: "complete" } : nextAttempt(next);
}

/**
 * The next state, or the writer's Fault if the decision accepts an invalid entry.
 * @type {(table: Table, decision: Decision) => Table | Fault}
 */
export function afterDecision(table, { entry, head }) {
  const seat = dueSeat(table);
  const next = entry ? orFault(() => afterEntry(table, entry.body)) : afterDrop(table, seat);
  if (next instanceof Fault) return new Fault(next.message, { height: table.height, seat });
  return { ...next, height: table.height + 1, head };
}
