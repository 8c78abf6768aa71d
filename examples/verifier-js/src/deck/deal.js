// 05, 13, 18: one attempt at a deal. It joins the steps, the encrypted slots and the rules.
import { demand, present, rule } from "../fault.js";
import { range } from "../lists.js";
import { CARD_NAMES, CONTRACTS, DECK, JACKS, follows } from "../skat/cards.js";
import { POSITIONS, others } from "../skat/positions.js";
import { dealResult } from "../skat/result.js";
import { BURIAL, afterMove, isPlayed, newGame, toMove } from "../skat/rules.js";
import { cardAt, fixedPoints } from "./fixed-points.js";
import { checkCards, checkHandOver, checkKey, checkShares, checkShuffle, checkVoid } from "./proofs.js";

/** @import { Ciphertext, Group, Point } from "../crypto/group.js" */
/** @import { Context } from "../crypto/hashes.js" */
/** @import { Action, ActionOf, Aside, Opened } from "../log/records.js" */
/** @import { Root } from "../log/root.js" */
/** @import { Protocol } from "../protocol.js" */
/** @import { DealResult } from "../skat/result.js" */
/** @import { Game } from "../skat/rules.js" */

/**
 * @typedef {object} Deal
 * @property {Protocol} protocol
 * @property {number} attempt
 * @property {number[]} players The seats, by position.
 * @property {Step[]} steps Those that are owed.
 * @property {Game} game
 * @property {{ context: Context, commitment: Buffer, key: Point }[]} commits
 * @property {Point | null} jointKey
 * @property {Ciphertext[][]} decks Before the first shuffle, and after each.
 * @property {Ciphertext[]} slots
 * @property {number[]} playedSlots
 * @property {number[]} takers The positions that have buried or pushed.
 * @property {Ciphertext[] | null} beforeBurial The slots before the first of them did.
 * @property {number[]} laidOpen The cards that the declarer has shown with a move.
 * @property {{ hand: number[], buried: number[] | null } | null} disclosed
 * @property {Turn[]} turns The moves that have used up a turn, and have not been taken back.
 */
/**
 * @typedef {{ seat: number, before: Deal, touchesSkat: boolean }} Turn
 * @typedef {{ type: Action["type"], position: number, slots?: number[] }} Step
 * @typedef {{ context: Context, group: Group, position: number, key: Point }} Writer
 */
/**
 * @template {Action["type"]} Name
 * @typedef {{ [One in Name]: (deal: Deal, action: ActionOf<One>, writer: Writer) => Deal }} Handlers
 */

export const SKAT = [30, 31];

/** @type {(position: number) => number[]} */
export const handSlots = (position) => range(10, 10 * position);

const NO_JACKS = DECK.filter((card) => !JACKS.includes(card));

/** @type {(position: number) => Step} */
const shareOfSkat = (position) => ({ type: "Share", position, slots: SKAT });

/** @type {(position: number) => Step} */
const shareOfHands = (position) => ({ type: "Share", position, slots: others(position).flatMap(handSlots) });

/** @type {(type: Step["type"]) => Step[]} */
const byEach = (type) => POSITIONS.map((position) => ({ type, position }));

const DEALING = [...byEach("Commit"), ...byEach("Shuffle"), ...POSITIONS.map(shareOfHands)];

/** @type {(root: Root, attempt: number, players: number[], isRamschRound?: boolean) => Deal} */
export const newDeal = ({ protocol, settings }, attempt, players, isRamschRound = false) => ({
  protocol,
  attempt,
  players,
  steps: DEALING,
  game: newGame(settings.features, protocol.asides, isRamschRound),
  commits: [],
  jointKey: null,
  decks: [],
  slots: [],
  playedSlots: [],
  takers: [],
  beforeBurial: null,
  laidOpen: [],
  disclosed: null,
  turns: [],
});

/**
 * Null once the deal is complete.
 * @type {(deal: Deal) => number | null}
 */
