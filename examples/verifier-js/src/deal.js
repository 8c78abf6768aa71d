// 05, 13: one attempt at a deal. It joins the steps, the encrypted slots and the rules.
import { ASIDES } from "./asides.js";
import { CARD_NAMES, CONTRACTS, DECK, JACKS, follows } from "./cards.js";
import { demand } from "./fault.js";
import { cardAt, fixedPoints } from "./fixed-points.js";
import { range } from "./lists.js";
import { POSITIONS, others } from "./positions.js";
import { checkCards, checkHandOver, checkKey, checkShares, checkShuffle, checkVoid } from "./proofs.js";
import { dealResult } from "./result.js";
import { BURIAL, afterMove, isPlayed, newGame } from "./rules.js";

export const SKAT = [30, 31];
export const handSlots = (position) => range(10, 10 * position);

const NO_JACKS = DECK.filter((card) => !JACKS.includes(card));
const shareOfSkat = (position) => ({ type: "Share", position, slots: SKAT });
const DEALING = [
  ...POSITIONS.map((position) => ({ type: "Commit", position })),
  ...POSITIONS.map((position) => ({ type: "Shuffle", position })),
  ...POSITIONS.map((position) => ({ type: "Share", position, slots: others(position).flatMap(handSlots) })),
];

export const newDeal = ({ protocol, rules }, attempt, players) => ({
  protocol,
  attempt,
  players,
  steps: DEALING,
  game: newGame(rules),
  commits: [],
  decks: [],
  slots: [],
  playedSlots: [],
  // The positions that have buried or pushed, and the slots before the first of them did.
  takers: [],
  beforeBurial: null,
  disclosed: null,
});

/** Null once the deal is complete. */
export const duePosition = (deal) => deal.steps[0]?.position ?? deal.game.turn;

const heldSlots = (deal, position) => handSlots(position).filter((slot) => !deal.playedSlots.includes(slot));
const at = (deal, slots) => slots.map((slot) => deal.slots[slot]);
const opensHand = (move) => move === "SC" || move === "CL" || CONTRACTS.get(move)?.ouvert === true;

function replaced(deal, slots, ciphertexts) {
  return { ...deal, slots: deal.slots.map((old, slot) => ciphertexts[slots.indexOf(slot)] ?? old) };
}

function checkOpened(label, deal, slots, { cards, proof }, { context, key }) {
  checkCards(label, context, key, at(deal, slots), [...cards], proof);
  return [...cards];
}

/** A burial or a push. */
function afterLayingAway(deal, { cards, proof }, { context, group, key, position }) {
  const game = afterMove(deal.game, BURIAL);
  const slots = [...handSlots(position), ...SKAT];
  const outputs = group.readCiphertexts(cards, 12);
  checkShuffle(context, key, at(deal, slots), outputs, proof);
  const takers = [...deal.takers, position];
  return { ...replaced(deal, slots, outputs), game, takers, beforeBurial: deal.beforeBurial ?? deal.slots };
}

/** A move of `Say`, of `Open` or of an aside. */
function afterWord(deal, move, position, hand = null) {
  const game = afterMove(deal.game, move, position, hand);
  return { ...deal, game, steps: stepsOwedAfter(move, game, deal.takers) };
}

function stepsOwedAfter(move, { turn, declarer, contract }, takers) {
  if (move === "s" && takers.length > 0) return [{ type: "HandOver", position: takers.at(-1) }];
  if (move === "s") return others(turn).map(shareOfSkat);
  if (!ASIDES.has(move) || turn !== null || contract.game === "N") return [];
  return [{ type: "Disclose", position: declarer }, ...(contract.hand ? POSITIONS.map(shareOfSkat) : [])];
}

