// The keyboard beyond Tab and Enter, and the browser's back button, which does what Esc does.
import { offerOf } from "./widgets.js";

/** @import { Ui } from "./types.js" */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
/** @type {Record<string, string>} */
const IN_A_REPLAY = { ArrowLeft: "backward", ArrowRight: "forward", ArrowUp: "previous", ArrowDown: "next", End: "end" };

/**
 * @param {() => Ui | undefined} current
 * @param {() => boolean} isWaiting For skatnet's answer to the last choice.
 * @returns {() => void} To call after each frame, for keys that were typed ahead.
 */
export function listenForKeys(current, isWaiting) {
  /** @type {string[]} */
  let ahead = [];

  function nextKey() {
    const ui = current();
    if (!ui || isWaiting() || ahead.length === 0) return;
    const key = ahead.shift();
    const offer = key === "Enter" ? ui.page.usual : Object.keys(ui.frame.keys).find((id) => ui.frame.keys[id] === key);
    if (offer) void ui.choose(offer);
    else ahead = [];
  }

  addEventListener("keydown", (event) => {
    const ui = current();
    const target = /** @type {Element} */ (event.target);
    if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault(); // it would answer the next question too
    if (!ui || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") return goBack(ui);
    if (target.matches("input, select")) return;
    if (ui.page.stage === "replay" && event.key in IN_A_REPLAY) {
      event.preventDefault();
      void ui.choose(IN_A_REPLAY[event.key]);
    } else if (event.key in STEPS && !target.matches(".scrolls")) {
      if (moveFocus(STEPS[event.key])) event.preventDefault();
    } else if (ui.page.stage === "list" && !event.repeat && (/^\w$/.test(event.key) || (event.key === "Enter" && !target.matches("button, a")))) {
      ahead.push(event.key);
      nextKey();
    }
  });

  // A browser skips entries of its history that a page has made before it was touched.
  for (const type of ["click", "keyup"]) addEventListener(type, () => history.state || history.pushState("inside", ""));
  addEventListener("popstate", () => {
    const ui = current();
    const dialog = document.querySelector("dialog[open]");
    history.pushState("inside", "");
    if (dialog) dialog.dispatchEvent(new Event("cancel"));
    else if (ui) goBack(ui);
  });
  return nextKey;
}

/** @type {(ui: Ui) => void} */
function goBack(ui) {
  const { page } = ui;
  if (page.stage === "replay") void ui.choose("exit");
  else if (page.question?.otherwise) void ui.choose(page.question.otherwise);
  else if (offerOf(ui, "back") && !offerOf(ui, "course")) void ui.choose("back");
  else ui.change({ chosen: "", showsGames: false, game: -1 });
}

/** @type {(step: number) => boolean} */
function moveFocus(step) {
  const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-stop]")]);
  const at = stops.findIndex((each) => each === document.activeElement);
  const next = stops.at(at < 0 ? Math.min(step, 0) : (at + step) % stops.length);
  next?.focus();
  next?.dispatchEvent(new Event("select"));
  return next !== undefined;
}
