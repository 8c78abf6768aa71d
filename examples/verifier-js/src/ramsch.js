// 13: what each position scores in a Ramsch.
import { cardPoints } from "./cards.js";
import { POSITIONS } from "./positions.js";

export function scoreRamsch({ tricks, rules, unseenPushes }, skat) {
  const factor = 2 ** unseenPushes;
  const taken = POSITIONS.map((position) => tricks.filter(({ winner }) => winner === position));
  if (taken.some(({ length }) => length === 10)) return taken.map(({ length }) => (length === 10 ? 120 * factor : 0));
  const [toLastTrick, toLoser] = rules.has("skat-to-loser") ? [0, cardPoints(skat)] : [cardPoints(skat), 0];
  const points = taken.map(
    (own, position) => cardPoints(own.flatMap(({ cards }) => cards)) + (position === tricks.at(-1).winner ? toLastTrick : 0),
  );
  const most = Math.max(...points);
  if (points.every((own) => own === most)) return [0, 0, 0];
  const loss = (most + toLoser) * factor * (taken.some(({ length }) => length === 0) ? 2 : 1);
  return points.map((own) => (own === most ? -loss : 0));
}
