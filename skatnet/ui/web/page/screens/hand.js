// The player's own cards. One is chosen first and played second, so that no slip costs a game.
import { h } from "../dom.js";
import { picture } from "../widgets.js";

/** @import { Sketch } from "../dom.js" */
/** @import { Held, Ui } from "../types.js" */

const BOUNCE_MS = 120; // a finger that trembles touches twice within this time

/** @type {(ui: Ui, cards: Held[]) => Sketch} */
export function hand(ui, cards) {
  const shown = cards.filter((held) => held.face.code !== ui.focus.sent?.face.code);
  return h(
    "div.hand",
    { role: "group", "aria-label": ui.words.hand, vars: { count: shown.length } },
    shown.map((held, at) => card(ui, held, at - (shown.length - 1) / 2)),
  );
}

/** It lies in the trick at once, and comes back if skatnet does not take it.
 * @type {(ui: Ui, held: Held) => Promise<void>} */
export async function play(ui, held) {
  const answer = ui.choose(held.offer);
  if (ui.page.turn) ui.change({ sent: held, chosen: "" });
  if (!(await answer)) ui.change({ sent: null });
}

/** @type {(ui: Ui, held: Held, place: number) => Sketch} */
function card(ui, held, place) {
  const { focus, words, page } = ui;
  const { face, offer } = held;
  const isMarking = offer.startsWith("mark:");
  const isChosen = offer !== "" && offer === focus.chosen;
  const raise = () => isMarking || ui.change({ chosen: offer, chosenAt: performance.now() });

  function pick(/** @type {PointerEvent} */ event) {
    if (isMarking || held.is_barred) return void ui.choose(offer);
    if (!isChosen) return void raise();
    const hasBounced = event.pointerType === "touch" && performance.now() - focus.chosenAt < BOUNCE_MS;
    if (!hasBounced) void play(ui, held);
  }

  const isPlayable = offer !== "" && page.turn !== 0 && !held.is_barred;
  const isSkat = page.board.picked_up?.cards.some((each) => each?.code === face.code);
  return h(
    "button.held",
    {
      type: "button",
      key: face.code,
      vars: { place },
      "data-card": face.code,
      "data-stop": isPlayable,
      "aria-label": [face.name, held.is_trump && words.trump, held.is_suggested && words.suggested].filter(Boolean).join(", "),
      "aria-pressed": offer ? isChosen || held.is_marked : undefined,
      "aria-disabled": offer === "" || held.is_barred,
      onclick: offer ? pick : undefined,
      onselect: raise,
      class: { playable: isPlayable, barred: held.is_barred, suggested: held.is_suggested, trump: held.is_trump, new: isSkat },
    },
    picture(face, ui.frame.deck),
  );
}
