// The rules of page 16 that its vectors do not reach.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chargeAmong } from "../src/circle/matches.js";
import { greatestBy, range } from "../src/lists.js";
import { MadeCircle, idOf, payment, row, samePerson, sheet, sheetId, somebody, strike } from "./made-circle.js";

const THREE = "Anna Bruno Clara";
const FOUR = `${THREE} Dora`;

test("a note is not sound if it breaks a rule of its own, or does not fit its past", () => {
  const made = new MadeCircle(THREE);
  const unsigned = made.write([2, somebody("Dora")], "Anna");
  const notes = [
    made.write(payment("Bruno", "Anna", 1), "Anna", [unsigned]),
    made.write(payment("Bruno", "Anna", 1), "Anna", []),
    made.write([2, somebody("Clara")], THREE),
    made.write([3, somebody("Dora")], THREE),
    made.write([2, [" Emil", null]], THREE),
    made.write([2, ["Emil", Buffer.alloc(32)]], THREE),
    made.write(strike(made.circle, { isCharge: true }), THREE),
    made.write(sheet("Anna Anna Clara", []), THREE),
    made.write(sheet(THREE, [row([1, 0])]), THREE),
    made.write(sheet(THREE, [row([1, 0, 0], { contract: "GS" })]), THREE),
    made.write(sheet(FOUR, [row([0, 0, 0, 1], { seated: [0, 1, 2] })]), THREE),
  ];
  assert.deepEqual(made.states([unsigned, ...notes]), ["waits", ...notes.map(() => "unsound")]);
});

test("a sheet may have a Spitze, but not in Null", () => {
  const made = new MadeCircle(THREE);
  const levels = "GAME HAND SCHNEIDER SCHNEIDER_ANNOUNCED SCHWARZ SCHWARZ_ANNOUNCED OUVERT SPITZE".split(" ");
  const notes = ["GOP", "NP"].map((contract) => made.write(sheet(THREE, [row([1, 0, 0], { contract, levels })]), THREE));
  assert.deepEqual(made.states(notes), ["counts", "unsound"]);
});

test("a founding needs every founder, and a stranger's answer is not taken", () => {
  const made = new MadeCircle(THREE);
  const last = made.minutes.pop();
  assert.deepEqual(made.states([made.circle]), ["waits"]);
  made.minutes.push(last);
  made.write(payment("Bruno", "Anna", 1), "Anna Otto");
  const withStranger = made.read().digests;
  made.minutes.pop();
  assert.deepEqual(made.read().digests, withStranger);
});

test("a note waits for what it cites, for a second member, and for the key that it adds", () => {
  const made = new MadeCircle(THREE);
  const unconfirmed = made.write(payment("Anna", "Bruno", 1), "Anna");
  const notes = [
    made.write(payment("Bruno", "Anna", 1), "Anna", [unconfirmed]),
    made.write(sheet("Anna -Emil -Frieda", []), "Anna"),
    made.write(strike(made.play(THREE, [[48, -24, -24]])), "Anna"),
    made.write(samePerson("Anna", "Otto"), THREE),
  ];
  assert.deepEqual(made.states(notes), notes.map(() => "waits"));
});

test("a ninth key is one too many", () => {
  const made = new MadeCircle(THREE);
  const notes = [made.circle];
  for (const key of range(8, 2)) notes.push(made.write(samePerson("Anna", `Anna${key}`), `Anna Anna${key}`, notes.slice(-1)));
  assert.deepEqual(made.states(notes.slice(-2)), ["counts", "unsound"]);
});

test("a loss needs two other voices, and a finder's later key is lost with it", () => {
  const made = new MadeCircle(THREE);
  const alone = made.write(samePerson("Bruno", "Bruno4", true), "Bruno Bruno4 Anna");
  const loss = made.write(samePerson("Bruno", "Bruno2", true), "Anna Clara Bruno2");
  const padding = made.write(strike(made.circle), "Bruno");
  const found = made.write(samePerson("Bruno", "Bruno3"), "Bruno Bruno3", [padding]);
  const receipt = made.write(payment("Anna", "Bruno2", 5), "Anna Bruno3", [loss]);
  assert.deepEqual(made.states([alone, loss, padding, found, receipt]), ["waits", "counts", "waits", "counts", "waits"]);
  assert.deepEqual(made.read().people.get(idOf("Bruno")).keys, [idOf("Bruno2")]);
});

test("a guest who turns out to be a member takes the member's name and id", () => {
  const made = new MadeCircle(THREE);
  made.write(samePerson("Otto", "Clara"), "Clara Otto");
  assert.deepEqual(made.read().people.get(idOf("Clara")), { name: "Clara", keys: ["Clara", "Otto"].map(idOf), isMember: true });
});

test("the only voice needs nobody, until she has company", () => {
  const made = new MadeCircle("Anna -Emil");
  const covered = made.write(payment("Anna", "-Emil", 1), "Anna");
  const other = made.write(payment("Anna", "-Emil", 2), "Anna");
  assert.deepEqual(made.states([covered, other]), ["counts", "counts"]);
  made.write([2, somebody("Bruno")], "Anna Bruno", [covered]);
  for (const reader of ["Anna", "Bruno"]) assert.deepEqual(made.states([covered, other], reader), ["counts", "waits"]);
});

