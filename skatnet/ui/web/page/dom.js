// A screen is described afresh for each page, and the document is changed only where it differs.
// So the focus, typed text and running animations survive. Text only ever becomes a text node.

/**
 * Attributes, handlers (`onclick`), and these: `key` tells siblings apart; `vars` are CSS
 * variables; `art` makes a child that is never looked at again; `mount` runs once the element is
 * in the document, and `drawn` after each drawing.
 * @typedef {Record<string, any>} Properties
 * @typedef {{selector: string, properties: Properties, children: (Sketch | string)[]}} Sketch
 * @typedef {Sketch | string | false | null | undefined} Part
 * @typedef {Part | Nested} Parts
 * @typedef {Parts[]} Nested
 */

const SVG = new Set(["svg", "use", "path", "polyline", "line", "text", "g"]);
const OURS = new Set(["key", "vars", "art", "mount", "drawn", "class"]);
/** @type {WeakMap<Node, {name: string, properties: Properties}>} */
const drawnAs = new WeakMap();

/** @type {(parts: Parts) => (Sketch | string)[]} */
const flattened = (parts) => (Array.isArray(parts) ? parts.flatMap(flattened) : parts ? [parts] : []);

/** @type {(selector: string, properties?: Properties, ...children: Parts[]) => Sketch} */
export const h = (selector, properties = {}, ...children) => ({ selector, properties, children: flattened(children) });

/** @type {(parent: Element, ...children: Parts[]) => void} */
export function draw(parent, ...children) {
  /** @type {(() => void)[]} */
  const afterwards = [];
  update(parent, flattened(children), afterwards);
  for (const action of afterwards) action();
}

/** @type {(parent: Element, children: (Sketch | string)[], afterwards: (() => void)[]) => void} */
function update(parent, children, afterwards) {
  const names = namesOf(children);
  const wanted = new Set(names);
  /** @type {Map<string, Node>} */
  const kept = new Map();
  for (const node of Array.from(parent.childNodes)) {
    const name = drawnAs.get(node)?.name ?? "";
    if (wanted.has(name)) kept.set(name, node);
    else node.remove();
  }
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const [index, child] of children.entries()) {
    const node = kept.get(names[index]) ?? create(child, afterwards);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child !== "string") revise(/** @type {HTMLElement} */ (node), child, afterwards);
    else if (node.nodeValue !== child) node.nodeValue = child;
    drawnAs.set(node, { name: names[index], properties: typeof child === "string" ? {} : child.properties });
  }
}

/** @type {(children: (Sketch | string)[]) => string[]} */
function namesOf(children) {
  const counts = new Map();
  return children.map((child) => {
    const kind = typeof child === "string" ? "" : `${child.selector} ${child.properties.key ?? ""}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return `${counts.get(kind)} ${kind}`;
  });
}

/** @type {(child: Sketch | string, afterwards: (() => void)[]) => Node} */
function create(child, afterwards) {
  if (typeof child === "string") return document.createTextNode(child);
  const [tag] = child.selector.split(".");
  const { art, mount } = child.properties;
  const element = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  if (art) element.append(art());
  if (mount) afterwards.push(() => mount(element));
  return element;
}

/** @type {(element: HTMLElement, sketch: Sketch, afterwards: (() => void)[]) => void} */
function revise(element, { selector, properties, children }, afterwards) {
  const before = drawnAs.get(element)?.properties ?? {};
  for (const name of Object.keys({ ...before, ...properties })) {
    const value = properties[name];
    if (OURS.has(name) || value === before[name]) continue;
    if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
    else if (value === undefined || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  const switched = Object.entries(properties.class ?? {}).flatMap(([name, isOn]) => (isOn ? [name] : []));
  const classes = [...selector.split(".").slice(1), ...switched].join(" ");
  if (classes !== (element.getAttribute("class") ?? "")) element.setAttribute("class", classes);
  for (const [name, value] of Object.entries(properties.vars ?? {})) element.style.setProperty(`--${name}`, String(value));
  // Before its children, since nothing in a dialog can be scrolled until that is open.
  if (properties.drawn) afterwards.push(() => properties.drawn(element));
  if (!properties.art) update(element, children, afterwards);
}
