// Chooses which ties to keep when a map contradicts itself. Keeping the most is NP-hard, so ties are taken greedily,
// two-way exits first. Then each refused tie is traded for those that contradict it, wherever that lets more in: one
// mistyped exit contradicts many, and so it is the one that ends up refused.
import { AXES, entry, lines, lists, stepOut, type Tie, tiesByRoom } from './graph.js';
import { orderLines } from './settle.js';

const ROUNDS = 12;
/** Rooms start this far apart, so that making room for one more seldom moves any other. */
const SPACING = 1024;
/** Search steps that every tie may take, and those that all ties share. They keep the time linear. */
const OWN_STEPS = 100;
const sharedSteps = (ties: number) => Math.min(400 * ties, 200_000 + 50 * ties);

interface Rule {
  readonly from: number;
  readonly to: number;
  readonly gap: number;
  readonly tie: Tie;
}

/** Coordinates on one axis that obey every rule "`to` is at least `gap` beyond `from`" added so far. */
class Order {
  readonly #axis: number;
  readonly #at: Float64Array;
  readonly #rules: Rule[][];
  readonly #pushedBy: Rule[];
  steps: number;

  constructor(axis: number, start: Int32Array, steps: number) {
    this.#axis = axis;
    this.#at = Float64Array.from(start, (value) => value * SPACING);
    this.#rules = lists(start.length);
    this.#pushedBy = new Array(start.length);
    this.steps = steps;
  }

