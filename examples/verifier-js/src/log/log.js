// 04, 08: the statements that a reader holds, and the chain of decisions that it has applied.
import { Fault, demand } from "../fault.js";
import { hex } from "../lists.js";
import { counts, culprit, finalDecisions, isLong } from "./decisions.js";
import { Kind } from "./records.js";
import { afterDecision, newTable } from "./table.js";

/** @import { Stand, Statement } from "./authenticity.js" */
/** @import { Decision } from "./decisions.js" */
/** @import { Root } from "./root.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {{ height: number, culprit: number }} Fork
 * @typedef {Map<string, Table | Fault>} Checked What each decision leads to, by its head. Logs may share one.
 */

const MAX_AHEAD = 64;

export class Log {
  /** The state before each height, up to the current one. @type {Table[]} */
  tables;
  /** By height. @type {Decision[]} */
  applied = [];
  /** The lowest that is known. @type {Fork | null} */
  fork = null;
  /** Entries, acks and lates, by height. @type {Map<number, Statement[]>} */
  #held = new Map();
  /** The lowest of each seat. @type {Map<number, Statement>} */
  #leaves = new Map();
  /** By height. @type {Map<number, { signer: number, decision: Decision }[]>} */
  #stands = new Map();
  #checked;

  /** @param {Root} root @param {Checked} [checked] */
  constructor(root, checked = new Map()) {
    this.root = root;
    this.tables = [newTable(root)];
    this.#checked = checked;
  }

  get table() {
    return this.tables[this.applied.length];
  }

  get leaves() {
    return [...this.#leaves.values()];
  }

  /** The decisions that the statements held so far make final at a height. */
  decisions(height = this.table.height) {
    return finalDecisions(this.tables[height], [...(this.#held.get(height) ?? []), ...this.leaves]);
  }

  /**
   * Takes a statement as evidence. It does not move the log on.
   * @param {Statement} statement
   */
  hold(statement, limit = 2) {
    const { kind, signer, height, signed } = statement;
    if (height > this.table.height + MAX_AHEAD) return;
    if (kind === Kind.LEAVE) return this.#holdLeave(statement);
    if (!this.#takesAPlace(statement)) return;
    const held = this.#heldAt(height);
    const own = held.filter((other) => other.signer === signer);
    if (own.length >= limit || own.some((other) => other.signed === signed)) return;
    this.#held.set(height, [...held, statement]);
    if (height <= this.table.height) this.#lookForFork(height);
  }

  /**
   * Takes a certificate, and applies its decision if that is the next one and valid.
   * @param {number} height @param {Statement[]} statements
   */
  certify(height, statements) {
    const table = this.tables[height];
    // An invalid entry stops the log, so it is the first fault and the gap only follows from it.
    if (!table) this.checkLastHeight();
    demand(table, `a certificate skips height ${this.table.height}`, { height });
    demand(!table.ending, "a certificate comes after the end of the match", { height });
    const [decision] = finalDecisions(table, statements);
    demand(decision, "a certificate lacks the votes for a decision", { height });
    const held = this.decisions(height);
    const isNews = held.length < 2 && !held.some(({ head }) => head.equals(decision.head));
    for (const one of statements) this.hold(one, isNews && decision.certificate.includes(one) ? Infinity : 2);
    if (this.fork || table !== this.table) return;
    const next = this.#after(decision);
    if (next instanceof Fault) return;
    this.applied.push(decision);
    this.tables.push(next);
    this.#lookForFork(next.height);
  }

  /**
   * Takes a stand. It may complete a fork, but does not move the log on.
   * @param {Stand} stand
   */
  stand({ signer, head, height, statements }) {
    const table = this.tables[height];
    const earlier = this.#stands.get(height) ?? [];
    if (!table || this.#isForkedBy(height) || earlier.some((other) => other.signer === signer)) return;
    const decision = finalDecisions(table, statements).find((one) => one.head.equals(head));
    if (!decision) return;
    this.#stands.set(height, [...earlier, { signer, decision }]);
    for (const statement of decision.certificate) this.hold(statement, Infinity);
    for (const other of earlier) {
      if (other.decision.head.equals(head)) continue;
      const seat = culprit(table, other.decision, decision);
      // The culprit's own word does not show that honest peers have parted.
      if (seat === signer || seat === other.signer) continue;
      this.fork = { height, culprit: seat };
      return;
    }
  }

  /** Throws if the log stops at an invalid entry that has its votes. */
  checkLastHeight() {
    if (this.fork) return;
    const fault = this.decisions().map((decision) => this.#after(decision)).find((next) => next instanceof Fault);
    if (fault) throw fault;
  }

  /** @param {number} seat */
  hasSignedTwice(seat) {
    const leftAt = this.#leaves.get(seat)?.height ?? Infinity;
    const signedAt = (/** @type {number} */ height) => this.#heldAt(height).filter(({ signer }) => signer === seat).length;
    return this.tables.some(({ height }) => signedAt(height) > (height < leftAt ? 1 : 0));
  }

  /** @param {Statement} statement */
  #takesAPlace(statement) {
    const table = this.tables[statement.height];
    // Who is due at a later height is not known yet, so a long entry has to wait for it.
    return table ? counts(table, statement) : statement.kind === Kind.ENTRY || !isLong(statement);
  }

  /** @param {number} height */
  #heldAt(height) {
    return (this.#held.get(height) ?? []).filter((statement) => this.#takesAPlace(statement));
  }

  /** @param {Decision} decision */
  #after(decision) {
    const next = this.#checked.get(hex(decision.head)) ?? afterDecision(this.table, decision);
    this.#checked.set(hex(decision.head), next);
    return next;
  }

  /** @param {Statement} leave */
  #holdLeave(leave) {
    const coveredFrom = this.#leaves.get(leave.signer)?.height ?? Infinity;
    if (leave.height >= coveredFrom) return;
    this.#leaves.set(leave.signer, leave);
    const end = Math.min(coveredFrom, this.tables.length);
    for (let height = leave.height; height < end; height++) this.#lookForFork(height);
  }

  /** @param {number} height */
  #isForkedBy(height) {
    return this.fork !== null && this.fork.height <= height;
  }

  /** @param {number} height */
  #lookForFork(height) {
    if (!this.#isForkedBy(height)) this.fork = this.root.protocol.forkWithoutStands(this, height) ?? this.fork;
  }
}
