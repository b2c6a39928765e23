import type { DoorState } from '../core/fog.js';
import type { Point } from '../core/point.js';
import { lowestBit, Strips } from './bits.js';
import type { Bodies, Body } from './bodies.js';
import { CellList } from './cell-list.js';
import { Crowds } from './crowds.js';
import type { Field } from './field.js';
import type { GridKnowledge } from './knowledge.js';
import { inRange } from './sight.js';
import type { Terrain } from './terrain.js';
import type { TileKind } from './tiles.js';
import { GridView } from './view.js';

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
  readonly #crowds: Crowds;
  /** The cells that need no look when they come into sight: their memory is up to date, and they hold no ghost. */
  readonly #fresh: Strips;
  /** For listeners: the cells whose fog differs from before the change, and the words that hold them. */
  readonly #flipped: Int32Array;
  readonly #flippedWords = new CellList();
  /** The cells that have come into sight and need a look. */
  readonly #stale = new CellList();
  /** The cells whose fog changed and that may hold a body or a ghost. */
  readonly #suspects = new CellList();
  /** This observer's bit in each body's `seenBy`, or 0 if there was none left. */
  readonly #mark: number;
  readonly #inSight = ({ x, y }: Point) => this.knowledge.sight.has(x, y);

  constructor(knowledge: GridKnowledge, terrain: Terrain, bodies: Bodies, mark: number) {
    const words = knowledge.sight.words.length;
    this.knowledge = knowledge;
    this.view = new GridView(knowledge);
    this.#terrain = terrain;
    this.#bodies = bodies;
    this.#mark = mark;
    this.#plain = new Uint16Array(terrain.kinds.length);
    this.#crowds = new Crowds(words);
    this.#fresh = new Strips(knowledge.width, knowledge.height);
    this.#flipped = new Int32Array(words);
  }

  /** A viewer that saw `old` now sees `field`. It visits the box around both, 32 cells at a time. */
  exchange(old: Field, field: Field): void {
    const { width, height, listeners } = this.knowledge;
    const sight = this.knowledge.sight.words;
    const { shared } = this.#crowds;
    const fresh = this.#fresh.words;
    const occupied = this.#bodies.occupied.words;
    const { words: oldWords, top: oldTop } = old;
    const { words, top } = field;
    // An empty field has no place.
    const one = old.bottom < 0 ? field : old;
    const other = field.bottom < 0 ? old : field;
    const firstLine = Math.min(one.top, other.top);
    const lastStrip = Math.max(one.right, other.right) >> 5;
    for (let strip = Math.min(one.left, other.left) >> 5; strip <= lastStrip; strip++) {
      const oldStart = old.start(strip);
      const oldEnd = old.end(strip);
      const start = field.start(strip);
      const end = field.end(strip);
      const lastLine = Math.max(oldEnd, end);
      const base = Math.imul(strip, height) - 1;
      for (let line = firstLine; line <= lastLine; line++) {
        const was = line >= oldTop && line <= oldEnd ? oldWords[(oldStart + line) | 0] : 0;
        const now = line >= top && line <= end ? words[(start + line) | 0] : 0;
        let flips = was ^ now;
        if (flips === 0) continue;
        const word = (base + line) | 0;
        const lit = sight[word];
        const seenByOthers = flips & ((lit & now) | shared[word]);
        flips ^= seenByOthers;
        sight[word] = lit ^ flips;
        const stale = flips & ~fresh[word];
        const suspects = flips & occupied[word];
        if ((seenByOthers | stale | suspects) !== 0) {
          if (seenByOthers !== 0) this.#crowds.count(word, seenByOthers & now, seenByOthers & was);
          const x = (strip << 5) - 1;
          const first = Math.imul(line - 1, width) + x;
          if (suspects !== 0) this.#suspects.pushBits(first, suspects);
          if (stale !== 0) {
            fresh[word] |= stale;
            this.#stale.pushBits(first, stale);
            this.knowledge.include(x + lowestBit(stale), line - 1, x + 31 - Math.clz32(stale));
          }
        }
        if (listeners.active) {
          // A cell that passes from one viewer to another flips twice, which is no change.
          this.#flipped[word] ^= flips;
          this.#flippedWords.push(word);
        }
      }
    }
  }

  /** Ends a round of exchanges: looks at the cells that need it, and lists those whose fog changed. */
  settle(): void {
    const { tiles, width, height, obstacles, changed } = this.knowledge;
    const { cells, length } = this.#stale;
    const truth = this.#terrain.cells;
    const plain = this.#plain;
    // Nearly every cell here misses the cache. In a loop this short, the processor waits for many of them at once.
    for (let index = 0; index < length; index++) {
      const cell = cells[index];
      const tile = plain[truth[cell]];
      // Exploring is mostly this: a plain tile, with no door to forget and no path to keep up to date.
      if (tile !== 0 && tiles[cell] === 0 && obstacles.length === 0) tiles[cell] = tile;
      else this.look(cell);
    }
    if (this.ghosts.size > 0)
      for (const cell of cells.subarray(0, length)) if (this.ghosts.has(cell)) this.#suspects.push(cell);
    this.#stale.clear();

    for (let index = 0; index < this.#flippedWords.length; index++) {
      const word = this.#flippedWords.cells[index];
      changed.pushBits((word % height) * width + ((word / height) << 5) - 1, this.#flipped[word]);
      this.#flipped[word] = 0;
    }
    this.#flippedWords.clear();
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
      if (!this.knowledge.sees(cell)) this.#expire(cell);
      else if (this.look(cell)) this.knowledge.changed.push(cell);
    }
  }

  /** Brings the entities up to date: those that changed, and those in cells whose fog did. */
  watch(bodies: readonly Body[]): void {
    for (const body of bodies) this.#spot(body);
    const suspects = this.#suspects;
    for (let index = 0; index < suspects.length; index++) {
      const cell = suspects.cells[index];
      for (let body = this.#bodies.near(cell); body; body = body.next) {
        if (body.cell === cell && !body.queued) this.#spot(body);
      }
      const ids = this.ghosts.get(cell);
      if (!ids || !this.knowledge.sees(cell)) continue;
      this.ghosts.delete(cell);
      for (const id of ids) this.#seek(id);
    }
    suspects.clear();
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
      this.#expire(cell);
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
    this.#expire(cell);
  }

  #expire(cell: number): void {
    const { width } = this.knowledge;
    this.#fresh.set(cell % width, (cell / width) | 0, false);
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

  #spot(body: Body): void {
    const { entity } = body;
    if (entity && this.#inSight(entity)) {
      body.seenBy |= this.#mark;
      this.knowledge.entities.see(entity);
    } else if ((body.seenBy & this.#mark) === this.#mark) {
      body.seenBy ^= this.#mark;
      this.#seek(body.id);
    }
  }

  /** Goes by the id, because one that was removed may have been added again, as another body. */
  #seek(id: string): void {
    const { entities } = this.knowledge;
    const entity = this.#bodies.byId.get(id)?.entity;
    if (entity && this.#inSight(entity)) entities.see(entity);
    else {
      const before = entities.known.get(id);
      entities.lose(id, this.#inSight);
      if (before?.fog === 'visible' && entities.known.has(id)) this.haunt(id, before);
    }
  }
}
