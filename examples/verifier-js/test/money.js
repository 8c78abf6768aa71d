import assert from "node:assert/strict";
import { test } from "node:test";
import { abandonedResult } from "../src/money/abandoned-result.js";
import { chargedLeads } from "../src/money/charges.js";
import { possibleMatadors } from "../src/money/possible-matadors.js";
import { POSITIONS } from "../src/skat/positions.js";
import { newSheet } from "../src/skat/sheet.js";
import { cardsOf, play } from "./open-cards.js";
import { each, load } from "./vectors.js";

const { cards, deals } = load("money");

each("charges an abandoned deal", deals, ({ seats, scoring, features, bock, moves, leaver, known, points, leads }) => {
  const { game } = play(cards, moves, features);
  const opened = POSITIONS.map((position) => cardsOf(known[position] ?? ""));
  const result = abandonedResult(game, leaver, { opened, laidOpen: [] }, bock);
  assert.deepEqual(result.changes, points.slice(0, 3));
  assert.deepEqual(chargedLeads(newSheet(seats, { cycles: 1, scoring }), result, leaver), leads);
});

const NOTHING_KNOWN = { opened: [[], [], []], laidOpen: [] };

test("a trump that neither defender can hold is the declarer's", () => {
  const jacks = "CJ SJ HJ DJ CA CT CK CQ C9 C8 SA ST SK SQ S9 S8 S7 HA HT HK HQ H9 H8 H7 DA DT DK DQ D9 D8 C7 D7";
  const after = (moves) => possibleMatadors(play(jacks, `p p 18 GH ${moves}`).game, NOTHING_KNOWN);
  assert.deepEqual([after("DJ SA"), after("DJ SA HQ")], [[1, 2, 3, 4], [4]]);
});

test("an uncalled leave does not make a high bid an overbid", () => {
  const { game } = play(cards, "48 y p p s D8.D7 H");
  const values = [false, true].map((uncalled) => abandonedResult(game, 1, { ...NOTHING_KNOWN, uncalled }, false).value);
  assert.deepEqual(values, [-100, 50]);
});
