// The whole picture: the screen of the page's stage, with the bar above it and a dialog over it.
import { h } from "../dom.js";
import { allows, lines, offerOf, offerTool, said, tool } from "../widgets.js";
import { dialog } from "./dialogs.js";
import { findingScreen, lobbyScreen } from "./lobby.js";
import { jacks, menuScreen } from "./menu.js";
import { lastChat, matters, newest, side } from "./news.js";
import { finalScreen, resultScreen } from "./results.js";
import { replayScreen, tableScreen } from "./table.js";

/** @import { Parts, Sketch } from "../dom.js" */
/** @import { Ui } from "../types.js" */

/** @type {Record<string, (ui: Ui) => Sketch>} */
const SCREENS = {
  list: menuScreen,
  entry: menuScreen,
  text: menuScreen,
  finding: findingScreen,
  lobby: lobbyScreen,
  dealing: tableScreen,
  table: tableScreen,
  result: resultScreen,
  final: finalScreen,
  replay: replayScreen,
};

/** @type {(ui: Ui) => Parts} */
export function screen(ui) {
  const hasSide = offerOf(ui, "messages") !== undefined && !["connecting", "finding"].includes(ui.page.stage);
  return [bar(ui, hasSide), h("div.stage", {}, (SCREENS[ui.page.stage] ?? waitingScreen)(ui), hasSide && side(ui)), dialog(ui)];
}

/** @type {(ui: Ui) => Sketch} */
export function stoppedScreen(ui) {
  const { page, words } = ui;
  const hasStopped = page.stage === "closed";
  return h(
    "main.page.stopped",
    {},
    jacks(ui),
    h(
      "div.paper",
      { role: "alert" },
      h("h1", { tabindex: -1, "data-start": true }, hasStopped ? words.stopped : words.lost),
      hasStopped && lines(ui, page.lines),
      h("p.faint", {}, words.start_again),
    ),
  );
}

/** @type {(ui: Ui) => Sketch} */
const waitingScreen = (ui) =>
  h("main.page.waiting", {}, !ui.page.question && [h("div.spinner"), h("div", { role: "status" }, ui.page.lines.map(said), ui.page.feed.map(said))], matters(ui));

/** @type {(ui: Ui, hasSide: boolean) => Sketch} */
function bar(ui, hasSide) {
  const { page, words, focus } = ui;
  const back = offerOf(ui, "course") || !page.heading[0] ? undefined : offerOf(ui, "back");
  const leaves = ["replay", "finding", "connecting"].includes(page.stage) ? offerOf(ui, "exit") : undefined;
  const way = back ?? leaves;
  const [title = "skatnet", ...more] = page.heading.filter(Boolean);
  const openMessages = () => ui.change({ dialog: "messages", readChat: lastChat(ui) });
  return h(
    "header.bar",
    {},
    way && tool("back", page.stage === "text" ? words.back : way.label, () => ui.choose(page.question?.otherwise || way.id, leaves && "quit"), { "data-offer": way.id }),
    h("div.heading", {}, h("h1", { tabindex: -1, "data-start": true }, h("span", {}, title), " ", h("span.faint", {}, more.join(" · "))), hasSide && newest(ui)),
    hasSide && page.stage !== "lobby" && allows(ui, "chat") && offerTool(ui, "sheet"),
    hasSide && tool("chat", words.messages, openMessages, { class: { narrow: true, unread: lastChat(ui) !== focus.readChat } }),
    hasSide
      ? tool("more", words.more, () => ui.change({ dialog: "more" }), { "data-opens": "more" })
      : tool("settings", words.options, () => ui.change({ dialog: "options" }), { "data-opens": "options" }),
  );
}
