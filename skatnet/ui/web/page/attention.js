// Calls back a player who has looked away, and tells a screen reader what happens.

/** @import { Frame } from "./types.js" */

const LOOKING_MS = 10_000; // whoever has touched the page more recently needs no sound
const LINES_KEPT = 40;
const told = /** @type {HTMLElement} */ (document.getElementById("told"));
/** @type {string[]} */
let calls = [];
let lastInput = 0;
/** @type {AudioContext | undefined} */
let audio;

for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    lastInput = performance.now();
    // A browser lets a page make sounds only after such an event. It is slow, so it waits.
    setTimeout(() => (audio ??= new AudioContext()), 200);
  });
}

/** @type {(frame: Frame) => void} */
export function attend(frame) {
  const { page, words } = frame;
  const isNew = frame.calls.some((call) => !calls.includes(call));
  const isLooking = document.hasFocus() && performance.now() - lastInput < LOOKING_MS;
  calls = frame.calls;
  document.title = page.turn ? words.your_turn : calls.length > 0 ? words.called : "skatnet";
  if (isNew && !isLooking && frame.has_sound) chime();
  told.append(...frame.told.map((text) => Object.assign(document.createElement("p"), { textContent: text })));
  while (told.childElementCount > LINES_KEPT) told.firstElementChild?.remove();
}

function chime() {
  audio ??= new AudioContext();
  void audio.resume();
  for (const [index, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + 0.14 * index;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.2, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
}