test("a correction needs the sheet before it, and that sheet's players", () => {
  const made = new MadeCircle(FOUR);
  const first = sheet(FOUR, [row([24, 0, 0, 0])]);
  const without = sheet("Anna Bruno -Emil", [row([10, 0, 0])], { replaces: sheetId(first) });
  const notes = [made.write(without, "Anna Bruno"), made.write(without, THREE)];
  assert.deepEqual(made.states(notes), ["waits", "waits"]);
  made.write(first, "Anna");
  assert.deepEqual(made.states(notes), ["waits", "counts"]);
  assert.deepEqual(made.balances("Anna Bruno -Emil"), [20, -10, -10]);
});

test("of two corrections of one sheet, the list has the greater sheet id", () => {
  const first = sheet(THREE, []);
  const replaces = sheetId(first);
  const versions = [10, 20].map((points) => ({ points, body: sheet(THREE, [row([points, 0, 0])], { replaces }) }));
  const { points } = greatestBy(versions, ({ body }) => [sheetId(body)]);
  for (const corrections of [versions, versions.toReversed()]) {
    const made = new MadeCircle(THREE);
    let cited = made.write(first, THREE);
    for (const { body } of corrections) cited = made.write(body, THREE, [cited]);
    assert.deepEqual(made.balances("Anna"), [2 * points]);
  }
});

test("Seeger-Fabian's points come on top of rows and totals", () => {
  const balancesOf = (rows, totals) => {
    const made = new MadeCircle(FOUR);
    made.write(sheet(FOUR, rows, { scoring: 1, totals }), FOUR);
    return made.balances(FOUR);
  };
  const nothing = [0, 0, 0];
  assert.deepEqual(balancesOf([row([-48, 0, 0, 0], { declarer: 0 })], []), [-384, 128, 128, 128]);
  assert.deepEqual(balancesOf([], [[-48, 0, 1], nothing, nothing, nothing]), [-384, 128, 128, 128]);
  assert.deepEqual(balancesOf([row([-48, 0, 0, 0], { declarer: 0, seated: [0, 1, 2] })], []), [-276, 138, 138, 0]);
});

test("striking a payment needs its payer", () => {
  const made = new MadeCircle(THREE);
  const paid = made.write(payment("Anna", "Bruno", 5), "Bruno");
  made.write(strike(paid), "Bruno Clara");
  assert.deepEqual(made.balances(THREE), [5, -5, 0]);
  made.write(strike(paid), "Anna Clara");
  assert.deepEqual(made.balances(THREE), [0, 0, 0]);
});

test("a strike also needs those whom it costs money after the strikes that it cites", () => {
  const made = new MadeCircle(FOUR);
  const match = made.play(THREE, [[48, -24, -24], [-60, 120, -60]]);
  const ofDeal = made.write(strike(match, { deal: 2 }), "Dora");
  const notes = [[made.circle], [ofDeal]].map((cites) => made.write(strike(match), "Bruno Dora", cites));
  assert.deepEqual(made.states(notes), ["counts", "waits"]);
});

test("citing a strike of the whole match does not make a deal free to strike", () => {
  const made = new MadeCircle(FOUR);
  const match = made.play(THREE, [[48, -24, -24]]);
  const ofDeal = made.write(strike(match, { deal: 1 }), "Bruno Dora", [made.write(strike(match), "Dora")]);
  assert.deepEqual(made.states([ofDeal]), ["waits"]);
});

test("a charge is not struck by its leaver and another player", () => {
  const made = new MadeCircle(FOUR);
  const match = made.play(THREE, [], { charges: [{ deal: 1, leaver: 1, leads: [48, -96, 48] }] });
  const body = strike(match, { deal: 1, isCharge: true });
  const notes = ["Bruno Anna", "Dora Anna", "Bruno Dora"].map((signers) => made.write(body, signers));
  assert.deepEqual(made.states(notes), ["waits", "waits", "counts"]);
});

test("the cap is for an evening, which ends at six in the circle's zone", () => {
  const sixInZone = 20_000 * 86_400 + 5 * 3600;
  const withSecondAt = (started) => {
    const made = new MadeCircle(THREE);
    const stakes = { cents: 1, per: 1, cap: 500 };
    for (const at of [sixInZone - 3600, started]) made.play(THREE, [[-400, 300, 100]], { stakes, started: at });
    return made.balances(THREE);
  };
  assert.deepEqual([withSecondAt(sixInZone - 1), withSecondAt(sixInZone)], [[-500, 375, 125], [-800, 600, 200]]);
});

test("among equal remainders the lower id gets the cent", () => {
  const made = new MadeCircle(THREE);
  made.play(THREE, [[2, -1, -1]], { stakes: { cents: 1, per: 2, cap: 0 } });
  assert.deepEqual(made.balances(THREE), idOf("Bruno") < idOf("Clara") ? [1, 0, -1] : [1, -1, 0]);
});

test("a charge is taken among the people at a table with a bot", () => {
  assert.deepEqual(chargeAmong([240, -240, 0], [0, 1]), [160, -160]);
  assert.deepEqual(chargeAmong([100, -100, 0], [0, 1]), [67, -67]);
});
