// 05: every proof. Each function returns if its proof holds and throws a Fault if not.
import { demand } from "./fault.js";
import { CARD_POINTS, GENERATORS } from "./fixed-points.js";
import { Fn, G, combine, pack, readPoints, readScalars, sum } from "./group.js";
import { scalar, scalars } from "./hashes.js";

const times = (factors, points) => points.map((point, index) => [factors[index], point]);
const firsts = (ciphertexts) => ciphertexts.map(([a]) => a);
const seconds = (ciphertexts) => ciphertexts.map(([, b]) => b);

/** `equations` maps the responses z to [left side, right side] pairs, each side a list of terms. */
function checkGeneral(label, context, publics, secretCount, proof, equations) {
  const [challenge, ...responses] = readScalars(proof, secretCount + 1);
  const commitments = equations(responses).map(([left, right]) =>
    combine([...right, ...left.map(([factor, point]) => [-challenge * factor, point])]),
  );
  demand(scalar(label, ...context, ...publics, pack(commitments)) === challenge, `the ${label} fails`);
}

const isKey = (key, x) => [[[1n, key]], [[x, G]]];

export function checkKey(context, key, commitment, proof) {
  checkGeneral("key proof", context, [commitment, pack([key])], 1, proof, ([x]) => [isKey(key, x)]);
}

export function checkShares(context, key, ciphertexts, shares, proof) {
  const publics = [[key], firsts(ciphertexts), shares].map(pack);
  const weights = scalars("share weights", shares.length, context, ...publics);
  checkGeneral("share proof", context, publics, 1, proof, ([x]) => [
    isKey(key, x),
    [times(weights, shares), times(weights.map((weight) => weight * x), firsts(ciphertexts))],
  ]);
}

/** The play proof, the open hand proof and the buried cards proof, which differ only in `label`. */
export function checkCards(label, context, key, ciphertexts, cards, proof) {
  demand(cards.length === ciphertexts.length, `expected ${ciphertexts.length} cards`);
  const rising = cards.every((card, index) => card < 32 && card > (cards[index - 1] ?? -1));
  demand(rising, "the cards must be below 32 and in rising order");
  const mask = sum(seconds(ciphertexts)).subtract(sum(cards.map((card) => CARD_POINTS[card])));
  checkGeneral(label, context, [pack([key]), pack(ciphertexts), cards], 1, proof, ([x]) => [
    isKey(key, x),
    [[[1n, mask]], [[x, sum(firsts(ciphertexts))]]],
  ]);
}

export function checkVoid(context, key, ciphertexts, allowed, proof) {
  const publics = [pack([key]), pack(ciphertexts), allowed];
  const points = [sum(firsts(ciphertexts)), ...allowed.map((card) => CARD_POINTS[card])];
  checkGeneral("void proof", context, publics, points.length, proof, (responses) => [
    isKey(key, responses[0]),
    [[[1n, sum(seconds(ciphertexts))]], times(responses, points)],
  ]);
}

export function checkShuffle(context, key, inputs, outputs, proof) {
  const n = inputs.length;
  const points = readPoints(proof.subarray(0, 64 * n), 2 * n);
  const [matrix, chain] = [points.slice(0, n), points.slice(n)];
  const [H, ...generators] = GENERATORS.slice(0, n + 1);
  const publics = [[key], inputs, outputs, matrix, chain].map(pack);
  const u = scalars("shuffle weights", n, context, ...publics.slice(0, 4));
  const product = u.reduce((left, right) => Fn.mul(left, right));
  const equations = ([alpha, beta, gamma, delta, ...rest]) => {
    const [v, s] = [rest.slice(0, n), rest.slice(n)];
    return [
      [[[1n, sum(matrix).subtract(sum(generators))]], [[alpha, G]]],
      [[[1n, chain.at(-1)], [-product, H]], [[beta, G]]],
      [times(u, matrix), [[gamma, G], ...times(v, generators)]],
      [times(u, firsts(inputs)), [[delta, G], ...times(v, firsts(outputs))]],
      [times(u, seconds(inputs)), [[delta, key], ...times(v, seconds(outputs))]],
      ...chain.map((link, i) => [[[1n, link]], [[s[i], G], [v[i], chain[i - 1] ?? H]]]),
    ];
  };
  checkGeneral("shuffle proof", context, publics, 2 * n + 4, proof.subarray(64 * n), equations);
}
