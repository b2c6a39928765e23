import type { DoorState } from '../../core/fog.js';
import type { Point } from '../../core/point.js';
import { noArtKnown } from '../art.js';
import type { GridKnowledge } from '../knowledge.js';
import type { Ground, Terrain } from '../terrain.js';
import type { TileKind } from '../tiles.js';
import { type Bounds, boundsAround, intersection, overlap } from '../topology/bounds.js';
import { CellList } from '../topology/cell-list.js';
import { pointOf } from '../topology/cells.js';
import { Strips } from '../topology/strips.js';
import { DoorMemory } from './doors.js';

/** Copies tiles and doors from the truth into one player's knowledge, as they look to that player. */
export class GroundMemory {
  readonly doors: DoorMemory;
  /** What each disguise hid when the player last saw it. A discovery from afar shows that, and no later change. */
  readonly secrets = new Map<number, Ground>();
  /** The cells that need no look when they come into sight, because they had one and have not changed since. */
  readonly fresh: Strips;
  readonly #knowledge: GridKnowledge;
  readonly #terrain: Terrain;
  /** For each true tile that always looks the same, its index in the knowledge. Otherwise 0. */
  #plain: Uint16Array;
  /** The terrain's count of definitions when `#plain` was made. */
  #definitions: number;
  /** Whether a plain tile is all there is to remember of a cell. */
  #isSimple = false;
  #isPuttingOff = false;
  readonly #putOff = new CellList();

  constructor(knowledge: GridKnowledge, terrain: Terrain) {
    this.doors = new DoorMemory(knowledge, terrain);
    this.#knowledge = knowledge;
    this.#terrain = terrain;
    this.fresh = new Strips(knowledge.width, knowledge.height);
    knowledge.art = noArtKnown(terrain.artLayout, knowledge.tiles.length);
    this.#plain = new Uint16Array(terrain.kinds.length);
    this.#definitions = terrain.definitions;
  }

