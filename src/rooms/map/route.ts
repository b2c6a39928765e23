import type { Point } from '../../core/point.js';
import { COMPASS, rise } from '../directions.js';
import { cellsBetween, MAX_CORRIDOR } from '../layout/floorplan.js';
import { entry, isWrong, type Place } from '../layout/graph.js';
import { Lattice, STEPS, sideTowards } from './lattice.js';
import type { Corridor } from './links.js';

/** How a link is drawn. */
export interface Routing {
  /** 'stairs' join two floors. 'stubs' stand for a corridor that is too long or too tangled to draw. */
  readonly shape: 'straight' | 'bent' | 'loop' | 'stairs' | 'stubs';
  /**
   * Its corners, in cells, from the centre of `from` to the centre of `to`. A loop goes half a cell out and back.
   * Empty for stairs and stubs.
   */
  readonly route: readonly Point[];
  /** For stubs: where each of the two ends, half a cell from its room. */
  readonly stubs?: readonly [Point, Point];
  /** For stubs: the letter that both bear. */
  readonly label?: string;
}

/** An exit that does not point at its room is followed no further than this. */
const MAX_DETOUR = 4;
/** Where to put what has no side of its own. The eastern corners are last, because stairs are marked there. */
const SPARE_SIDES = [5, 7, 4, 0, 2, 6, 3, 1];

const sideOf = (direction = '') => STEPS.indexOf(COMPASS.get(direction) as Point);
const doubled = ({ x, y }: Point) => ({ x: 2 * x, y: 2 * y });
const halved = ({ x, y }: Point) => Object.freeze({ x: x / 2, y: y / 2 });
const letters = (index: number): string =>
  (index < 26 ? '' : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));

/** Routes every corridor, so that it leaves each room on its true side and passes through none. */
export function routeAll(places: readonly Place[], corridors: readonly Corridor[]): Routing[] {
  const router = new Router(places, corridors);
  const routes = corridors.map((corridor) => router.direct(corridor));
  // Compass exits go first, because the others can leave by any side that is left.
  for (const compass of [true, false]) {
    corridors.forEach((corridor, index) => {
      const hasSide = COMPASS.has(corridor.exit.direction) || COMPASS.has(corridor.back?.direction ?? '');
      if (hasSide === compass) routes[index] ??= router.indirect(corridor);
    });
  }
  return routes as Routing[];
}

class Router {
  readonly #places: readonly Place[];
  readonly #floors = new Map<number, Lattice>();
  readonly #drawn = new Map<number, Routing>();
  #stubs = 0;

  constructor(places: readonly Place[], corridors: readonly Corridor[]) {
    this.#places = places;
    for (const place of places) this.#floor(place).addRoom(doubled(place));
    for (const { from, exit, back } of corridors) {
      this.#reserve(places[from], sideOf(exit.direction));
      this.#reserve(places[exit.to], sideOf(back?.direction));
    }
  }

  /** Stairs, and corridors that are one straight line. */
  direct(corridor: Corridor): Routing | undefined {
    const { a, b, out, back } = this.#ends(corridor);
    if (a.floor !== b.floor) {
      const climbs = rise(corridor.exit.direction) || rise(corridor.back?.direction ?? '');
      return climbs && out < 0 && back < 0 ? { shape: 'stairs', route: Object.freeze([]) } : undefined;
    }
    const side = sideTowards(a, b);
    if (a === b || out !== side || (back >= 0 && back !== (side ^ 4))) return undefined;
    const floor = this.#floor(a);
    if (cellsBetween(a, b)?.some(({ x, y }) => floor.hasRoom(2 * x, 2 * y)) !== false) return undefined;
    return this.#lay(corridor, [doubled(a), doubled(b)]);
  }

  indirect(corridor: Corridor): Routing {
    const { a, b, out, back } = this.#ends(corridor);
    if (a === b) {
      const centre = halved(doubled(a));
      return { shape: 'loop', route: Object.freeze([centre, this.#port(a, out), centre]) };
    }
    // "In" beside "west" to the same room is the same corridor to look at.
    const twin = out < 0 && back < 0 && this.#drawn.get(corridor.from * this.#places.length + corridor.exit.to);
    if (twin) return twin;
    const sides = (place: Place, side: number) => (side >= 0 ? 1 << side : this.#freeSides(place) || 255);
    const corners =
      this.#isWorthDrawing(corridor) && this.#floor(a).search(doubled(a), sides(a, out), doubled(b), sides(b, back));
    if (corners) return this.#lay(corridor, corners);
    const stubs = Object.freeze([this.#port(a, out), this.#port(b, back, out ^ 4)] as const);
    return { shape: 'stubs', route: Object.freeze([]), stubs, label: letters(this.#stubs++) };
  }

  #isWorthDrawing(corridor: Corridor): boolean {
    const { a, b, out, back } = this.#ends(corridor);
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const distance = Math.max(Math.abs(dx), Math.abs(dy));
    if (a.floor !== b.floor) return false;
    if (out >= 0 && !isWrong(corridor.exit.direction, a, b)) return distance <= MAX_CORRIDOR;
    const facesAway = (side: number, sign: number) => side < 0 || sign * (STEPS[side].x * dx + STEPS[side].y * dy) < 0;
    const wraps = (out >= 0 || back >= 0) && facesAway(out, 1) && facesAway(back, -1);
    return distance <= MAX_DETOUR && !wraps;
  }

  #ends({ from, exit, back }: Corridor) {
    return {
      a: this.#places[from],
      b: this.#places[exit.to],
      out: sideOf(exit.direction),
      back: sideOf(back?.direction),
    };
  }

  #lay({ from, exit }: Corridor, corners: readonly Point[]): Routing {
    this.#floor(this.#places[from]).lay(corners);
    const shape = corners.length > 2 ? 'bent' : 'straight';
    const route = Object.freeze(corners.map(halved));
    this.#drawn.set(exit.to * this.#places.length + from, { shape, route: Object.freeze(route.toReversed()) });
    const routing = { shape, route } as const;
    this.#drawn.set(from * this.#places.length + exit.to, routing);
    return routing;
  }

  /** The point half a cell out on this side, or on a spare one. */
  #port(place: Place, side: number, preferred = -1): Point {
    const free = this.#freeSides(place);
    const chosen =
      side >= 0 ? side : ([preferred, ...SPARE_SIDES].find((each) => each >= 0 && free & (1 << each)) ?? 5);
    this.#reserve(place, chosen);
    return halved({ x: 2 * place.x + STEPS[chosen].x, y: 2 * place.y + STEPS[chosen].y });
  }

  #freeSides(place: Place): number {
    return 255 & ~this.#floor(place).usedSides(2 * place.x, 2 * place.y);
  }

  #reserve(place: Place, side: number): void {
    if (side >= 0) this.#floor(place).useSide(2 * place.x, 2 * place.y, side);
  }

  #floor({ floor }: Place): Lattice {
    return entry(this.#floors, floor, () => new Lattice());
  }
}
