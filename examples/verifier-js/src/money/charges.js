// 15: who pays whom for the abandoned deals of a match.
import { dealtTo, trueSecrets } from "../deck/seeds.js";
import { isBockDeal, players, rowFor } from "../skat/sheet.js";
import { abandonedResult } from "./abandoned-result.js";
import { leads } from "./leads.js";

/** @import { SeedOf } from "../deck/seeds.js" */
/** @import { Abandoned } from "../log/table.js" */
/** @import { DealResult } from "../skat/result.js" */
/** @import { Sheet } from "../skat/sheet.js" */
/** @import { Known } from "./possible-matadors.js" */

/** @typedef {{ deal: number, attempt: number, leaver: number, leads: number[] }} Charge */

/** @type {(abandoned: Abandoned, seedOf: SeedOf) => Known} */
function knownCards({ deal, leaver }, seedOf) {
  const { attempt, disclosed, game, laidOpen } = deal;
  const opened = deal.players.map((seat, position) => {
    const secrets = seat === leaver ? null : trueSecrets(deal, position, seedOf(attempt, seat));
    const dealt = secrets ? [...dealtTo(deal, position, secrets).values()] : [];
    return disclosed && position === game.declarer ? [...dealt, ...disclosed.hand, ...(disclosed.buried ?? [])] : dealt;
  });
  return { opened, laidOpen };
}

/**
 * A defender who leaves also pays for the other defender.
 * @type {(sheet: Sheet, result: DealResult, leaver: number) => number[]}
 */
export function chargedLeads(sheet, result, leaver) {
  const row = rowFor(sheet, result);
  const plain = leads(row);
  const [partner] = players(sheet).filter((seat) => seat !== leaver && seat !== row.declarer);
  if (row.declarer === null || row.declarer === leaver || plain[partner] >= 0) return plain;
  return plain.with(leaver, plain[leaver] + plain[partner]).with(partner, 0);
}

/** @type {(abandoned: Abandoned[], seedOf: SeedOf) => Charge[]} */
export const charges = (abandoned, seedOf) =>
  abandoned.flatMap((one) => {
    const { deal, leaver, sheet, excused } = one;
    const result = abandonedResult(deal.game, deal.players.indexOf(leaver), knownCards(one, seedOf), isBockDeal(sheet));
    const charge = { deal: sheet.rows.length + 1, attempt: deal.attempt, leaver, leads: chargedLeads(sheet, result, leaver) };
    return excused && charge.leads[leaver] <= 0 ? [] : [charge];
  });
