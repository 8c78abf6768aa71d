// What is shown while there is no Python to make a page: that it is loading, or why it cannot run.
import { WORDS } from "./built.js";
import { draw, h } from "./dom.js";

const curtain = /** @type {HTMLElement} */ (document.getElementById("curtain"));
const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const language = navigator.languages.map((each) => each.slice(0, 2)).find((each) => each in WORDS) ?? "en";
const words = WORDS[language];

export function showLoading() {
  const isFirstTime = !navigator.serviceWorker?.controller;
  show(h("div.spinner"), h("div", { role: "status" }, h("h1", {}, words.loading), isFirstTime && h("p", {}, words.first_time)));
}

/** @type {(cause: string, what?: string) => void} */
export function showFault(cause, what = "") {
  const text = words[cause].replace("{what}", () => what);
  const button = h("button.button.main", { onclick: () => location.reload() }, cause === "taken" ? words.here : words.again);
  const mayHelp = !["insecure", "lacks"].includes(cause);
  show(h("div.paper", { role: "alert" }, h("h1", {}, "skatnet"), h("p", {}, text)), mayHelp && button);
}

export function lift() {
  curtain.hidden = true;
  draw(curtain);
}

/** @type {(...parts: import("./dom.js").Parts[]) => void} */
function show(...parts) {
  document.documentElement.lang = language;
  document.title = "skatnet";
  draw(screen);
  draw(curtain, h("main.page.stopped", {}, parts));
  curtain.hidden = false;
}