export const duePosition = (deal) => deal.steps[0]?.position ?? toMove(deal.game);

/** @type {(deal: Deal, position: number) => number[]} */
const heldSlots = (deal, position) => handSlots(position).filter((slot) => !deal.playedSlots.includes(slot));

/** @type {(deal: Deal, slots: number[]) => Ciphertext[]} */
const at = (deal, slots) => slots.map((slot) => deal.slots[slot]);

/** @type {(move: string) => boolean} */
const opensHand = (move) => move === "SC" || move === "CL" || CONTRACTS.get(move)?.ouvert === true;

/** @type {(deal: Deal, slots: number[], ciphertexts: Ciphertext[]) => Deal} */
function replaced(deal, slots, ciphertexts) {
  return { ...deal, slots: deal.slots.map((old, slot) => ciphertexts[slots.indexOf(slot)] ?? old) };
}

/** @type {(label: string, deal: Deal, slots: number[], opened: Opened, writer: Pick<Writer, "context" | "key">) => number[]} */
function checkOpened(label, deal, slots, { cards, proof }, { context, key }) {
  checkCards(label, context, key, at(deal, slots), [...cards], proof);
  return [...cards];
}

/**
 * A burial or a push.
 * @type {(deal: Deal, action: ActionOf<"Bury" | "Push">, writer: Writer) => Deal}
 */
function afterLayingAway(deal, { cards, proof }, { context, group, key, position }) {
  const game = afterMove(deal.game, BURIAL, position);
  const slots = [...handSlots(position), ...SKAT];
  const outputs = group.readCiphertexts(cards, 12);
  checkShuffle(context, key, at(deal, slots), outputs, proof);
  const takers = [...deal.takers, position];
  return { ...replaced(deal, slots, outputs), game, takers, beforeBurial: deal.beforeBurial ?? deal.slots };
}

/**
 * A move of `Say`, of `Open` or of an aside.
 * @type {(deal: Deal, move: string, position: number, hand?: number[]) => Deal}
 */
function afterWord(deal, move, position, hand = []) {
  const game = afterMove(deal.game, move, position, hand);
  return { ...deal, game, steps: stepsOwedAfter(move, game, deal.takers), laidOpen: [...deal.laidOpen, ...hand] };
}

/** @type {(move: string, game: Game, takers: number[]) => Step[]} */
function stepsOwedAfter(move, { turn, declarer, contract, asides }, takers) {
  if (move === "s" && takers.length > 0) return [{ type: "HandOver", position: takers[takers.length - 1] }];
  if (move === "s") return others(present(turn)).map(shareOfSkat);
  if (!asides.has(move) || turn !== null || contract?.game === "N") return [];
  return [{ type: "Disclose", position: present(declarer) }, ...(contract?.hand ? POSITIONS.map(shareOfSkat) : [])];
}

/** @type {Handlers<"Commit" | "Shuffle" | "Share" | "HandOver" | "Disclose">} */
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
    checkShuffle(context, present(deal.jointKey), deal.slots, slots, proof);
    return { ...deal, slots, decks: [...deal.decks, slots] };
  },

  Share(deal, action, { context, group, key }) {
    const slots = present(deal.steps[0].slots);
    const shares = group.readPoints(action.shares, slots.length);
    checkShares(context, key, at(deal, slots), shares, action.proof);
    return replaced(deal, slots, at(deal, slots).map(([a, b], index) => [a, b.subtract(shares[index])]));
  },

  HandOver(deal, { cards, proof }, { context, group, key }) {
    const outputs = group.readCiphertexts(cards, 2);
    checkHandOver(context, key, deal.commits[present(deal.game.turn)].key, at(deal, SKAT), outputs, proof);
    return replaced(deal, SKAT, outputs);
  },

  Disclose(deal, action, writer) {
    demand(!action.buried === !deal.beforeBurial, "buried cards go with a burial, and only with one");
    const hand = checkOpened("open hand proof", deal, heldSlots(deal, writer.position), action.hand, writer);
    const buried = action.buried && checkOpened("buried cards proof", deal, SKAT, action.buried, writer);
    return { ...deal, disclosed: { hand, buried } };
  },
};

