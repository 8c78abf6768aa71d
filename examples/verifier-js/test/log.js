import assert from "node:assert/strict";
import { openDeal } from "../src/deck/seeds.js";
import { decodeStrictly } from "../src/encoding.js";
import { Fault } from "../src/fault.js";
import { indexReveals } from "../src/files/reveals.js";
import { hex, range } from "../src/lists.js";
import { authentic, authenticStand, checkEnd, checkReveal } from "../src/log/authenticity.js";
import { finalDecisions } from "../src/log/decisions.js";
import { confirmingSeats, resultDigest } from "../src/log/ends.js";
import { Log } from "../src/log/log.js";
import { outcomeOf } from "../src/log/outcome.js";
import { readRoot } from "../src/log/root.js";
import { afterDecision, dueSeat } from "../src/log/table.js";
import { PROTOCOL } from "../src/protocol.js";
import { CARD_NAMES } from "../src/skat/cards.js";
import { places, seated, totals } from "../src/skat/sheet.js";
import { CHECKED } from "./checked.js";
import { bytes, each, load } from "./vectors.js";

const decode = (root, message) => decodeStrictly(root.protocol.Item, bytes(message));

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
  const isWritersFault = (error) => error instanceof Fault && error.seat === dueSeat(table);
  for (const decision of decisions) assert.ok(isWritersFault(afterDecision(table, decision)), reason);
}

function assertNamesBadSeeds(deal, seedOf) {
  const [first, second, third] = deal.players;
  const decks = deal.decks.with(3, deal.decks[3].toReversed());
  const seeds = new Map([[second, seedOf(deal.attempt, first)], [third, seedOf(deal.attempt, third)]]);
  const { faults, cards } = openDeal({ ...deal, decks }, (_, seat) => seeds.get(seat));
  assert.deepEqual(faults.map(({ seat, fault }) => [seat, fault]), [[first, "missing"], [second, "false"], [third, "shuffle"]]);
  assert.deepEqual(cards.slice(0, 20), Array(20).fill(null));
}

each("follows a match", load("matches").matches, (one) => {
  const root = readRoot(PROTOCOL, bytes(one.root));
  const log = new Log(root, CHECKED);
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
  const outcome = outcomeOf(log);
  const { head, ending, sheet, scored } = outcome;
  assert.deepEqual(
    [hex(root.match), hex(head), ending, totals(sheet), places(sheet), scored.length],
    [one.id, one.head, one.ending, one.totals, one.places, one.deals.length],
  );
  assert.deepEqual(confirmingSeats(outcome, ends, log), one.confirmed_by);
  assert.equal(hex(resultDigest(outcome)), one.result);
  const seedOf = indexReveals(reveals);
  scored.forEach((deal, index) => {
    const { attempt, players, value, cards } = one.deals[index];
    // The vectors give a Ramsch the value 0. Its scores show in the totals.
    assert.deepEqual([deal.attempt, deal.players, sheet.rows[index].value], [attempt, players, deal.game.ramsch ? null : value]);
    assert.deepEqual(openDeal(deal, seedOf), { cards: cards.split(".").map((name) => CARD_NAMES.indexOf(name)), faults: [] });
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

const agreement = load("agreement");
const tables = new Map();
function tableOf(table) {
  if (!tables.has(table)) {
    const root = readRoot(PROTOCOL, bytes(table.root));
    tables.set(table, { root, statements: table.messages.map((message) => authentic(root, decode(root, message))) });
  }
  return tables.get(table);
}

each("agrees", [...agreement.accepted, ...agreement.refused], (one) => {
  const { root, statements } = tableOf(agreement.tables[one.table]);
  const log = new Log(root, CHECKED);
  for (const statement of statements) receive(log, statement);
  const decided = one.messages.flatMap((message, index) => {
    if (!one.forged?.includes(index)) return deliver(log, message);
    assert.throws(() => deliver(log, message), Fault);
    return [];
  });
  assert.deepEqual(decided, one.decided);
  const { head, sheet } = log.fork ? outcomeOf(log) : log.table;
  assert.equal(hex(head), one.head);
  assert.deepEqual(log.fork, one.fork);
  assert.deepEqual(range(sheet.seats).filter((seat) => log.hasSignedTwice(seat)), one.signed_twice);
  assert.deepEqual(log.fork ? null : seated(sheet), one.seated);
  const { ending, sheet: { left } } = outcomeOf(log);
  assert.deepEqual([ending ?? "unfinished", left], [one.cancelled ? "cancelled" : one.ending, one.left]);
});
