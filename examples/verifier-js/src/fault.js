/** @typedef {{ height?: number | null, seat?: number | null }} Place */

/** Something wrong with the input. `height` and `seat` say where it is and whose, if known. */
export class Fault extends Error {
  /** @param {string} message @param {Place} [place] */
  constructor(message, { height = null, seat = null } = {}) {
    super(message);
    this.height = height;
    this.seat = seat;
  }
}

/**
 * @param {unknown} condition @param {string} message @param {Place} [place]
 * @returns {asserts condition}
 */
export function demand(condition, message, place) {
  if (!condition) throw new Fault(message, place);
}

/**
 * For the rules of the game, by the names that the pages give them.
 * @param {unknown} condition @param {string} name
 * @returns {asserts condition}
 */
export function rule(condition, name) {
  demand(condition, `the move breaks the rule ${name}`);
}

/**
 * What `check` returns, or its Fault.
 * @type {<T>(check: () => T) => T | Fault}
 */
export function orFault(check) {
  try {
    return check();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

/**
 * For a value that earlier checks guarantee. If it is missing, the fault is the verifier's own.
 * @type {<T>(value: T | null | undefined) => T}
 */
export function present(value) {
  if (value === null || value === undefined) throw new TypeError("a value is missing");
  return value;
}
