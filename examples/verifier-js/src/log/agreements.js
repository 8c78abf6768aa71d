// 12, 18: what the players can only do together: end the match early, take a move back, or deal again.
import { beforeLastMove } from "../deck/deal.js";
import { demand, present } from "../fault.js";
import { isRamschRound, restOfCycle, seated } from "../skat/sheet.js";

/** @import { Aside } from "./records.js" */
/** @import { Table } from "./table.js" */

export const UNDO = /^undo[0-4]$/;

/** @type {(table: Table, feature: string) => void} */
const demandFeature = ({ root }, feature) =>
  demand(root.settings.features.includes(feature), `the match does not have the feature ${feature}`);

/** @type {(asides: Aside[], seats: number[]) => boolean} */
const areFromEach = (asides, seats) =>
  asides.map(({ signer }) => signer).join() === seats.toSorted().join() &&
  asides.every(({ word, hand }) => word === asides[0].word && hand === null);

/** @type {(table: Table, asides: Aside[]) => boolean} */
const isWishOfAll = (table, asides) =>
  areFromEach(asides, seated(table.sheet)) &&
  asides.every(({ scope, head }) => scope === table.root.protocol.finishScope(table) && !head);

/** @type {(table: Table, asides: Aside[], seats: number[]) => void} */
function checkConsents(table, asides, seats) {
  demand(areFromEach(asides, seats), "not everyone who must consent has done so");
  const areForHere = asides.every(({ scope, head }) => scope === table.height && head?.equals(table.head));
  demand(areForHere, "a consent was given for another position");
}

/** @type {(table: Table, asides: Aside[]) => Table} */
export function afterFinish(table, asides) {
  const { sheet } = table;
  const dealers = restOfCycle(sheet);
  demand(isWishOfAll(table, asides), "not everyone has agreed to a last cycle");
  demand(!sheet.stopped && dealers.length < sheet.dealers.length, "this cycle is the last already");
  return { ...table, sheet: { ...sheet, dealers } };
}

/** @type {(table: Table, asides: Aside[]) => Table} */
export function afterStop(table, asides) {
  const { sheet } = table;
  demandFeature(table, "early_end");
  demand(isWishOfAll(table, asides), "not everyone has agreed to a last deal");
  demand(!sheet.stopped && (sheet.dealers.length > 1 || isRamschRound(sheet)), "this deal is the last already");
  return { ...table, sheet: { ...sheet, stopped: true } };
}

/** @type {(table: Table, asides: Aside[]) => Table} */
export function afterTakeBack(table, asides) {
  demandFeature(table, "take_backs");
  const seat = Number(asides[0].word.at(-1));
  const deal = beforeLastMove(present(table.deal), seat);
  checkConsents(table, asides, deal.players);
  return { ...table, deal, takeBacks: table.takeBacks + 1 };
}

/** @type {(table: Table, asides: Aside[]) => void} */
export function checkRedeal(table, asides) {
  demandFeature(table, "take_backs");
  checkConsents(table, asides, seated(table.sheet));
}