/** @type {Handlers<"Say" | "Open" | "Bury" | "Push" | "Play">} */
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
    const game = afterMove(deal.game, CARD_NAMES[card], position);
    const held = heldSlots(deal, position);
    demand(held.includes(slot), "the slot is not in the player's hand");
    checkCards("play proof", context, key, at(deal, [slot]), [card], proof);
    const [lead] = deal.game.trick;
    const strays = (/** @type {number} */ any) => lead !== undefined && !follows(present(game.contract).game, lead, any);
    demand(strays(card) === (voidProof !== null), "a void proof goes with a card that does not follow, and no other");
    if (voidProof) {
      const allowed = DECK.filter((any) => strays(any) && !isPlayed(deal.game, any));
      checkVoid(context, key, at(deal, held), allowed, voidProof);
    }
    return { ...deal, game, playedSlots: [...deal.playedSlots, slot] };
  },
};

/**
 * By the name of the action.
 * @type {Record<string, (deal: Deal, action: any, writer: Writer) => Deal>}
 */
const HANDLERS = { ...STEPS, ...MOVES };

/** @type {(deal: Deal, action: Action, context: Context) => Deal} */
export function afterAction(deal, action, context) {
  const position = present(duePosition(deal));
  const writer = { context, group: deal.protocol.group, position, key: deal.commits[position]?.key };
  const [step, ...steps] = deal.steps;
  demand(step ? action.type === step.type : action.type in MOVES, `${step?.type ?? "a move"} is due, not ${action.type}`);
  const next = HANDLERS[action.type](deal, action, writer);
  if (step) return { ...next, steps };
  const move = "move" in action ? action.move : "";
  if (deal.game.asides.has(move) || deal.game.answer === "owed") return next;
  const touchesSkat = move === "s" || action.type === "Bury" || action.type === "Push";
  return { ...next, turns: [...deal.turns, { seat: deal.players[position], before: deal, touchesSkat }] };
}

/** @type {(deal: Deal, seat: number) => Deal} */
export function beforeLastMove({ turns }, seat) {
  const last = turns.findLastIndex((turn) => turn.seat === seat);
  rule(last >= 0, "NOTHING_TO_TAKE_BACK");
  rule(!turns.slice(last).some(({ touchesSkat }) => touchesSkat), "BACK_ACROSS_PICK_UP");
  return turns[last].before;
}

/**
 * A cited move of any of the three. `context` is the aside's own.
 * @type {(deal: Deal, aside: Aside, context: Context) => Deal}
 */
export function afterAside(deal, { signer, word, hand }, context) {
  const position = deal.players.indexOf(signer);
  const { protocol, game } = deal;
  const belongs = position >= 0 && game.asides.has(word) && opensHand(word) === (hand !== null);
  demand(belongs, "the aside does not belong here");
  const writer = { context, key: deal.commits[position].key };
  const ten = hand && checkOpened("open hand proof", deal, handSlots(position), hand, writer);
  const next = afterWord(deal, word, position, ten?.filter((card) => !isPlayed(game, card)));
  demand(!protocol.isTooEarly(game, word), "the game is given up out of turn while a Kontra may still come");
  return next;
}

/**
 * For a complete deal.
 * @type {(deal: Deal, isBock: boolean) => DealResult}
 */
export function resultOf(deal, isBock) {
  const { protocol, game, disclosed } = deal;
  const skat = disclosed
    ? (disclosed.buried ?? at(deal, SKAT).map(([, b]) => cardAt(protocol, b)))
    : DECK.filter((card) => !isPlayed(game, card));
  return dealResult(game, skat, disclosed?.hand ?? [], isBock);
}
