// 05: one attempt at a deal. It joins the steps, the encrypted slots and the rules.
import { CARD_NAMES, CONTRACTS, DECK, follows } from "./cards.js";
import { demand } from "./fault.js";
import { CARD_POINTS, cardAt } from "./fixed-points.js";
import { G, readCiphertexts, readPoints, sum } from "./group.js";
import { range } from "./lists.js";
import { checkCards, checkKey, checkShares, checkShuffle, checkVoid } from "./proofs.js";
import { BURIAL, NEW_GAME, afterMove, isAside, isPlayed } from "./rules.js";
import { scoreDeal } from "./scoring.js";

export const SKAT = [30, 31];
export const handSlots = (position) => range(10, 10 * position);

const POSITIONS = range(3);
const others = (position) => POSITIONS.filter((other) => other !== position);
const shareOfSkat = (position) => ({ type: "Share", position, slots: SKAT });
const DEALING = [
  ...POSITIONS.map((position) => ({ type: "Commit", position })),
  ...POSITIONS.map((position) => ({ type: "Shuffle", position })),
  ...POSITIONS.map((position) => ({ type: "Share", position, slots: others(position).flatMap(handSlots) })),
];

export const newDeal = (attempt, players) => ({
  attempt,
  players,
  steps: DEALING,
  game: NEW_GAME,
  commits: [],
  decks: [],
  slots: [],
  playedSlots: [],
  beforeBurial: null,
  disclosed: null,
});

/** Null once the deal is complete. */
export const duePosition = (deal) => deal.steps[0]?.position ?? deal.game.turn;

const heldSlots = (deal, position) => handSlots(position).filter((slot) => !deal.playedSlots.includes(slot));
const at = (deal, slots) => slots.map((slot) => deal.slots[slot]);
const opensHand = (move) => move === "SC" || CONTRACTS.get(move)?.ouvert === true;

function replaced(deal, slots, ciphertexts) {
  return { ...deal, slots: deal.slots.map((old, slot) => ciphertexts[slots.indexOf(slot)] ?? old) };
}

function checkOpened(label, deal, slots, { cards, proof }, { context, key }) {
  checkCards(label, context, key, at(deal, slots), [...cards], proof);
  return [...cards];
}

function stepsOwedAfter(move, { turn, declarer, contract }) {
  if (move === "s") return others(declarer).map(shareOfSkat);
  if (move !== "RE" || turn !== null || contract.game === "N") return [];
  return [{ type: "Disclose", position: declarer }, ...(contract.hand ? POSITIONS.map(shareOfSkat) : [])];
}

const STEPS = {
  Commit(deal, { commitment, key: encodedKey, proof }, { context }) {
    const [key] = readPoints(encodedKey, 1);
    checkKey(context, key, commitment, proof);
    const commits = [...deal.commits, { context, commitment, key }];
    if (commits.length < 3) return { ...deal, commits };
    const jointKey = sum(commits.map((commit) => commit.key));
    const slots = CARD_POINTS.map((point) => [G, point.add(jointKey)]);
    return { ...deal, commits, jointKey, slots, decks: [slots] };
  },

  Shuffle(deal, { cards, proof }, { context }) {
    const slots = readCiphertexts(cards, 32);
    checkShuffle(context, deal.jointKey, deal.slots, slots, proof);
    return { ...deal, slots, decks: [...deal.decks, slots] };
  },

  Share(deal, action, { context, key }) {
    const { slots } = deal.steps[0];
    const shares = readPoints(action.shares, slots.length);
    checkShares(context, key, at(deal, slots), shares, action.proof);
    return replaced(deal, slots, at(deal, slots).map(([a, b], index) => [a, b.subtract(shares[index])]));
  },

  Disclose(deal, action, writer) {
    demand(!action.buried === !deal.beforeBurial, "buried cards go with a burial, and only with one");
    const hand = checkOpened("open hand proof", deal, heldSlots(deal, writer.position), action.hand, writer);
    const buried = action.buried && checkOpened("buried cards proof", deal, SKAT, action.buried, writer);
    return { ...deal, disclosed: { hand, buried } };
  },
};

const MOVES = {
  Say(deal, { move }) {
    demand(!CARD_NAMES.includes(move) && !opensHand(move), "the move lacks its proof");
    const game = afterMove(deal.game, move);
    return { ...deal, game, steps: stepsOwedAfter(move, game) };
  },

  Open(deal, { move, hand }, writer) {
    demand(opensHand(move), "the move does not open a hand");
    const game = afterMove(deal.game, move);
    checkOpened("open hand proof", deal, heldSlots(deal, writer.position), hand, writer);
    return { ...deal, game };
  },

  Bury(deal, { cards, proof }, { context, key, position }) {
    const game = afterMove(deal.game, BURIAL);
    const slots = [...handSlots(position), ...SKAT];
    const outputs = readCiphertexts(cards, 12);
    checkShuffle(context, key, at(deal, slots), outputs, proof);
    return { ...replaced(deal, slots, outputs), game, beforeBurial: deal.slots };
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
  const writer = { context, position, key: deal.commits[position]?.key };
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
  const belongs = position >= 0 && scope === deal.attempt && isAside(word) && opensHand(word) === (hand !== null);
  demand(belongs, "the aside does not belong here");
  const game = afterMove(deal.game, word, position);
  if (hand) checkOpened("open hand proof", deal, handSlots(position), hand, { context, key: deal.commits[position].key });
  return { ...deal, game, steps: stepsOwedAfter(word, game) };
}

/** The score of a complete deal, or null if it was passed in. */
export function dealValue(deal) {
  const { game, disclosed } = deal;
  const skat = disclosed
    ? (disclosed.buried ?? at(deal, SKAT).map(([, b]) => cardAt(b)))
    : DECK.filter((card) => !isPlayed(game, card));
  return scoreDeal(game, skat, disclosed?.hand ?? [])?.value ?? null;
}
