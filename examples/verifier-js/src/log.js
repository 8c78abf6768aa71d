// 04, 08: the statements that a reader holds, and the chain of decisions that he has applied.
import { counts, culprit, finalDecisions, isLong } from "./decisions.js";
import { Fault, demand } from "./fault.js";
import { Kind } from "./records.js";
import { afterLeaving } from "./sheet.js";
import { afterDecision, afterUncalledLeaves, dueSeat, newTable } from "./table.js";

const MAX_AHEAD = 64;

export class Log {
  #protocol;
  #tables;
  #lateDrops = [];
  #held = new Map();
  #leaves = new Map();
  #stands = new Map();
  #fork = null;
  #invalid = new Map();

  constructor(root) {
    this.#protocol = root.protocol;
    this.#tables = [newTable(root)];
  }

  get fork() {
    return this.#fork;
  }

  get table() {
    return this.#tables.at(-1);
  }

  /** The decisions that the statements held so far make final at a height. */
  decisions(height = this.table.height) {
    return finalDecisions(this.#tables[height], [...(this.#held.get(height) ?? []), ...this.#leaves.values()]);
  }

  /** Takes an authentic statement as evidence. It may complete a fork, but does not move the log on. */
  hold(statement, limit = 2) {
    const { kind, signer, height, signed } = statement;
    if (height > this.table.height + MAX_AHEAD) return;
    if (kind === Kind.LEAVE) return this.#holdLeave(statement);
    const table = this.#tables[height];
    // Who is due at a later height is not known yet, so a long entry has to wait for it.
    const kept = (one) => (table ? counts(table, one) : one.kind === Kind.ENTRY || !isLong(one));
    if (!kept(statement)) return;
    const held = (this.#held.get(height) ?? []).filter(kept);
    const his = held.filter((other) => other.signer === signer);
    if (his.length >= limit || his.some((other) => other.signed === signed)) return;
    this.#held.set(height, [...held, statement]);
    if (table) this.#lookForFork(height);
  }

  certify(height, statements) {
    const table = this.#tables[height];
    // An invalid entry stops the log, so it is the first fault and the gap only follows from it.
    if (!table) this.outcome();
    demand(table, `a certificate skips height ${this.table.height}`, { height });
    demand(!table.ending, "a certificate comes after the end of the match", { height });
    const proven = finalDecisions(table, statements);
    demand(proven.length > 0, "a certificate lacks the votes for a decision", { height });
    if (this.#fork?.height <= height) {
      // Only a leave reaches below its certificate's height, where it may show a lower fork.
      for (const statement of statements) if (statement.kind === Kind.LEAVE) this.hold(statement);
      return;
    }
    const held = this.decisions(height);
    const known = proven.every(({ head }) => held.some((other) => other.head.equals(head)));
    for (const statement of statements) this.hold(statement, known ? 2 : Infinity);
    if (this.#fork || table !== this.table) return;
    const next = this.#tryDecision(proven[0]);
    if (next instanceof Fault) return;
    if (proven[0].certificate.some(({ kind }) => kind === Kind.LATE)) this.#lateDrops.push(table);
    this.#tables.push(next);
    this.#lookForFork(next.height);
  }

  /** Takes an authentic stand. It may complete a fork, but does not move the log on. */
  stand({ signer, head, height, statements }) {
    const table = this.#tables[height];
    const earlier = this.#stands.get(height) ?? [];
    if (!table || this.#fork?.height <= height || earlier.some((other) => other.signer === signer)) return;
    const decision = finalDecisions(table, statements).find((one) => one.head.equals(head));
    if (!decision) return;
    this.#stands.set(height, [...earlier, { signer, decision }]);
    for (const statement of decision.certificate) this.hold(statement, Infinity);
    for (const other of earlier) {
      if (other.decision.head.equals(head)) continue;
      // The culprit's own word does not show that honest peers have parted.
      const seat = culprit(table, other.decision, decision);
      if (seat !== signer && seat !== other.signer) return this.#forkAt(height, seat);
    }
  }

  /** The state that the match ends in. Throws if the log stops at an invalid entry that has its votes. */
  outcome() {
    if (this.#fork) {
      const { height, seat, ending } = this.#fork;
      const { sheet, scored } = this.#tableThatStands();
      const forfeited = sheet.left.includes(seat) ? sheet : afterLeaving(sheet, seat);
      return { ...this.#tables[height], ending, sheet: forfeited, scored };
    }
    const fault = this.decisions().map((decision) => this.#tryDecision(decision)).find((next) => next instanceof Fault);
    if (fault) throw fault;
    return this.#protocol.uncalledLeavesCount ? afterUncalledLeaves(this.table, [...this.#leaves.values()]) : this.table;
  }

  /** The state whose scores outlast the fork. A seat that seemed late may have been on the other branch. */
  #tableThatStands() {
    const { height, seat } = this.#fork;
    if (this.table.height <= height + 1) return this.#tables[height];
    return this.#lateDrops.find((table) => table.height >= height && dueSeat(table) !== seat) ?? this.table;
  }

  /** The next state, or the entry's fault. Faults are remembered, so repeating a bad proof costs little. */
  #tryDecision(decision) {
    const id = decision.entry?.signed;
    try {
      return this.#invalid.get(id) ?? afterDecision(this.table, decision);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.#invalid.set(id, error);
      return error;
    }
  }

  #holdLeave(leave) {
    const coveredFrom = this.#leaves.get(leave.signer)?.height ?? Infinity;
    if (leave.height >= coveredFrom) return;
    this.#leaves.set(leave.signer, leave);
    const end = Math.min(coveredFrom, this.#tables.length);
    for (let height = leave.height; height < end; height++) this.#lookForFork(height);
  }

  #lookForFork(height) {
    if (this.#protocol.forksNeedStands || this.#fork?.height <= height) return;
    const [first, second] = this.decisions(height);
    if (second) this.#forkAt(height, culprit(this.#tables[height], first, second));
  }

  #forkAt(height, seat) {
    this.#fork = { height, seat, ending: this.table.deal ? "forfeit" : "cancelled" };
  }
}
