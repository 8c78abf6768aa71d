// 13: what the options of a root switch on.
const BITS = { kontra: 2, "bidders-kontra": 4, ramsch: 8, schieberamsch: 16, "skat-to-loser": 32, bock: 64 };

/** The names of the bits that are set. One may be set without the rule that it varies, and then changes no deal. */
export const houseRules = ({ options = 0 }) => Object.keys(BITS).filter((name) => options & BITS[name]);

/** All that a match adds to the rules of 06. */
export const extraRules = (protocol, settings) => new Set([...houseRules(settings), ...(protocol.claims ? ["claims"] : [])]);

export const isRanked = ({ settings, roster }) =>
  settings.ranked &&
  settings.scoring === 0 &&
  settings.cycles <= 4 &&
  houseRules(settings).length === 0 &&
  !roster.some((player) => player.bot);