  /** Takes note of what may have changed about the world's kinds, its data, and the paths of the view. */
  prepare(): void {
    if (this.#definitions !== this.#terrain.definitions) this.#forgetPlainTiles();
    const { obstacles, art } = this.#knowledge;
    this.#isSimple = obstacles.length === 0 && this.#terrain.data.size === 0 && !art;
  }

  /** Looks at cells that have come into sight. Their fog changed, so they need not be listed as changed here. */
  lookAtWord(x: number, y: number, bits: number): void {
    const { tiles, width, bounds } = this.#knowledge;
    const first = (Math.imul(y, width) + x) | 0;
    bounds.include(x + 31 - Math.clz32(bits & (0 - bits)), y, x + 31 - Math.clz32(bits));
    if (this.#isPuttingOff === true) {
      this.#putOff.pushBits(first, bits);
      return;
    }
    const truth = this.#terrain.cells;
    const plain = this.#plain;
    do {
      this.#lookAtNew((first + 31 - Math.clz32(bits & (0 - bits))) | 0, truth, plain, tiles);
      bits &= bits - 1;
    } while (bits !== 0);
  }

  /** Has `lookAtWord` only list its cells from now on, until `catchUp`. */
  putOffLooking(): void {
    this.#isPuttingOff = true;
  }

  /** Nearly every cell here misses the cache. In a loop this short, the processor waits for many of them at once. */
  catchUp(): void {
    const { cells, length } = this.#putOff;
    const { tiles } = this.#knowledge;
    const truth = this.#terrain.cells;
    const plain = this.#plain;
    for (let index = 0; index < length; index++) this.#lookAtNew(cells[index], truth, plain, tiles);
    this.#putOff.clear();
    this.#isPuttingOff = false;
  }

  #lookAtNew(cell: number, truth: Uint16Array, plain: Uint16Array, tiles: Uint16Array): void {
    const tile = plain[truth[cell]];
    // Exploring is mostly this: a plain tile, with no door to forget, no data or art, and no path to keep up to date.
    if (tile !== 0 && tiles[cell] === 0 && this.#isSimple === true) tiles[cell] = tile;
    else this.look(cell);
  }

  /** Writes a cell as it looks now, and returns whether its tile or its data changed. */
  look(cell: number, hearsay = false): boolean {
    const { data } = this.#terrain;
    const hasOtherData = this.#knowledge.setData(cell, data.size > 0 ? data.get(cell) : undefined);
    return this.#lookAtTile(cell, hearsay) || hasOtherData;
  }

  #lookAtTile(cell: number, hearsay: boolean): boolean {
    const tile = this.#terrain.cells[cell];
    if (this.#plain[tile] !== 0) return this.#setTile(cell, this.#plain[tile]);
    const ground = this.#terrain.groundAt(cell);
    if (!ground.kind.door && !ground.kind.disguise) this.#plain[tile] = this.#knowledge.learn(ground.kind);
    return this.write(cell, ground, hearsay);
  }

  /** Looks again at cells that may have changed: now if they are in sight, and otherwise when they next are. */
  review(cells: Iterable<number>): void {
    const knowledge = this.#knowledge;
    for (const cell of cells) {
      if (!knowledge.sees(cell)) this.#expire(cell);
      else if (this.look(cell)) knowledge.changed.push(cell);
    }
  }

  /** Writes a cell as this ground looks to the player, and returns whether its tile changed. */
  write(cell: number, ground: Ground, hearsay: boolean): boolean {
    const knowledge = this.#knowledge;
    const { kind, door } = ground;
    const looks = kind.disguise && !knowledge.isDiscovered(cell) ? this.#terrain.kindNamed(kind.disguise) : kind;
    if (door && looks.door) this.doors.see(cell, door.id, looks === kind ? door.state : looks.door, hearsay);
    const changed = this.#setTile(cell, knowledge.learn(looks));
    if (looks !== kind) this.secrets.set(cell, ground);
    return changed;
  }

  reveal(centre: Point, radius: number): void {
    const { topology, width, tiles, changed } = this.#knowledge;
    topology.eachInRange(centre, radius, (x, y) => {
      const cell = y * width + x;
      if (!tiles[cell] && this.look(cell, true)) changed.push(cell);
    });
  }

  discover(cell: number): void {
    const knowledge = this.#knowledge;
    if (knowledge.discovered.has(cell)) return;
    knowledge.discovered.add(cell);
    knowledge.changed.push(cell);
    const looks = knowledge.kindAt(cell);
    if (knowledge.sees(cell)) this.look(cell);
    else if (looks) {
      const secret = this.#secretBehind(cell, looks);
      // A door that looked like a wall takes the state that is known from its other cells.
      if (secret) this.write(cell, secret, !looks.door);
      this.secrets.delete(cell);
      this.#expire(cell);
    }
  }

  /** Fills never-seen cells from another player's memory, without that player's discoveries. */
  fillFrom(giver: GroundMemory): void {
    const { tiles, changed } = this.#knowledge;
    giver.#knowledge.eachKnown((cell) => {
      if (tiles[cell]) return;
      changed.push(cell);
      this.write(cell, giver.recall(cell), true);
      this.#knowledge.setData(cell, giver.#knowledge.data.get(cell));
    });
  }

  /** What was really in a known cell when it was last seen. */
  recall(cell: number): Ground {
    const knowledge = this.#knowledge;
    const id = this.doors.worldIdAt(cell);
    const door = id === undefined ? undefined : { id, state: knowledge.doorStateAt(cell) as DoorState };
    return this.secrets.get(cell) ?? { kind: knowledge.kindAt(cell) as TileKind, door };
  }

  forgetDiscoveries(): void {
    const knowledge = this.#knowledge;
    const discovered = [...knowledge.discovered];
    knowledge.discovered.clear();
    for (const cell of discovered) knowledge.changed.push(cell);
    this.review(discovered);
  }

  /** Makes the cells of a rectangle never seen, except for those in sight. */
  forget(area: Bounds): void {
    const knowledge = this.#knowledge;
    const { bounds } = knowledge;
    const known = intersection(area, bounds);
    for (const deadEnd of knowledge.deadEnds.list()) {
      if (overlap(boundsAround(pointOf(deadEnd[0], knowledge.width), 0), area)) knowledge.deadEnds.set(deadEnd, false);
    }
    knowledge.eachKnown((cell) => {
      if (knowledge.sees(cell)) return;
      this.#expire(cell);
      this.#setTile(cell, 0);
      knowledge.setData(cell, undefined);
      knowledge.changed.push(cell);
    }, known);
    this.doors.settle();
    knowledge.fitBounds();
  }

  dropUnusedKinds(): void {
    this.#knowledge.dropUnusedKinds();
    this.#forgetPlainTiles();
  }

  /** Has a cell that is out of sight looked at when it next comes into sight. */
  #expire(cell: number): void {
    const { width } = this.#knowledge;
    this.fresh.set(cell % width, (cell / width) | 0, false);
  }

  #forgetPlainTiles(): void {
    this.#plain = new Uint16Array(this.#terrain.kinds.length);
    this.#definitions = this.#terrain.definitions;
  }

  /**
   * A game may put gold under a hill just as it is prospected, so a kind that still looks as remembered counts as it is now.
   * Any other change would have shown, had the cell been in sight, and so stays unknown.
   */
  #secretBehind(cell: number, looks: TileKind): Ground | undefined {
    const seen = this.secrets.get(cell);
    const now = this.#terrain.groundAt(cell);
    if (now.kind.name === looks.name && !looks.door) return undefined;
    if (now.kind.disguise !== looks.name || now.kind.name === seen?.kind.name) return seen;
    return { kind: now.kind, door: now.door && { id: now.door.id, state: now.kind.door as DoorState } };
  }

  #setTile(cell: number, tile: number): boolean {
    const knowledge = this.#knowledge;
    if (this.secrets.size > 0) this.secrets.delete(cell);
    if (knowledge.kindAt(cell)?.door && !knowledge.kinds[tile]?.door) this.doors.lose(cell);
    if (knowledge.art) knowledge.art.stacks[cell] = this.#terrain.stackAt(cell, knowledge.kinds[tile]);
    return knowledge.setTile(cell, tile);
  }
}