  /** If the tie cannot be added, returns those that contradict it: none, when the search ran out of steps. */
  add(tie: Tie): Tie[] | undefined {
    const side = tie.side[this.#axis];
    const [from, to] = side < 0 ? [tie.b, tie.a] : [tie.a, tie.b];
    const rivals = this.#obey({ from, to, gap: Math.abs(side), tie });
    return rivals || side !== 0 ? rivals : this.#obey({ from: to, to: from, gap: 0, tie });
  }

  remove(tie: Tie): void {
    for (const room of [tie.a, tie.b]) this.#rules[room] = this.#rules[room].filter((rule) => rule.tie !== tie);
  }

  #obey(rule: Rule): Tie[] | undefined {
    const at = this.#at;
    const queue = [rule];
    const moves: number[] = [];
    for (const next of queue) {
      if (at[next.to] >= at[next.from] + next.gap) continue;
      const cameRound = next.to === rule.from;
      if (cameRound || (--this.steps < 0 && moves.length > 2 * OWN_STEPS)) {
        for (let i = moves.length - 2; i >= 0; i -= 2) at[moves[i]] = moves[i + 1];
        const rivals: Tie[] = [];
        for (let link = next; cameRound && link !== rule; link = this.#pushedBy[link.from]) rivals.push(link.tie);
        return rivals;
      }
      moves.push(next.to, at[next.to]);
      at[next.to] = at[next.from] + next.gap;
      this.#pushedBy[next.to] = next;
      for (const onward of this.#rules[next.to]) queue.push(onward);
    }
    this.#rules[rule.from].push(rule);
    return undefined;
  }
}

/** A set of ties that can all hold at once. */
class Choice {
  /** Each tie that is left out, with kept ties that contradict it. */
  readonly refused = new Map<Tie, readonly Tie[]>();
  /** For a kept tie, those that it has been seen to keep out. */
  readonly #blocks = new Map<Tie, Set<Tie>>();
  readonly #orders: Order[];
  #weight = 0;

  constructor(count: number, ties: readonly Tie[]) {
    this.#orders = stepOut(count, ties).map((at, axis) => new Order(axis, at, sharedSteps(ties.length)));
    for (const tie of ties.toSorted((a, b) => b.weight - a.weight)) this.#add(tie);
  }

  get weight(): number {
    return this.#weight;
  }

  get exhausted(): boolean {
    return this.#orders.some((order) => order.steps < 0);
  }

  /** Lets a refused tie in at the cost of its rivals, unless that is a loss. `turn` varies the choice among equals. */
  trade(tie: Tie, turn: number): void {
    const before = this.#weight;
    const dropped: Tie[] = [];
    while (!this.#add(tie) && before - this.#weight < tie.weight + 2) {
      const rivals = this.refused.get(tie) as Tie[];
      if (rivals.length === 0) break;
      const price = (rival: Tie) => rival.weight - this.#keptOut(rival, tie).length / 2;
      const rival = rivals.reduce((a, b) => (price(b) < price(a) ? b : a), rivals[turn % rivals.length]);
      dropped.push(turn % 2 ? rivals[(turn >> 1) % rivals.length] : rival);
      this.#remove(dropped[dropped.length - 1]);
    }
    const waiting = new Set([...dropped.flatMap((rival) => this.#keptOut(rival, tie)), ...dropped]);
    const added = [...waiting].filter((other) => this.#add(other));
    if (this.#weight >= before) return;
    for (const other of this.refused.has(tie) ? added : [tie, ...added]) this.#remove(other);
    for (const other of [...dropped, tie, ...waiting]) if (this.refused.has(other)) this.#add(other);
  }

  #keptOut(rival: Tie, except: Tie): Tie[] {
    return [...(this.#blocks.get(rival) ?? [])].filter((tie) => tie !== except && this.refused.has(tie));
  }

  #add(tie: Tie): boolean {
    const rivals = this.#orders[0].add(tie) ?? this.#orders[1].add(tie);
    if (!rivals) {
      this.refused.delete(tie);
      this.#weight += tie.weight;
      return true;
    }
    for (const order of this.#orders) order.remove(tie);
    for (const rival of this.refused.get(tie) ?? []) this.#blocks.get(rival)?.delete(tie);
    for (const rival of rivals) entry(this.#blocks, rival, () => new Set()).add(tie);
    this.refused.set(tie, rivals);
    return false;
  }

  #remove(tie: Tie): void {
    for (const order of this.#orders) order.remove(tie);
    this.refused.set(tie, []);
    this.#weight -= tie.weight;
  }
}

const weightOf = (ties: readonly Tie[]) => ties.reduce((sum, tie) => sum + tie.weight, 0);

/** Ties that can all hold at once, with no two rooms forced into one cell. */
export function chooseTies(floors: readonly number[], ties: readonly Tie[]): readonly Tie[] {
  if (AXES.every((axis) => orderLines(floors.length, ties, axis))) return unstack(floors, ties);
  const choice = new Choice(floors.length, ties);
  const current = () =>
    unstack(
      floors,
      ties.filter((tie) => !choice.refused.has(tie)),
    );
  let best = current();
  for (let round = 0; round < ROUNDS && !choice.exhausted; round++) {
    for (const tie of [...choice.refused.keys()]) {
      if (choice.refused.has(tie) && tie.weight >= 1 && !choice.exhausted) choice.trade(tie, round);
    }
    if (choice.weight <= weightOf(best)) continue;
    const kept = current();
    if (weightOf(kept) > weightOf(best)) best = kept;
  }
  return best;
}

/** Where two rooms of a floor are tied to both one row and one column, lets go of the cheaper of these. */
function unstack(floors: readonly number[], ties: readonly Tie[]): readonly Tie[] {
  const count = floors.length;
  const [column, row] = AXES.map((axis) => lines(count, ties, axis));
  const first = new Map<string, number>();
  const dropped = new Set<Tie>();
  let byRoom: Tie[][] | undefined;
  for (let room = 0; room < count; room++) {
    const key = `${column[room]} ${row[room]} ${floors[room]}`;
    const rival = first.get(key);
    if (rival === undefined) {
      first.set(key, room);
      continue;
    }
    byRoom ??= tiesByRoom(count, ties);
    const choices = [room, rival].flatMap((each) =>
      AXES.map((axis) => ({ each, cut: (byRoom as Tie[][])[each].filter((tie) => tie.side[axis] === 0) })),
    );
    const { each, cut } = choices.reduce((a, b) => (weightOf(b.cut) < weightOf(a.cut) ? b : a));
    for (const tie of cut) dropped.add(tie);
    if (each === rival) first.set(key, room);
  }
  return dropped.size ? ties.filter((tie) => !dropped.has(tie)) : ties;
}
