// 04, 06, 12: the state of a match before one height, and what a decision makes of it. States never change.
import { afterAction, afterAside, duePosition, newDeal, resultOf } from "./deal.js";
import { decodeStrictly } from "./encoding.js";
import { blame, demand } from "./fault.js";
import { SHARED_DOMAIN, digest, newContext } from "./hashes.js";
import { Kind } from "./records.js";
import { authentic, checkAside } from "./root.js";
import { afterDeal, afterLeaving, newSheet, players, restOfCycle, seated } from "./sheet.js";

/** `deal` is null until all have joined. `ending` becomes "complete", "forfeit" or "cancelled". */
export const newTable = (root) => ({
  root,
  height: 0,
  head: root.match,
  sheet: newSheet(root.roster.length, root.settings),
  deal: null,
  scored: [],
  ending: null,
});

export function dueSeat({ ending, deal, height }) {
  if (ending) return null;
  // Any entry but a join cancels a match that has not begun, so the height counts the joins.
  return deal ? deal.players[duePosition(deal)] : height;
}

export const voters = (table) => seated(table.sheet).filter((seat) => seat !== dueSeat(table));

function nextAttempt(table) {
  if (table.sheet.dealers.length === 0) return { ...table, ending: "complete" };
  return { ...table, deal: newDeal(table.root, (table.deal?.attempt ?? 0) + 1, players(table.sheet)) };
}

function afterDrop(table, seat) {
  const next = { ...table, sheet: afterLeaving(table.sheet, seat) };
  if (!table.deal) return { ...next, ending: "cancelled" };
  if (seated(next.sheet).length < 3) return { ...next, ending: "forfeit" };
  return table.deal.players.includes(seat) ? nextAttempt(next) : next;
}

/** The match as ended by the seats whose leaves cover this height, or as it is if it would go on without them. */
export function afterUncalledLeaves(table, leaves) {
  const gone = leaves
    .filter(({ signer, height }) => height <= table.height && seated(table.sheet).includes(signer))
    .sort((left, right) => left.height - right.height || left.signer - right.signer);
  const last = gone.reduce((next, { signer }) => (next.ending ? next : afterDrop(next, signer)), table);
  return last.ending ? last : table;
}

function calledSeat(table, evidence) {
  const [first, second] = evidence.map((stub) => authentic(table.root, stub));
  demand(voters(table).includes(first.signer), "the call is not against a voter");
  if (!second) {
    demand(first.kind === Kind.LEAVE, "the call shows neither a leave nor two signatures");
    demand(first.height <= table.height + 1, "the call cites a leave that is more than one height ahead");
  } else {
    const clash = first.kind === Kind.LEAVE ? second.height >= first.height : second.height === first.height;
    const twice = first.signer === second.signer && first.signed !== second.signed && clash;
    demand(twice, "the call shows neither a leave nor two signatures");
  }
  return first.signer;
}

function afterJoin(table, { type, nonce }) {
  const { protocol, roster } = table.root;
  demand(type === protocol.joinType, `${protocol.joinType} is due, not ${type}`);
  const opens = !nonce || digest("nonce", SHARED_DOMAIN, nonce).equals(roster[dueSeat(table)].nonce);
  demand(opens, "the join's nonce is not the one in the root");
  return table.height + 1 === roster.length ? nextAttempt(table) : table;
}

function afterCitation(table, asides) {
  const { root, sheet, deal } = table;
  demand(deal?.steps.length === 0, "an aside is cited while no move is due");
  for (const aside of asides) checkAside(root, aside);
  const [first] = asides;
  if (first.word !== "finish") {
    demand(asides.length === 1, "the aside does not belong here");
    const context = newContext(root.protocol, root.match, deal.attempt, first.signer, Buffer.alloc(32));
    return withDeal(table, afterAside(deal, first, context));
  }
  const wishes = asides.every(({ word, scope, hand }) => word === "finish" && scope === sheet.cycle && hand === null);
  const everyone = asides.map(({ signer }) => signer).join() === seated(sheet).join();
  const dealers = restOfCycle(sheet);
  demand(wishes && everyone && dealers.length < sheet.dealers.length, "not everyone has agreed to a last cycle");
  return { ...table, sheet: { ...sheet, dealers } };
}

function afterEntry(table, body) {
  const { protocol, match } = table.root;
  const { action } = decodeStrictly(protocol.Entry, body);
  if (action.type === "Call") return afterDrop(table, calledSeat(table, action.evidence));
  if (action.type === "Cite") return afterCitation(table, action.asides);
  if (!table.deal) return afterJoin(table, action);
  const context = newContext(protocol, match, table.deal.attempt, dueSeat(table), table.head);
  return withDeal(table, afterAction(table.deal, action, context));
}

function withDeal(table, deal) {
  if (duePosition(deal) !== null) return { ...table, deal };
  const bock = table.sheet.bockDeals > 0;
  const result = resultOf(deal, bock);
  const scored = [...table.scored, { ...deal, ...result, bock }];
  return nextAttempt({ ...table, sheet: afterDeal(table.sheet, result), scored });
}

/** Throws the writer's Fault if the decision accepts an invalid entry. */
export function afterDecision(table, { entry, head }) {
  const seat = dueSeat(table);
  const where = { height: table.height, seat };
  const next = entry ? blame(where, () => afterEntry(table, entry.body)) : afterDrop(table, seat);
  return { ...next, height: table.height + 1, head };
}
