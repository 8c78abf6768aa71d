// Many vectors repeat the same entries. A head covers all that came before it, so each entry is checked only once.
export const CHECKED = new Map();
