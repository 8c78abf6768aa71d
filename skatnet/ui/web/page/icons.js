// The symbols in icons.svg, and the offers that they stand for. An offer need not have one.
import { h } from "./dom.js";

/** @import { Sketch } from "./dom.js" */

const OFFERS = {
  again: ["again"],
  bot: ["bot", "bots", "with bots"],
  calendar: ["since", "until", "day"],
  chat: ["language"],
  circle: ["circle", "members", "players", "seating", "same", "send_away"],
  computer: ["pair", "lost"],
  course: ["course", "house rules", "rules", "terms"],
  close: ["discard", "remove"],
  cup: ["ratings"],
  done: ["finish"],
  download: ["sheets", "workbook", "save"],
  exit: ["exit"],
  flag: ["concede"],
  folder: ["files"],
  globe: ["internet"],
  go: ["go", "draft", "unfinished"],
  help: ["help", "why_not"],
  hint: ["coach", "mistakes"],
  host: ["host"],
  join: ["join"],
  key: ["backup"],
  last_trick: ["show"],
  lock: ["password", "words"],
  money: ["cash", "stake", "pay", "other"],
  more: ["more", "lists"],
  pause: ["wish"],
  pencil: ["strike", "correct", "earlier"],
  person: ["name", "own"],
  play: ["play", "suits", "dealer"],
  plus: ["found", "admit", "room"],
  pulse: ["doctor", "routes"],
  quit: ["quit"],
  records: ["records", "past", "waiting"],
  season: ["season", "figures"],
  settings: ["settings"],
  sheet: ["list", "sheet", "totals", "balances"],
  shield: ["proofs"],
  sort: ["sort"],
  tablet: ["site", "qr"],
  take_back: ["undo"],
  tally: ["count", "scoring"],
  upload: ["import", "restore", "add", "old list"],
};
const BY_OFFER = new Map(Object.entries(OFFERS).flatMap(([name, ids]) => ids.map((id) => [id, name])));

/** An id may go on with what the offer is about, as in "pay 2".
 * @type {(id: string) => string} */
export const iconOf = (id) => BY_OFFER.get(id) ?? BY_OFFER.get(id.split(" ")[0]) ?? "";

/** Without a name, it only keeps the place.
 * @type {(name: string) => Sketch} */
export const icon = (name) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, name && h("use", { href: `icons.svg#${name}` }));
