// A board keeps the level that it began with (the *base*), and how its walls, doors and lights now differ from it. So a
// step of undo, and a file without the level, hold only what was edited.
import { checkList, checkName, checkObject, duplicateId, unknownId } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { FoglineError, quote } from '../core/errors.js';
import { checkLimit, MAX_WALLS } from '../core/limits.js';
import type { VectorDoor } from '../vector/doors.js';
import type { WallEdits } from '../vector/edits.js';
import type { Segment } from '../vector/geometry/plane.js';
import {
  type CheckedWall,
  checkDoor,
  checkLight,
  checkOnMap,
  checkPosition,
  checkWall,
  MAX_LIGHTS,
  type VectorLevel,
  type VectorLight,
} from '../vector/level.js';

/** How a list differs from the base's. What was replaced is both removed and added. */
export interface Difference<Item, Removed = Item> {
  readonly removed: readonly Removed[];
  readonly added: readonly Item[];
}

export interface LevelEdits {
  readonly walls: Difference<CheckedWall>;
  readonly doors: Difference<Required<VectorDoor>>;
  readonly lights: Difference<VectorLight>;
}

/** As a file holds them: doors and lights are removed by id. */
export interface StoredEdits {
  readonly walls: Difference<CheckedWall>;
  readonly doors: Difference<VectorDoor, string>;
  readonly lights: Difference<VectorLight, string>;
}

const SAME = { removed: [], added: [] };
export const NO_EDITS: LevelEdits = { walls: SAME, doors: SAME, lights: SAME };
const LISTS = ['walls', 'doors', 'lights'] as const;

/** Checked items have their keys in one order, so equal ones have equal text. */
const textOf = (item: object) => JSON.stringify(item);
const endsOf = ({ a, b }: Segment) => String([`${a.x} ${a.y}`, `${b.x} ${b.y}`].sort());

/** Whatever the order in which things were added. */
export function sameEdits(p: LevelEdits, q: LevelEdits): boolean {
  const same = (left: readonly object[], right: readonly object[]) =>
    left.length === right.length && String(left.map(textOf).sort()) === String(right.map(textOf).sort());
  return LISTS.every(
    (list) => p[list] === q[list] || (same(p[list].added, q[list].added) && same(p[list].removed, q[list].removed)),
  );
}

/** Adding what was removed from the base only takes back its removal. */
function changed<Item extends object>(old: Difference<Item>, gone: readonly Item[], come: readonly Item[]) {
  const added = new Set(old.added);
  const removed = new Set([...old.removed, ...gone.filter((item) => !added.delete(item))]);
  const byText = new Map(come.length > 0 ? Array.from(removed, (item) => [textOf(item), item]) : []);
  for (const item of come) if (!removed.delete(byText.get(textOf(item)) as Item)) added.add(item);
  return { removed: [...removed], added: [...added] };
}

/** What goes and what comes on the way from one difference to another. */
export function stepBetween<Item>(from: Difference<Item>, to: Difference<Item>): { gone: Item[]; come: Item[] } {
  if (from === to) return { gone: [], come: [] };
  return {
    gone: [...without(to.removed, from.removed), ...without(from.added, to.added)],
    come: [...without(from.removed, to.removed), ...without(to.added, from.added)],
  };
}

function without<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
  const unwanted = new Set(others);
  return items.filter((item) => !unwanted.has(item));
}

/** Checks edits to one base, and gives the level that they lead to. */
export class LevelEditor {
  readonly base: VectorLevel;
  #last: { readonly edits: LevelEdits; readonly level: VectorLevel };

  constructor(base: VectorLevel) {
    this.base = base;
    this.#last = { edits: NO_EDITS, level: base };
  }

