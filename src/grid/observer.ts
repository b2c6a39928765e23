import type { Entity } from '../core/entity.js';
import type { DoorState } from '../core/fog.js';
import type { Point } from '../core/point.js';
import { lowestBit } from './bits.js';
import type { Bodies, Body } from './bodies.js';
import type { Field } from './field.js';
import type { GridKnowledge } from './knowledge.js';
import { inRange } from './sight.js';
import type { Terrain } from './terrain.js';
import type { TileKind } from './tiles.js';
import { GridView } from './view.js';

const FULL = 255;

/** Copies what one player observes from the truth into that player's knowledge. Nothing else touches both. */
export class Observer {
  readonly knowledge: GridKnowledge;
  readonly view: GridView;
  /** The ghosts by cell. An id may linger after its ghost has gone. */
  readonly ghosts = new Map<number, string[]>();
  readonly #terrain: Terrain;
  readonly #bodies: Bodies;
  /** For each true tile that always looks the same, its index in the knowledge. Otherwise 0. */
  readonly #plain: Uint16Array;
  /** The viewers of a cell beyond those that its byte can count. */
  readonly #crowds = new Map<number, number>();
  readonly #inSight = ({ x, y }: Point) => this.knowledge.viewers[y * this.knowledge.width + x] > 0;

  constructor(knowledge: GridKnowledge, terrain: Terrain, bodies: Bodies) {
    this.knowledge = knowledge;
    this.view = new GridView(knowledge);
    this.#terrain = terrain;
    this.#bodies = bodies;
    this.#plain = new Uint16Array(terrain.kinds.length);
  }

  /** Counts a viewer in or out, at the cells of `field` that are not in `except`. */
  count(field: Field, except: Field, entering: boolean): void {
    const { knowledge } = this;
    const { viewers, tiles, width } = knowledge;
    const { words, firstWord, stride, bottom } = field;
    const truth = this.#terrain.cells;
    const plain = this.#plain;
    for (let line = field.top, index = 0; line <= bottom; line++) {
      for (let word = firstWord; word < firstWord + stride; word++) {
        const base = (line - 1) * width + (word << 5) - 1;
        for (let bits = words[index++] & ~except.word(line, word); bits !== 0; bits &= bits - 1) {
          const cell = base + lowestBit(bits);
          const before = viewers[cell];
          if (before === FULL && this.#countCrowd(cell, entering)) continue;
          const after = entering ? before + 1 : before - 1;
          viewers[cell] = after;
          if (before + after !== 1) continue;
          knowledge.touch(cell);
          if (entering && (tiles[cell] === 0 || tiles[cell] !== plain[truth[cell]])) this.look(cell);
        }
      }
    }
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

  /** Looks again at cells that may have changed, if they are in sight. */
  review(cells: Iterable<number>): void {
    for (const cell of cells) if (this.knowledge.viewers[cell] && this.look(cell)) this.knowledge.touch(cell);
  }

  /** Brings the entities up to date: those that changed, and those in cells whose fog did. */
  watch(bodies: readonly Body[]): void {
    const { changedCells, changedCount } = this.knowledge;
    const { byId } = this.#bodies;
    // A removed id may have been added again, as another body.
    for (const body of bodies) this.#spot(body.id, body.entity ?? byId.get(body.id)?.entity);
    for (let index = 0; index < changedCount; index++) {
      const cell = changedCells[index];
      for (let body = this.#bodies.near(cell); body; body = body.next) {
        if (body.cell === cell) this.#spot(body.id, body.entity);
      }
    }
    for (let index = 0; index < changedCount && this.ghosts.size > 0; index++) {
      const cell = changedCells[index];
      const ids = this.knowledge.viewers[cell] && this.ghosts.get(cell);
      if (!ids) continue;
      this.ghosts.delete(cell);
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
        if (!tiles[cell] && inRange(x - centre.x, y - centre.y, radius) && this.look(cell, true)) knowledge.touch(cell);
      }
    }
  }

  discover(cell: number): void {
    const { knowledge } = this;
    if (knowledge.discovered.has(cell)) return;
    knowledge.discovered.add(cell);
    knowledge.touch(cell);
    if (knowledge.tiles[cell]) this.look(cell);
  }

  /** Fills never-seen cells from another player's memory, without that player's discoveries. */
  copyMemory(giver: GridKnowledge): void {
    const { knowledge } = this;
    giver.eachKnown((cell) => {
      if (knowledge.tiles[cell]) return;
      knowledge.touch(cell);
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
    for (const cell of discovered) knowledge.touch(cell);
    this.review(discovered);
    knowledge.eachKnown((cell) => {
      if (!knowledge.viewers[cell] && knowledge.setTile(cell, 0)) knowledge.touch(cell);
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

  #countCrowd(cell: number, entering: boolean): boolean {
    const extra = (this.#crowds.get(cell) ?? 0) + (entering ? 1 : -1);
    if (extra > 0) this.#crowds.set(cell, extra);
    else this.#crowds.delete(cell);
    return extra >= 0;
  }
}
