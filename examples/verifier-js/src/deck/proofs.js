// 05, 13: every proof, in the group of its context. Each function returns if its proof holds and throws a Fault if not.
import { scalar, scalars } from "../crypto/hashes.js";
import { demand } from "../fault.js";
import { fixedPoints } from "./fixed-points.js";

/** @import { Ciphertext, Group, Point, Term } from "../crypto/group.js" */
/** @import { Context, Field } from "../crypto/hashes.js" */
/** @import { Protocol } from "../protocol.js" */

/**
 * @typedef {[Term[], Term[]]} Equation Its left side and its right side.
 * @typedef {(responses: bigint[]) => Equation[]} Equations
 */

/** @type {(factors: bigint[], points: Point[]) => Term[]} */
const times = (factors, points) => points.map((point, index) => [factors[index], point]);

/** @type {(by: bigint, terms: Term[]) => Term[]} */
const scaled = (by, terms) => terms.map(([factor, point]) => [by * factor, point]);

/** @type {(ciphertexts: Ciphertext[]) => Point[]} */
const firsts = (ciphertexts) => ciphertexts.map(([a]) => a);

/** @type {(ciphertexts: Ciphertext[]) => Point[]} */
const seconds = (ciphertexts) => ciphertexts.map(([, b]) => b);

/** @type {(group: Group, ...lists: (Point[] | Ciphertext[])[]) => Buffer[]} */
const packEach = (group, ...lists) => lists.map((points) => group.pack(points));

/** @type {(protocol: Protocol, cards: number[]) => Point[]} */
const pointsOf = (protocol, cards) => cards.map((card) => fixedPoints(protocol).cards[card]);

/**
 * @param {string} label @param {Context} context @param {Field[]} publics
 * @param {number} secretCount @param {Buffer} proof @param {Equations} equations
 */
function checkGeneral(label, { protocol, ctx }, publics, secretCount, proof, equations) {
  const { group } = protocol;
  const [challenge, ...responses] = group.readScalars(proof, secretCount + 1);
  const commitments = equations(responses).map(([left, right]) =>
    group.combine([...right, ...scaled(-challenge, left)]),
  );
  demand(scalar(label, protocol, ...ctx, ...publics, group.pack(commitments)) === challenge, `the ${label} fails`);
}

/** @type {(point: Point, terms: Term[]) => Equation} */
const isSumOf = (point, terms) => [[[1n, point]], terms];

/** @type {(group: Group, point: Point, factor: bigint) => Equation} */
const isMultipleOfG = ({ G }, point, factor) => isSumOf(point, [[factor, G]]);

/** @type {(context: Context, key: Point, commitment: Buffer, proof: Buffer) => void} */
export function checkKey(context, key, commitment, proof) {
  const { group } = context.protocol;
  checkGeneral("key proof", context, [commitment, group.pack([key])], 1, proof, ([x]) => [isMultipleOfG(group, key, x)]);
}

/** @type {(context: Context, key: Point, ciphertexts: Ciphertext[], shares: Point[], proof: Buffer) => void} */
export function checkShares(context, key, ciphertexts, shares, proof) {
  const { group } = context.protocol;
  const publics = packEach(group, [key], firsts(ciphertexts), shares);
  const weights = scalars("share weights", shares.length, context, ...publics);
  checkGeneral("share proof", context, publics, 1, proof, ([x]) => [
    isMultipleOfG(group, key, x),
    [times(weights, shares), times(weights.map((weight) => weight * x), firsts(ciphertexts))],
  ]);
}

/**
 * The play proof, the open hand proof and the buried cards proof, which differ only in `label`.
 * @type {(label: string, context: Context, key: Point, ciphertexts: Ciphertext[], cards: number[], proof: Buffer) => void}
 */
export function checkCards(label, context, key, ciphertexts, cards, proof) {
  const { group } = context.protocol;
  demand(cards.length === ciphertexts.length, `expected ${ciphertexts.length} cards`);
  const rising = cards.every((card, index) => card < 32 && card > (cards[index - 1] ?? -1));
  demand(rising, "the cards must be below 32 and in rising order");
  const mask = group.sum(seconds(ciphertexts)).subtract(group.sum(pointsOf(context.protocol, cards)));
  checkGeneral(label, context, [...packEach(group, [key], ciphertexts), cards], 1, proof, ([x]) => [
    isMultipleOfG(group, key, x),
    isSumOf(mask, [[x, group.sum(firsts(ciphertexts))]]),
  ]);
}

/** @type {(context: Context, key: Point, ciphertexts: Ciphertext[], allowed: number[], proof: Buffer) => void} */
export function checkVoid(context, key, ciphertexts, allowed, proof) {
  const { group } = context.protocol;
  const publics = [...packEach(group, [key], ciphertexts), allowed];
  const points = [group.sum(firsts(ciphertexts)), ...pointsOf(context.protocol, allowed)];
  checkGeneral("void proof", context, publics, points.length, proof, (responses) => [
    isMultipleOfG(group, key, responses[0]),
    isSumOf(group.sum(seconds(ciphertexts)), times(responses, points)),
  ]);
}

/** @type {(context: Context, key: Point, takerKey: Point, inputs: Ciphertext[], outputs: Ciphertext[], proof: Buffer) => void} */
export function checkHandOver(context, key, takerKey, inputs, outputs, proof) {
  const { group } = context.protocol;
  const publics = packEach(group, [key], [takerKey], inputs, outputs);
  checkGeneral("hand over proof", context, publics, 3, proof, ([x, ...s]) => [
    isMultipleOfG(group, key, x),
    ...inputs.flatMap(([a, b], j) => [
      isMultipleOfG(group, outputs[j][0], s[j]),
      isSumOf(b.subtract(outputs[j][1]), [[x, a], [-s[j], takerKey]]),
    ]),
  ]);
}

/** @type {(context: Context, key: Point, inputs: Ciphertext[], outputs: Ciphertext[], proof: Buffer) => void} */
export function checkShuffle(context, key, inputs, outputs, proof) {
  const { group } = context.protocol;
  const { G, Fn } = group;
  const n = inputs.length;
  const split = 2 * n * group.pointBytes;
  const points = group.readPoints(proof.subarray(0, split), 2 * n);
  const [matrix, chain] = [points.slice(0, n), points.slice(n)];
  const [H, ...generators] = fixedPoints(context.protocol).generators.slice(0, n + 1);
  const publics = packEach(group, [key], inputs, outputs, matrix, chain);
  const u = scalars("shuffle weights", n, context, ...publics.slice(0, 4));
  const product = u.reduce((left, right) => Fn.mul(left, right));
  /** @type {Equations} */
  const equations = ([alpha, beta, gamma, delta, ...rest]) => {
    const [v, s] = [rest.slice(0, n), rest.slice(n)];
    return [
      isMultipleOfG(group, group.sum(matrix).subtract(group.sum(generators)), alpha),
      [[[1n, chain[n - 1]], [-product, H]], [[beta, G]]],
      [times(u, matrix), [[gamma, G], ...times(v, generators)]],
      [times(u, firsts(inputs)), [[delta, G], ...times(v, firsts(outputs))]],
      [times(u, seconds(inputs)), [[delta, key], ...times(v, seconds(outputs))]],
      ...chain.map((link, i) => isSumOf(link, [[s[i], G], [v[i], chain[i - 1] ?? H]])),
    ];
  };
  checkGeneral("shuffle proof", context, publics, 2 * n + 4, proof.subarray(split), equations);
}
