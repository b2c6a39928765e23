import type { Entity } from '../core/entity.js';
import type { DoorState } from '../core/fog.js';
import type { Point } from '../core/point.js';
import type { Bodies, Body } from './bodies.js';
import { CellList } from './cell-list.js';
import type { GridKnowledge } from './knowledge.js';
import { inRange } from './sight.js';
import type { Terrain } from './terrain.js';
import type { TileKind } from './tiles.js';
import { GridView } from './view.js';

// The low bits of a count are the viewers. The high bit says that the memory of the cell is up to date.
const FULL = 127;
const FRESH = 128;

/** Copies what one player observes from the truth into that player's knowledge. Nothing else touches both. */
export class Observer {
  readonly knowledge: GridKnowledge;
  readonly view: GridView;
  /** The ghosts by cell. An id may linger after its ghost has gone. */
  readonly ghosts = new Map<number, string[]>();
  /** The cells that viewers have left, once for each viewer. */
  readonly leaving = new CellList();
  readonly #terrain: Terrain;
  readonly #bodies: Bodies;
  /** For each true tile that always looks the same, its index in the knowledge. Otherwise 0. */
  readonly #plain: Uint16Array;
  /** Counting viewers, not flagging cells, lets one unit leave without recomputing the others. */
  readonly #counts: Uint8Array;
  /** The viewers of a cell beyond those that its byte can count. */
  readonly #crowds = new Map<number, number>();
  readonly #inSight = ({ x, y }: Point) => this.knowledge.sees(y * this.knowledge.width + x);

  constructor(knowledge: GridKnowledge, terrain: Terrain, bodies: Bodies) {
    this.knowledge = knowledge;
    this.view = new GridView(knowledge);
    this.#terrain = terrain;
    this.#bodies = bodies;
    this.#counts = new Uint8Array(terrain.cells.length);
    this.#plain = new Uint16Array(terrain.kinds.length);
  }

  /** Counts a viewer in at the cells of a list. */
  enter({ cells, length }: CellList): void {
    const { sight, changed } = this.knowledge;
    const counts = this.#counts;
    const lit = changed.reserve(length);
    let count = changed.length;
    for (let index = 0; index < length; index++) {
      const cell = cells[index];
      const before = counts[cell];
      if ((before & FULL) === FULL) this.#crowds.set(cell, (this.#crowds.get(cell) ?? 0) + 1);
      else counts[cell] = (before + 1) | FRESH;
      if (before & FULL) continue;
      lit[count++] = cell;
      sight[cell >> 5] |= 1 << cell;
      if (before !== FRESH) this.look(cell);
    }
    changed.length = count;
  }

  /** Counts viewers out at the cells in `leaving`. */
  leave(): void {
    const { cells, length } = this.leaving;
    const { sight, changed } = this.knowledge;
    const counts = this.#counts;
    const dark = changed.reserve(length);
    let count = changed.length;
    for (let index = 0; index < length; index++) {
      const cell = cells[index];
      const viewers = counts[cell] & FULL;
      const crowd = viewers === FULL && this.#crowds.get(cell);
      if (crowd) this.#crowds.set(cell, crowd - 1);
      else counts[cell] = (viewers - 1) | FRESH;
      if (viewers !== 1) continue;
      dark[count++] = cell;
      sight[cell >> 5] &= ~(1 << cell);
    }
    changed.length = count;
    this.leaving.clear();
  }