  /** The lists that did not change since the last call keep their identity. */
  level(edits: LevelEdits): VectorLevel {
    const [base, last] = [this.base, this.#last];
    if (edits === NO_EDITS) return base;
    if (edits === last.edits) return last.level;
    const [walls, doors, lights] = LISTS.map((list) => {
      if (edits[list] === last.edits[list]) return last.level[list];
      return Object.freeze([...without<object>(base[list] ?? [], edits[list].removed), ...edits[list].added]);
    });
    const level = snapshot({ ...base, walls, doors, lights: lights?.length ? lights : undefined }) as VectorLevel;
    this.#last = { edits, level };
    return level;
  }

  editWalls(edits: LevelEdits, wanted: WallEdits): LevelEdits {
    const { add = [], remove = [] } = checkObject(wanted, 'The edits', ['add', 'remove']);
    checkLimit(checkList(add, 'The walls to add').length, MAX_WALLS, 'walls');
    const come = Array.from(add, (wall, index) => checkWall(wall, `add[${index}]`));
    const ends = Array.from(checkList(remove, 'The walls to remove'), (each, index) => ({
      a: checkPosition(each?.a, `remove[${index}].a`),
      b: checkPosition(each?.b, `remove[${index}].b`),
    }));
    const unwanted = new Set(ends.map(endsOf));
    const gone = this.#wallsNear(edits, ends).filter((wall) => unwanted.has(endsOf(wall)));
    const found = new Set(gone.map(endsOf));
    const lacking = ends.find((each) => !found.has(endsOf(each)));
    if (!lacking) return this.replaceWalls(edits, gone, come);
    const where = `from ${quote(lacking.a)} to ${quote(lacking.b)}`;
    throw new FoglineError('unknown-id', `There is no wall ${where}. Give its ends as board.level.walls has them.`);
  }

  /** A wall that is there already is not added again. */
  replaceWalls(edits: LevelEdits, gone: readonly CheckedWall[], come: readonly CheckedWall[]): LevelEdits {
    const there = new Set(without(this.#wallsNear(edits, come), gone).map(textOf));
    const fresh = come.filter((wall) => !there.has(textOf(wall)) && there.add(textOf(wall)));
    checkLimit(this.level(edits).walls.length - gone.length + fresh.length, MAX_WALLS, 'walls');
    return { ...edits, walls: changed(edits.walls, gone, fresh) };
  }

  door(edits: LevelEdits, id: string): Required<VectorDoor> {
    return this.level(edits).doors.find((door) => door.id === id) ?? unknownId('door', id);
  }

  /** Takes out the door with the id `oldId`, puts in another, or both. */
  replaceDoor(edits: LevelEdits, oldId: string | undefined, door?: Required<VectorDoor>): LevelEdits {
    const { doors } = this.level(edits);
    const gone = oldId === undefined ? [] : [this.door(edits, oldId)];
    if (door && oldId === undefined) {
      if (doors.some(({ id }) => id === door.id)) duplicateId('door', door.id);
      checkLimit(doors.length + 1, MAX_WALLS, 'doors');
    }
    return { ...edits, doors: changed(edits.doors, gone, door ? [door] : []) };
  }

  setLight(edits: LevelEdits, light: VectorLight): LevelEdits {
    const checked = this.#checkLight(light);
    const { lights = [] } = this.level(edits);
    const gone = lights.filter(({ id }) => id === checked.id);
    checkLimit(lights.length - gone.length + 1, MAX_LIGHTS, 'lights');
    return { ...edits, lights: changed(edits.lights, gone, [checked]) };
  }

  removeLight(edits: LevelEdits, id: string): LevelEdits {
    const light = this.level(edits).lights?.find((each) => each.id === id) ?? unknownId('light', id);
    return { ...edits, lights: changed(edits.lights, [light], []) };
  }

  /** The base may be another than the one that they were made on. What is gone or there already is then passed over. */
  read(stored: StoredEdits): LevelEdits {
    checkObject(stored, 'The edits', LISTS);
    for (const list of LISTS) {
      for (const part of ['removed', 'added'] as const) {
        const items = checkObject(stored[list], `The ${list}`, ['removed', 'added'])[part];
        checkLimit(checkList<unknown>(items, `The ${part} ${list}`).length, MAX_WALLS, list);
      }
    }
    const { walls, doors, lights } = stored;
    const { base } = this;
    const removed = new Set(walls.removed.map(checkWall).map(textOf));
    const gone = removed.size > 0 ? base.walls.filter((wall) => removed.has(textOf(wall))) : [];
    const edits = {
      walls: this.replaceWalls(NO_EDITS, gone, walls.added.map(checkWall)).walls,
      doors: readById(base.doors, doors.removed, doors.added.map(checkDoor), 'door', MAX_WALLS),
      lights: readById(
        base.lights ?? [],
        lights.removed,
        lights.added.map((each) => this.#checkLight(each)),
        'light',
        MAX_LIGHTS,
      ),
    };
    return sameEdits(edits, NO_EDITS) ? NO_EDITS : edits;
  }

  #checkLight(light: VectorLight): VectorLight {
    const checked = checkLight(light, 'A light');
    checkOnMap(this.base, checked, 'A light');
    return checked;
  }

  /** A quick way to the few walls that may have the same ends as one of these. */
  #wallsNear(edits: LevelEdits, segments: readonly Segment[]): CheckedWall[] {
    const sums = new Set(segments.map(({ a, b }) => a.x + b.x));
    return this.level(edits).walls.filter(({ a, b }) => sums.has(a.x + b.x));
  }
}

function readById<Item extends { id: string }>(
  base: readonly Item[],
  removed: readonly string[],
  added: readonly Item[],
  what: string,
  most: number,
): Difference<Item> {
  const ids = new Set<string>();
  for (const { id } of added) ids.has(id) ? duplicateId(what, id) : ids.add(id);
  for (const id of removed) ids.add(checkName(id, `The id of a removed ${what}`));
  const gone = base.filter(({ id }) => ids.has(id));
  checkLimit(base.length - gone.length + added.length, most, `${what}s`);
  return changed<Item>(SAME, gone, added);
}

export function storedEdits({ walls, doors, lights }: LevelEdits): StoredEdits {
  const byId = <Item extends { id: string }>({ removed, added }: Difference<Item>) => ({
    removed: removed.map(({ id }) => id).sort(),
    added,
  });
  const removed = walls.removed
    .map(textOf)
    .sort()
    .map((text) => JSON.parse(text));
  return { walls: { removed, added: walls.added }, doors: byId(doors), lights: byId(lights) };
}
