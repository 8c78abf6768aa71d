import assert from "node:assert/strict";
import { finalDecisions } from "../src/decisions.js";
import { decodeStrictly } from "../src/encoding.js";
import { confirmingSeats, resultDigest } from "../src/ends.js";
import { Fault } from "../src/fault.js";
import { hex } from "../src/lists.js";
import { Log } from "../src/log.js";
import { authentic, authenticStand, checkEnd, checkReveal, readRoot } from "../src/root.js";
import { openDeal } from "../src/seeds.js";
import { places, seated } from "../src/sheet.js";
import { afterDecision, dueSeat } from "../src/table.js";
import { bytes, eachInAll } from "./vectors.js";

const decode = (root, message) => decodeStrictly(root.protocol.Message, bytes(message));

/** Holds a statement and, as a live peer does, applies all that is final. Returns the kinds of these decisions. */
function receive(log, statement) {
  log.hold(statement);
  const decided = [];
  for (;;) {
    const { height } = log.table;
    const [decision] = log.decisions();
    if (decision) log.certify(height, decision.certificate);
    if (log.table.height === height) return decided;
    decided.push(decision.entry ? "entry" : "drop");
  }
}

function assertRefused(table, earlier, { stage, reason, messages }) {
  const read = (message) => authentic(table.root, decode(table.root, message));
  if (stage === "signature") return assert.throws(() => read(messages[0]), Fault, reason);
  const decisions = finalDecisions(table, [...earlier, ...messages.map(read)]);
  assert.equal(decisions.length, stage === "entry" ? 1 : 0, reason);
  const writersFault = (error) => error instanceof Fault && error.seat === dueSeat(table);
  for (const decision of decisions) assert.throws(() => afterDecision(table, decision), writersFault, reason);
}

function assertNamesBadSeeds(deal, seedOf) {
  const [first, second, third] = deal.players;
  const decks = deal.decks.with(3, deal.decks[3].toReversed());
  const seeds = new Map([[second, seedOf(first)], [third, seedOf(third)]]);
  const { faults, cards } = openDeal({ ...deal, decks }, (seat) => seeds.get(seat));
  assert.deepEqual(faults.map(({ seat, fault }) => [seat, fault]), [[first, "missing"], [second, "false"], [third, "shuffle"]]);
  assert.deepEqual(cards.slice(0, 20), Array(20).fill(null));
}

eachInAll("follows a match", "matches", ({ matches }) => matches, (one, protocol) => {
  const root = readRoot(protocol, bytes(one.root));
  const log = new Log(root);
  const [statements, reveals, ends] = [[], [], []];
  one.messages.map((message) => decode(root, message)).forEach((message, index) => {
    for (const refused of one.refused) if (refused.after === index) assertRefused(log.table, statements, refused);
    if (message.type === "Reveal") {
      checkReveal(root, message);
      reveals.push(message);
    } else if (message.type === "End") {
      checkEnd(root, message);
      ends.push(message);
    } else if (message.type === "Stand") {
      log.stand(authenticStand(root, message));
    } else {
      statements.push(authentic(root, message));
      receive(log, statements.at(-1));
    }
  });
  assert.ok(one.refused.every(({ after }) => after < one.messages.length));
  const { head, ending, sheet, scored } = log.outcome();
  assert.deepEqual(
    [hex(root.match), hex(head), ending, sheet.totals, places(sheet), scored.length],
    [one.id, one.head, one.ending, one.totals, one.places, one.deals.length],
  );
  assert.deepEqual(confirmingSeats(log.outcome(), ends), one.confirmed_by ?? []);
  if (one.result) assert.equal(hex(resultDigest(log.outcome())), one.result);
  scored.forEach((deal, index) => {
    const seedOf = (seat) => reveals.find(({ attempt, signer }) => attempt === deal.attempt && signer === seat)?.seed;
    const { attempt, players, value, cards } = one.deals[index];
    // The vectors give a Ramsch the value 0. Its scores show in the totals.
    assert.deepEqual([deal.attempt, deal.players, deal.value], [attempt, players, deal.game.ramsch ? null : value]);
    assert.deepEqual(openDeal(deal, seedOf), { cards: cards.split("."), faults: [] });
    if (index === 0) assertNamesBadSeeds(deal, seedOf);
  });
});

function deliver(log, message) {
  const { root } = log.table;
  const item = decode(root, message);
  if (item.type !== "Stand") return receive(log, authentic(root, item));
  log.stand(authenticStand(root, item));
  return [];
}

const tables = new Map();
function tableOf(protocol, table) {
  if (!tables.has(table)) {
    const root = readRoot(protocol, bytes(table.root));
    tables.set(table, { root, statements: table.messages.map((message) => authentic(root, decode(root, message))) });
  }
  return tables.get(table);
}

eachInAll("agrees", "agreement", ({ accepted, refused }) => [...accepted, ...refused], (one, protocol, vectors) => {
  const { root, statements } = tableOf(protocol, vectors.tables[one.table]);
  const log = new Log(root);
  for (const statement of statements) receive(log, statement);
  const decided = one.messages.flatMap((message, index) => {
    if (!one.forged?.includes(index)) return deliver(log, message);
    assert.throws(() => deliver(log, message), Fault);
    return [];
  });
  assert.deepEqual(decided, one.decided);
  const { head, height, sheet } = log.fork ? log.outcome() : log.table;
  assert.equal(hex(head), one.head);
  assert.deepEqual(log.fork ? { height, culprit: log.fork.seat } : null, one.fork);
  if (one.fork) assert.deepEqual(sheet.left, [one.fork.culprit]);
  assert.deepEqual(log.fork ? null : seated(sheet), one.seated);
  // A live peer waits out an invalid entry that has its votes, while a transcript may not end on one.
  if (!one.ending || (!log.fork && log.decisions().length > 0)) return;
  const { ending, sheet: { left } } = log.outcome();
  assert.deepEqual([ending ?? "unfinished", left], [one.cancelled ? "cancelled" : one.ending, one.left]);
});
