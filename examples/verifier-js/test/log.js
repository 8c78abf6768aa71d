import assert from "node:assert/strict";
import { finalDecisions } from "../src/decisions.js";
import { decodeStrictly } from "../src/encoding.js";
import { Fault } from "../src/fault.js";
import { hex } from "../src/lists.js";
import { Log } from "../src/log.js";
import { Message } from "../src/records.js";
import { authentic, checkReveal, readRoot } from "../src/root.js";
import { openDeal } from "../src/seeds.js";
import { places, seated } from "../src/sheet.js";
import { afterDecision, dueSeat } from "../src/table.js";
import { bytes, each, load } from "./vectors.js";

const agreement = load("agreement");
const decode = (message) => decodeStrictly(Message, bytes(message));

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
  const read = (message) => authentic(table.root, decode(message));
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

each("follows a match", load("matches").matches, (one) => {
  const root = readRoot(bytes(one.root));
  const log = new Log(root);
  const [statements, reveals] = [[], []];
  one.messages.map(decode).forEach((message, index) => {
    for (const refused of one.refused) if (refused.after === index) assertRefused(log.table, statements, refused);
    if (message.type === "Reveal") {
      checkReveal(root, message);
      reveals.push(message);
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
  scored.forEach((deal, index) => {
    const seedOf = (seat) => reveals.find(({ attempt, signer }) => attempt === deal.attempt && signer === seat)?.seed;
    const { attempt, players, value, cards } = one.deals[index];
    assert.deepEqual([deal.attempt, deal.players, deal.value], [attempt, players, value]);
    assert.deepEqual(openDeal(deal, seedOf), { cards: cards.split("."), faults: [] });
    if (index === 0) assertNamesBadSeeds(deal, seedOf);
  });
});

const tables = new Map();
function tableOf(name) {
  if (!tables.has(name)) {
    const root = readRoot(bytes(agreement.tables[name].root));
    tables.set(name, { root, statements: agreement.tables[name].messages.map((hex) => authentic(root, decode(hex))) });
  }
  return tables.get(name);
}

each("agrees", [...agreement.accepted, ...agreement.refused], (one) => {
  const { root, statements } = tableOf(one.table);
  const log = new Log(root);
  for (const statement of statements) receive(log, statement);
  assert.deepEqual(one.messages.flatMap((message) => receive(log, authentic(root, decode(message)))), one.decided);
  const { head, height, sheet } = log.fork ? log.outcome() : log.table;
  assert.equal(hex(head), one.head);
  assert.deepEqual(log.fork ? { height, culprit: log.fork.seat } : null, one.fork);
  if (one.fork) assert.deepEqual(sheet.left, [one.fork.culprit]);
  assert.deepEqual(log.fork ? null : seated(sheet), one.seated);
});