const STEPS = {
  Commit(deal, { commitment, key: encodedKey, proof }, { context, group }) {
    const [key] = group.readPoints(encodedKey, 1);
    checkKey(context, key, commitment, proof);
    const commits = [...deal.commits, { context, commitment, key: group.withTable(key) }];
    if (commits.length < 3) return { ...deal, commits };
    const jointKey = group.withTable(group.sum(commits.map((commit) => commit.key)));
    const slots = fixedPoints(deal.protocol).cards.map((point) => [group.G, point.add(jointKey)]);
    return { ...deal, commits, jointKey, slots, decks: [slots] };
  },

  Shuffle(deal, { cards, proof }, { context, group }) {
    const slots = group.readCiphertexts(cards, 32);
    checkShuffle(context, deal.jointKey, deal.slots, slots, proof);
    return { ...deal, slots, decks: [...deal.decks, slots] };
  },

  Share(deal, action, { context, group, key }) {
    const { slots } = deal.steps[0];
    const shares = group.readPoints(action.shares, slots.length);
    checkShares(context, key, at(deal, slots), shares, action.proof);
    return replaced(deal, slots, at(deal, slots).map(([a, b], index) => [a, b.subtract(shares[index])]));
  },

  HandOver(deal, { cards, proof }, { context, group, key }) {
    const outputs = group.readCiphertexts(cards, 2);
    checkHandOver(context, key, deal.commits[deal.game.turn].key, at(deal, SKAT), outputs, proof);
    return replaced(deal, SKAT, outputs);
  },

  Disclose(deal, action, writer) {
    demand(!action.buried === !deal.beforeBurial, "buried cards go with a burial, and only with one");
    const hand = checkOpened("open hand proof", deal, heldSlots(deal, writer.position), action.hand, writer);
    const buried = action.buried && checkOpened("buried cards proof", deal, SKAT, action.buried, writer);
    return { ...deal, disclosed: { hand, buried } };
  },
};

const MOVES = {
  Say(deal, { move }, { position }) {
    demand(!CARD_NAMES.includes(move) && !opensHand(move), "the move lacks its proof");
    return afterWord(deal, move, position);
  },

  Open(deal, { move, hand }, writer) {
    demand(opensHand(move), "the move does not open a hand");
    const cards = checkOpened("open hand proof", deal, heldSlots(deal, writer.position), hand, writer);
    return afterWord(deal, move, writer.position, cards);
  },

  Bury(deal, action, writer) {
    demand(!deal.game.ramsch, "in a Ramsch cards are pushed, not buried");
    return afterLayingAway(deal, action, writer);
  },

  Push(deal, action, writer) {
    demand(deal.game.ramsch, "cards are pushed only in a Ramsch");
    const next = afterLayingAway(deal, action, writer);
    checkVoid(writer.context, writer.key, at(next, SKAT), NO_JACKS, action.no_jack_proof);
    return next;
  },

  Play(deal, { slot, card, proof, void_proof: voidProof }, { context, key, position }) {
    const game = afterMove(deal.game, CARD_NAMES[card]);
    const held = heldSlots(deal, position);
    demand(held.includes(slot), "the slot is not in the player's hand");
    checkCards("play proof", context, key, at(deal, [slot]), [card], proof);
    const [lead] = deal.game.trick;
    const strays = (any) => lead !== undefined && !follows(game.contract.game, lead, any);
    demand(strays(card) === (voidProof !== null), "a void proof goes with a card that does not follow, and no other");
    if (voidProof) {
      const allowed = DECK.filter((any) => strays(any) && !isPlayed(deal.game, any));
      checkVoid(context, key, at(deal, held), allowed, voidProof);
    }
    return { ...deal, game, playedSlots: [...deal.playedSlots, slot] };
  },
};

export function afterAction(deal, action, context) {
  const position = duePosition(deal);
  const writer = { context, group: deal.protocol.group, position, key: deal.commits[position]?.key };
  const [step, ...steps] = deal.steps;
  if (step) {
    demand(action.type === step.type, `${step.type} is due, not ${action.type}`);
    return { ...STEPS[step.type](deal, action, writer), steps };
  }
  demand(action.type in MOVES, `a move is due, not ${action.type}`);
  return MOVES[action.type](deal, action, writer);
}

/** A cited move of any of the three. `context` is the aside's own. */
export function afterAside(deal, { signer, word, scope, hand }, context) {
  const position = deal.players.indexOf(signer);
  const belongs = position >= 0 && scope === deal.attempt && ASIDES.has(word) && opensHand(word) === (hand !== null);
  demand(belongs, "the aside does not belong here");
  const writer = { context, key: deal.commits[position].key };
  const ten = hand && checkOpened("open hand proof", deal, handSlots(position), hand, writer);
  return afterWord(deal, word, position, ten?.filter((card) => !isPlayed(deal.game, card)));
}

/** For a complete deal. */
export function resultOf(deal, isBock) {
  const { protocol, game, disclosed } = deal;
  const skat = disclosed
    ? (disclosed.buried ?? at(deal, SKAT).map(([, b]) => cardAt(protocol, b)))
    : DECK.filter((card) => !isPlayed(game, card));
  return dealResult(game, skat, disclosed?.hand ?? [], isBock);
}