  /** Writes a cell as it looks now, and returns whether its tile changed. */
  look(cell: number, hearsay = false): boolean {
    const tile = this.#terrain.cells[cell];
    if (this.#plain[tile] !== 0) return this.knowledge.setTile(cell, this.#plain[tile]);
    const kind = this.#terrain.kinds[tile];
    const door = this.#terrain.doorAt.get(cell);
    if (!kind.door && !kind.disguise) this.#plain[tile] = this.knowledge.learn(kind);
    return this.#write(cell, kind, door?.id, door?.state, hearsay);
  }

  /** Looks again at cells that may have changed: now if they are in sight, and otherwise when they next are. */
  review(cells: Iterable<number>): void {
    for (const cell of cells) {
      if (!this.knowledge.sees(cell)) this.#counts[cell] = 0;
      else if (this.look(cell)) this.knowledge.changed.push(cell);
    }
  }

  /** Brings the entities up to date: those that changed, and those in cells whose fog did. */
  watch(bodies: readonly Body[]): void {
    const { cells, length } = this.knowledge.changed;
    const { byId } = this.#bodies;
    // A removed id may have been added again, as another body.
    let unchecked = byId.size;
    for (const body of bodies) {
      if (body.entity) unchecked--;
      this.#spot(body.id, body.entity ?? byId.get(body.id)?.entity);
    }
    if (unchecked > 0 && byId.size * 4 <= length) {
      // With few bodies it is cheaper to check them all than to search the cells.
      for (const body of byId.values()) if (!body.queued) this.#spot(body.id, body.entity);
    } else if (unchecked > 0) {
      for (let index = 0; index < length; index++) {
        for (let body = this.#bodies.near(cells[index]); body; body = body.next) {
          if (body.cell === cells[index] && !body.queued) this.#spot(body.id, body.entity);
        }
      }
    }
    for (let index = this.ghosts.size > 0 ? 0 : length; index < length; index++) {
      const ids = this.knowledge.sees(cells[index]) && this.ghosts.get(cells[index]);
      if (!ids) continue;
      this.ghosts.delete(cells[index]);
      for (const id of ids) this.#spot(id, byId.get(id)?.entity);
    }
  }

  reveal(centre: Point, radius: number): void {
    const { knowledge } = this;
    const { width, height, tiles } = knowledge;
    const reach = Math.ceil(radius);
    for (let y = Math.max(centre.y - reach, 0); y <= centre.y + reach && y < height; y++) {
      for (let x = Math.max(centre.x - reach, 0); x <= centre.x + reach && x < width; x++) {
        const cell = y * width + x;
        if (!tiles[cell] && inRange(x - centre.x, y - centre.y, radius) && this.look(cell, true))
          knowledge.changed.push(cell);
      }
    }
  }

  discover(cell: number): void {
    const { knowledge } = this;
    if (knowledge.discovered.has(cell)) return;
    knowledge.discovered.add(cell);
    knowledge.changed.push(cell);
    if (knowledge.tiles[cell]) this.look(cell);
  }

  /** Fills never-seen cells from another player's memory, without that player's discoveries. */
  copyMemory(giver: GridKnowledge): void {
    const { knowledge } = this;
    giver.eachKnown((cell) => {
      if (knowledge.tiles[cell]) return;
      knowledge.changed.push(cell);
      const id = giver.doorAt.get(cell);
      // The giver may hold a disguise where this player has the right to the truth.
      if (knowledge.discovered.has(cell)) this.look(cell, true);
      else this.#write(cell, giver.kinds[giver.tiles[cell]] as TileKind, id, giver.doors.get(id ?? '')?.state, true);
    });
  }

  /** Forgets all that is not in sight, and all discoveries. */
  forget(): void {
    const { knowledge } = this;
    const discovered = [...knowledge.discovered];
    knowledge.discovered.clear();
    for (const cell of discovered) knowledge.changed.push(cell);
    this.review(discovered);
    knowledge.eachKnown((cell) => {
      if (knowledge.sees(cell)) return;
      this.#counts[cell] = 0;
      knowledge.setTile(cell, 0);
      knowledge.changed.push(cell);
    });
    knowledge.fitBounds();
    knowledge.entities.forgetGhosts();
    this.ghosts.clear();
  }

  haunt(id: string, { x, y }: Point): void {
    const cell = y * this.knowledge.width + x;
    this.ghosts.set(cell, [...(this.ghosts.get(cell) ?? []), id]);
  }

  /** `hearsay`, from a scroll or an ally, never changes the state of a door that the player already knows. */
  #write(cell: number, kind: TileKind, id: string | undefined, state: DoorState | undefined, hearsay: boolean) {
    const { knowledge } = this;
    const { kinds, tileOf } = this.#terrain;
    const looks = kind.disguise && !knowledge.isDiscovered(cell) ? kinds[tileOf.get(kind.disguise) as number] : kind;
    if (id && looks.door) {
      const known = hearsay ? knowledge.doors.get(id)?.state : undefined;
      knowledge.setDoor(cell, id, known ?? (looks === kind ? state : looks.door));
    }
    return knowledge.setTile(cell, knowledge.learn(looks));
  }

  #spot(id: string, entity: Entity | undefined): void {
    const { entities } = this.knowledge;
    if (entity && this.#inSight(entity)) entities.see(entity);
    else {
      const before = entities.known.get(id);
      entities.lose(id, this.#inSight);
      if (before?.fog === 'visible' && entities.known.has(id)) this.haunt(id, before);
    }
  }
}
