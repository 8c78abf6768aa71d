// Cards fly into the trick, and a full trick moves to its winner. Nothing waits for this: the page
// is already as it should be, and these are only pictures on the way there.

const FLIGHT_MS = 220;
const SWEEP_MS = 380;
const SEEN_MS = 900; // a quick lead must not take a full trick away sooner
const EASE = "cubic-bezier(.2, .8, .3, 1)";
const layer = /** @type {HTMLElement} */ (document.getElementById("moving"));
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
let fullSince = 0;

/** @type {(root: Element, selector: string) => HTMLElement[]} */
const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @type {(from: DOMRect, to: DOMRect) => string} */
const shift = (from, to) => `${to.x + to.width / 2 - from.x - from.width / 2}px ${to.y + to.height / 2 - from.y - from.height / 2}px`;

/** @type {(root: Element, redraw: () => void) => void} */
export function withMotion(root, redraw) {
  const lying = new Map(all(root, ".middle .played").map((card) => [card, placeOf(card)]));
  const held = new Map(all(root, ".held").map((card) => [card.dataset.card, card.getBoundingClientRect()]));
  redraw();
  const now = all(root, ".middle .played");
  const seat = (/** @type {HTMLElement} */ card) => root.querySelector(`.felt [data-sits="${card.dataset.seat}"]`)?.getBoundingClientRect();
  const arrived = now.filter((card) => !lying.has(card));
  const winner = [...lying.keys()].find((card) => card.matches(".wins") && !card.isConnected);
  const isOwn = arrived.some((card) => held.has(card.dataset.card));
  const target = winner && seat(winner);
  let delay = 0;
  if (target && root.querySelector(".felt:not(.replay)")) {
    delay = isOwn ? 0 : Math.max(0, fullSince + SEEN_MS - performance.now());
    for (const [card, place] of lying) sweep(card, place, target, delay);
  }
  if (arrived.length > 0 && now.length === 3) fullSince = performance.now();
  for (const card of arrived) {
    const from = held.get(card.dataset.card) ?? seat(card);
    if (!from) continue;
    const start = { translate: shift(card.getBoundingClientRect(), from), opacity: isOwn ? 1 : 0, offset: 0 };
    card.animate([start], { duration: reduced.matches ? 0 : FLIGHT_MS, delay, easing: EASE, fill: "backwards" });
  }
}

/** Its box without the turn that it lies at.
 * @type {(card: HTMLElement) => DOMRect} */
function placeOf(card) {
  const { x, y, width, height } = card.getBoundingClientRect();
  return new DOMRect(x + (width - card.offsetWidth) / 2, y + (height - card.offsetHeight) / 2, card.offsetWidth, card.offsetHeight);
}

/** @type {(card: HTMLElement, place: DOMRect, target: DOMRect, delay: number) => void} */
function sweep(card, place, target, delay) {
  Object.assign(card.style, { left: `${place.x}px`, top: `${place.y}px`, width: `${place.width}px` });
  layer.append(card);
  const end = { translate: shift(place, target), scale: 0.35, opacity: 0 };
  const timing = { duration: reduced.matches ? 0 : SWEEP_MS, delay, easing: "ease-in" };
  card.animate([end], timing).addEventListener("finish", () => card.remove());
}
