// Running totals, and the chance through a deal. Lines differ in their dashes as well as in colour.
import { h } from "../dom.js";

/** @import { Sketch } from "../dom.js" */
/** @import { Curve, Fortunes, Ui } from "../types.js" */

const STYLES = 8;

/** @type {(curves: Curve[]) => Sketch} */
export function chart(curves) {
  const points = curves.flatMap((curve) => curve.points);
  const marks = roundMarks(points.reduce((a, b) => Math.min(a, b), 0), points.reduce((a, b) => Math.max(a, b), 0));
  const [least, most] = [marks[0], marks[marks.length - 1]];
  const y = (/** @type {number} */ value) => (100 * (most - value)) / (most - least);
  const polylines = curves.map((curve, index) => {
    const path = curve.points.map((value, at) => `${(100 * at) / Math.max(1, curve.points.length - 1)},${y(value)}`);
    return h(`polyline.curve.curve-${index % STYLES}`, { points: path.join(" ") });
  });
  const rules = marks.map((mark) => h("line.rule", { x2: 100, y1: y(mark), y2: y(mark), class: { zero: mark === 0 } }));
  const legend = curves.map((curve, index) =>
    h(
      "li",
      {},
      h("svg", { viewBox: "0 0 32 8", "aria-hidden": true }, h(`line.curve.curve-${index % STYLES}`, { x2: 32, y1: 4, y2: 4 })),
      h("span.who", {}, curve.name),
      h("b", {}, String(curve.points.at(-1))),
      curve.money && h("span.faint", {}, curve.money),
    ),
  );
  return h(
    "div.chart",
    {},
    h(
      "div.plot",
      { "aria-hidden": true },
      h("div.marks", {}, marks.toReversed().map((mark) => h("span", {}, String(mark)))),
      h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, rules, polylines),
    ),
    h("ul.legend", {}, legend),
  );
}

/** The declarer's share is light. A tap goes to that card; the keyboard has the replay's own keys.
 * @type {(ui: Ui, shown: Fortunes) => Sketch} */
export function fortunes(ui, { label, chances, place, turnings }) {
  const last = chances.length - 1;
  const x = (/** @type {number} */ at) => (100 * at) / last;
  const line = chances.map((chance, at) => `${x(at)},${100 - chance}`).join(" ");
  const goThere = (/** @type {MouseEvent} */ { clientX, currentTarget }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    void ui.choose("go_to", String(Math.round((last * (clientX - left)) / width)));
  };
  return h(
    "div.fortunes",
    {},
    h("p", {}, label),
    h(
      "div.graph",
      { "aria-hidden": true, onclick: goThere },
      h(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        h("polyline.share", { points: `0,100 ${line} 100,100` }),
        h("line.even", { x2: 100, y1: 50, y2: 50 }),
        h("line.shown", { x1: x(place), x2: x(place), y2: 100 }),
      ),
      turnings.map((at) => h("span.turning", { vars: { at: x(at) } }, "!")),
    ),
  );
}

/** A few round figures in equal steps, which enclose the range.
 * @type {(least: number, most: number) => number[]} */
function roundMarks(least, most) {
  const rough = Math.max(most - least, 40) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, at) => (first + at) * step);
}
