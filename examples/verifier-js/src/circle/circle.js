// 16: a circle's list, from its minutes and matches.
import { balancesOf } from "./cash-box.js";
import { whatCounts } from "./counting.js";
import { digestsOf } from "./digests.js";
import { itemOfMatch, itemOfPayment, itemOfSheet, leadsByPerson } from "./items.js";
import { countsFor } from "./matches.js";
import { inOrder, soundNotes } from "./notes.js";
import { latestSheets } from "./sheets.js";
import { signedStrikes, struckParts } from "./strikes.js";

/** @import { Item } from "./items.js" */
/** @import { Match } from "./matches.js" */
/** @import { Note } from "./notes.js" */
/** @import { Roll } from "./roll.js" */

/**
 * All that the list has, by the id that a strike would name.
 * @type {(counting: Note[], sound: Note[], matches: Match[], present: Roll) => Map<string, Item>}
 */
function itemsOf(counting, sound, matches, present) {
  const items = new Map();
  for (const { id, body } of counting) {
    if (body.type === "Payment") items.set(id, itemOfPayment(body));
    if (body.type !== "Founding") continue;
    for (const match of matches) if (countsFor(match, id, body, present)) items.set(match.id, itemOfMatch(match, body));
  }
  for (const [id, sheet] of latestSheets(counting, sound)) items.set(id, itemOfSheet(sheet));
  return items;
}

/**
 * The circle as the holder of the key `reader` sees it. Ids and keys are in hex. Minutes may come in any order.
 * @param {{ circle: string, reader: string, minutes: Buffer[], matches: Match[] }} held
 */
export function readCircle({ circle, reader, minutes, matches }) {
  const sound = soundNotes(circle, minutes);
  const { counting: others, strikes, present } = whatCounts(sound, reader);
  const items = itemsOf(others, sound, matches, present);
  const counting = inOrder([...others, ...signedStrikes(strikes, sound, items, present)]);
  const struck = struckParts(counting);
  const entries = [...items].map(([id, item]) => ({
    play: item.play,
    leads: leadsByPerson(item, struck.get(id) ?? new Set(), present),
  }));
  return {
    sound: sound.map(({ id }) => id),
    counting: counting.map(({ id }) => id),
    people: new Map(
      present.people.map((one) => [one.id, { name: one.name, keys: present.speakingKeys(one), isMember: one.isMember }]),
    ),
    balances: balancesOf(entries),
    digests: digestsOf(sound),
  };
}
