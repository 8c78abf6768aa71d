/** Something wrong with the input. `height` and `seat` say where it is and whose, if known. */
export class Fault extends Error {
  constructor(message, { height = null, seat = null } = {}) {
    super(message);
    Object.assign(this, { height, seat });
  }
}

export function demand(condition, message, where) {
  if (!condition) throw new Fault(message, where);
}

/** For the rules of the game, by the names that the pages give them. */
export const rule = (condition, name) => demand(condition, `the move breaks the rule ${name}`);

/** Runs `check` and lays any fault of it at `where`. */
export function blame(where, check) {
  try {
    return check();
  } catch (error) {
    throw error instanceof Fault ? new Fault(error.message, where) : error;
  }
}
