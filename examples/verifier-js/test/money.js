import assert from "node:assert/strict";
import { abandonedResult } from "../src/money/abandoned-result.js";
import { chargedLeads } from "../src/money/charges.js";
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
