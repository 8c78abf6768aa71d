// Running totals, a line for each player. The lines differ in their dashes as well as in colour.
import { h } from "../dom.js";

/** @import { Sketch } from "../dom.js" */
/** @import { Curve } from "../types.js" */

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

/** A few round figures in equal steps, which enclose the range.
 * @type {(least: number, most: number) => number[]} */
function roundMarks(least, most) {
  const rough = Math.max(most - least, 40) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, at) => (first + at) * step);
}
