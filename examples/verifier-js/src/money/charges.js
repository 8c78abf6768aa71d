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
function knownCards({ deal, leaver, uncalled }, seedOf) {
  const { attempt, disclosed, game, laidOpen } = deal;
  if (uncalled) return { opened: [[], [], []], laidOpen, uncalled };
  const opened = deal.players.map((seat, position) => {
    const secrets = seat === leaver ? null : trueSecrets(deal, position, seedOf(attempt, seat));
    const dealt = secrets ? [...dealtTo(deal, position, secrets).values()] : [];
    return disclosed && position === game.declarer ? [...dealt, ...disclosed.hand, ...(disclosed.buried ?? [])] : dealt;
  });
  return { opened, laidOpen };
}

/** @type {(all: number[], payer: number, spared: number) => number[]} */
const withLossTakenOn = (all, payer, spared) =>
  all[spared] < 0 ? all.with(payer, all[payer] + all[spared]).with(spared, 0) : all;

/**
 * A defender who leaves also pays for the other defender.
 * @type {(sheet: Sheet, result: DealResult, leaver: number) => number[]}
 */
export function chargedLeads(sheet, result, leaver) {
  const row = rowFor(sheet, result);
  if (row.declarer === null || row.declarer === leaver) return leads(row);
  const [partner] = players(sheet).filter((seat) => seat !== leaver && seat !== row.declarer);
  return withLossTakenOn(leads(row), leaver, partner);
}

/** @type {(abandoned: Abandoned[], seedOf: SeedOf) => Charge[]} */
export const charges = (abandoned, seedOf) =>
  abandoned.map((one) => {
    const { deal, leaver, sheet, guarantor } = one;
    /** @type {(known: Known) => number[]} */
    const leadsWith = (known) =>
      chargedLeads(sheet, abandonedResult(deal.game, deal.players.indexOf(leaver), known, isBockDeal(sheet)), leaver);
    let own = leadsWith(knownCards(one, seedOf));
    if (one.takenOver && own[leaver] > 0) {
      const withoutSeeds = leadsWith(knownCards({ ...one, uncalled: true }, seedOf));
      if (withoutSeeds[leaver] < own[leaver]) own = withoutSeeds;
    }
    const which = { deal: sheet.rows.length + 1, attempt: deal.attempt };
    if (guarantor === undefined || own[leaver] >= 0) return { ...which, leaver, leads: own };
    return { ...which, leaver: guarantor, leads: withLossTakenOn(own, guarantor, leaver) };
  });
