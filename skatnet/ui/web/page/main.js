// Draws each frame that skatnet sends, and sends back what the player chooses.
import { attend } from "./attention.js";
import { loadSprites } from "./cards/card.js";
import { draw } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { connect } from "./link.js";
import { withMotion } from "./motion.js";
import { screen, stoppedScreen } from "./screens/screen.js";

/** @import { Focus, Frame, Ui } from "./types.js" */

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const FOR_ONE_DECISION = { bid: "", showsGames: false, game: -1, announcement: 0 };
/** @type {Focus} */
const focus = { ...FOR_ONE_DECISION, chosen: "", chosenAt: 0, sent: null, dialog: "", copied: "", readChat: "", fault: "" };
/** @type {Ui | undefined} */
let ui;
let isLost = false;
/** @type {{step: number, offer: string, settle: (isTaken: boolean) => void} | null} */
let awaited = null;

void loadSprites(/** @type {Element} */ (document.getElementById("sprites")));
const send = connect(take, () => {
  isLost = true;
  focus.sent = null;
  settle(false);
  redraw();
});
const nextKey = listenForKeys(
  () => (isLost ? undefined : ui),
  () => awaited !== null,
);

/** @type {(frame: Frame) => void} */
function take(frame) {
  const { page } = frame;
  const before = ui?.page;
  if (awaited && frame.step > awaited.step) settle(frame.taken === awaited.step && frame.taken_offer === awaited.offer);
  const held = (/** @type {string | undefined} */ offer) => page.hand.find((each) => each?.offer === offer);
  if (page.turn !== before?.turn) Object.assign(focus, FOR_ONE_DECISION);
  if (page.stage !== before?.stage && focus.dialog === "more") focus.dialog = "";
  if (!held(focus.chosen) || held(focus.chosen)?.is_barred) focus.chosen = "";
  if (!held(focus.sent?.offer) || (page.turn && !awaited)) focus.sent = null;
  isLost = false;
  ui = { frame, page, words: frame.words, focus, change, choose };
  // Setting it styles every element anew, even if it stays the same.
  if (document.documentElement.lang !== frame.language) document.documentElement.lang = frame.language;
  redraw();
  attend(frame);
  nextKey();
}

/** @type {(isTaken: boolean) => void} */
function settle(isTaken) {
  awaited?.settle(isTaken);
  awaited = null;
}

/** @type {Ui["change"]} */
function change(changes) {
  Object.assign(focus, changes);
  redraw();
}

/** @type {Ui["choose"]} */
function choose(offer, value = "", files = []) {
  const step = ui?.frame.step ?? 0;
  if (awaited || !send({ step, offer, value, files })) return Promise.resolve(false);
  Object.assign(focus, { copied: "", fault: "" });
  return new Promise((resolve) => {
    awaited = { step, offer, settle: resolve };
  });
}

function redraw() {
  if (!ui) return;
  const shown = isLost || ui.page.stage === "closed" ? stoppedScreen(ui) : screen(ui);
  withMotion(root, () => draw(root, shown));
  // What had the focus may be gone, and a keyboard or a screen reader must not start over then.
  const { activeElement, body } = document;
  if (activeElement === body || !activeElement) {
    const starts = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-start]"));
    starts[starts.length - 1]?.focus({ preventScroll: true });
  }
}
