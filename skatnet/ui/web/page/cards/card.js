// Lays out the cards. The drawings are in the sprite files beside this module.
// Everything is set by presentation attributes, so no style sheet is needed.

/** @typedef {"clubs" | "spades" | "hearts" | "diamonds"} Suit */
/** @typedef {"french" | "tournament" | "german"} Deck */
/**
 * @typedef {object} Face
 * @property {string} code Suit and rank, such as "CJ" or "HT".
 * @property {string} [name] Not drawn: the caller labels the card.
 * @property {string} rank The text of the corner index.
 * @property {string} suit A {@link Suit}.
 */
/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {{ink: string, robe: string, tint: string}} Colours */

const SPRITE_FILES = ["suits.svg", "ornaments.svg", "courts.svg"];

const CARD = "0 0 180 280";
const HALF_TURN = "rotate(180 90 140)";
const FONT = 'Arial, "Liberation Sans", Helvetica, Roboto, "Noto Sans", sans-serif';
const JACK_TINT = "#fde9a9";

// Ink is for the index and the signs, robe for a court's clothes, tint for the panel behind it.
const BLACK = { ink: "#17171c", robe: "#3b4360", tint: "#e9ecf3" };
const BLUE = { ink: "#17171c", robe: "#2a5fae", tint: "#e4eefa" };
const GREEN = { ink: "#0d7a38", robe: "#25834a", tint: "#e6f3e4" };
const RED = { ink: "#d0151f", robe: "#cb2b33", tint: "#fdeae7" };
const CORAL = { ink: "#d0151f", robe: "#dd5430", tint: "#fdeee2" };
const ORANGE = { ink: "#d07c00", robe: "#e89212", tint: "#fdf1de" };
const BROWN = { ink: "#4a2a12", robe: "#86502a", tint: "#f4ecdf" };
const AMBER = { ink: "#b86200", robe: "#e08a16", tint: "#e6f0f8" };

/** @type {Record<string, Record<string, Colours>>} */
const COLOURS = {
  french: { clubs: BLACK, spades: BLUE, hearts: RED, diamonds: CORAL },
  tournament: { clubs: BLACK, spades: GREEN, hearts: RED, diamonds: ORANGE },
  german: { clubs: BROWN, spades: GREEN, hearts: RED, diamonds: AMBER },
};

/** The heights of the pips: those that come as a pair, and those on the middle line.
 * @type {Record<string, {pairs: number[], singles: number[]}>} */
const PIPS = {
  7: { pairs: [36, 140, 244], singles: [88] },
  8: { pairs: [36, 140, 244], singles: [88, 192] },
  9: { pairs: [36, 105, 175, 244], singles: [140] },
  T: { pairs: [36, 105, 175, 244], singles: [70.5, 209.5] },
};

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
function element(tag, attributes, children = []) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {string} viewBox @param {SVGElement[]} parts */
function picture(viewBox, parts) {
  return element("svg", { viewBox, "aria-hidden": "true" }, parts);
}

/** Puts the drawings into the document. A browser would read their files again for each new card.
 * @param {Element} hidden */
export function loadSprites(hidden) {
  const load = async (/** @type {string} */ file) => {
    const text = await (await fetch(new URL(file, import.meta.url))).text();
    hidden.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
  };
  return Promise.all(SPRITE_FILES.map(load));
}

/** @param {string} id @param {Attributes} attributes */
function sprite(id, attributes = {}) {
  return element("use", { href: `#${id}`, ...attributes });
}

/** The parts, and the same again for the other end of the card.
 * @param {SVGElement[]} parts */
function bothEnds(...parts) {
  const copies = parts.map((part) => part.cloneNode(true));
  return [...parts, element("g", { transform: HALF_TURN }, copies)];
}

/** @param {string} deck */
function pattern(deck) {
  return deck === "german" ? "german" : "french";
}

/** A suit sign around a centre. A negative size turns it on its head.
 * @param {string} suit @param {string} deck @param {number} x @param {number} y @param {number} size */
function sign(suit, deck, x, y, size) {
  return sprite(`${pattern(deck)}-${suit}`, {
    fill: COLOURS[deck][suit].ink,
    transform: `translate(${x} ${y}) scale(${size / 100})`,
  });
}

/** Rank above sign, within the left third of the card, which is all that a fan shows.
 * @param {Face} face @param {string} deck */
function index({ rank, suit }, deck) {
  const narrowed = rank.length > 1 ? { textLength: 47, lengthAdjust: "spacingAndGlyphs" } : null;
  const text = {
    x: 29,
    y: 50,
    fill: COLOURS[deck][suit].ink,
    "font-family": FONT,
    "font-size": 56,
    "font-weight": 700,
    "text-anchor": "middle",
    ...narrowed,
  };
  return bothEnds(element("text", text, [rank]), sign(suit, deck, 29, 85, 42));
}

/** @param {string} rank @param {string} suit @param {string} deck */
function pips(rank, suit, deck) {
  const { pairs, singles } = PIPS[rank];
  /** @param {number} x @param {number} y */
  const pip = (x, y) => sign(suit, deck, x, y, y > 140 ? -29 : 29);
  return [
    sprite(`${pattern(deck)}-field`),
    ...pairs.flatMap((y) => [pip(73.5, y), pip(106.5, y)]),
    ...singles.map((y) => pip(90, y)),
  ];
}

/** @param {string} suit @param {string} deck */
function ace(suit, deck) {
  const { tint, robe } = COLOURS[deck][suit];
  if (deck === "german") {
    return [sprite("daus", { color: robe }), ...bothEnds(sign(suit, deck, 98, 54, 76))];
  }
  return [sprite("ace", { fill: tint }), sign(suit, deck, 90, 140, 72)];
}

/** A jack or Unter bears its sign low, on a shield. The other courts have it at the top.
 * @param {string} rank @param {string} suit @param {string} deck */
function court(rank, suit, deck) {
  const { tint, robe } = COLOURS[deck][suit];
  const low = rank === "J";
  const figure = sprite(`${pattern(deck)}-${suit}-${rank}`, {
    transform: "translate(100 0)",
    color: robe,
    stroke: "#33242b",
    "stroke-width": 1.1,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });
  return [
    sprite("panel", { fill: low ? JACK_TINT : tint }),
    ...bothEnds(figure, low ? sign(suit, deck, 147, 121, 30) : sign(suit, deck, 153, 29, 31)),
    sprite("band", { color: robe }),
  ];
}

/** The face of a card.
 * @param {Face} face
 * @param {string} deck A {@link Deck}.
 * @returns {SVGSVGElement} */
export function drawCard(face, deck) {
  const rank = face.code[1];
  const middle =
    rank === "A" ? ace(face.suit, deck) : (rank in PIPS ? pips : court)(rank, face.suit, deck);
  return picture(CARD, [body(), ...middle, ...index(face, deck)]);
}

/** The back of a card, the same either way up.
 * @returns {SVGSVGElement} */
export function drawBack() {
  return picture(CARD, [body(), sprite("back")]);
}

/** A suit's sign alone, in a square. It needs a light ground.
 * @param {string} suit A {@link Suit}.
 * @param {string} deck A {@link Deck}.
 * @returns {SVGSVGElement} */
export function drawSuit(suit, deck) {
  return picture("0 0 104 104", [sign(suit, deck, 52, 52, 100)]);
}

/** Drawn in place, so that a card has its shape before the sprites arrive. */
function body() {
  const outline = { x: 0.75, y: 0.75, width: 178.5, height: 278.5, rx: 13 };
  return element("rect", { ...outline, fill: "#fff", stroke: "#8f8b84", "stroke-width": 1.5 });
}
