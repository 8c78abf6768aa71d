// A deal's result with all hands open, and the final table.
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { buttons, grid, pile, row, said, scoreSheet } from "../widgets.js";
import { chart } from "./chart.js";
import { foot } from "./lobby.js";
import { matters } from "./news.js";

/** @import { Sketch } from "../dom.js" */
/** @import { Ui } from "../types.js" */

/** @type {(ui: Ui) => Sketch} */
export function resultScreen(ui) {
  const { page } = ui;
  // In place of the first note, which says the same.
  const totals = page.board.totals?.rows.map(([name, , total]) => total.text && h("li", {}, h("span", {}, name.text), " ", h("b", {}, total.text)));
  const hands = page.seats.map((seat) =>
    h("div.opened", {}, h("p", {}, seat.is_declarer && icon("declarer"), h("b", {}, seat.name), " ", h("span.faint", {}, seat.role)), row(ui, seat.open_cards ?? [])),
  );
  return h(
    "main.with-foot",
    { key: "result" },
    h(
      "div.page.scrolls",
      { tabindex: 0 },
      h(
        "section.paper.result",
        {},
        h("div.verdict", {}, h("h2.faint", { tabindex: -1, "data-start": true }, page.title), page.lines.map(said)),
        totals && h("ul.totals", { "aria-label": ui.words.totals }, totals),
        page.notes.slice(totals ? 1 : 0).map(said),
        said(page.prompt),
        h("div.hands", {}, hands, h("div.piles", {}, pile(ui, page.board.skat), pile(ui, page.board.buried))),
      ),
    ),
    h("div.foot", {}, matters(ui), h("div.actions", {}, buttons(ui, ["go_on", "coach", "again"], "go_on"))),
  );
}

/** @type {(ui: Ui) => Sketch} */
export function finalScreen(ui) {
  const { page, words } = ui;
  return h(
    "main.with-foot",
    { key: "final" },
    h(
      "div.page.wide.scrolls",
      { tabindex: 0 },
      h(
        "section.paper.podium",
        {},
        h("div.verdict", { tabindex: -1, "data-start": true }, icon("cup"), page.lines.map(said)),
        page.podium && grid(ui, page.podium),
        page.notes.map(said),
        h("div.actions", {}, buttons(ui, ["replay", "lobby"])),
      ),
      h(
        "div.column",
        {},
        h("section.paper", {}, h("div.title", {}, h("h2", {}, words.evening), h("span.faint", {}, page.stake)), chart(page.chart)),
        page.sheet && h("section.paper", {}, scoreSheet(ui, page.sheet)),
      ),
    ),
    foot(ui, []),
  );
}
