// Which area and which floors a picture shows. The nameless area is ''.
import { checkOneOf, refuse } from '../../core/check.js';
import { FoglineError, quote } from '../../core/errors.js';
import type { Point } from '../../core/point.js';
import { rise } from '../../rooms/directions.js';
import { entry } from '../../rooms/layout/graph.js';
import type { MapLink, MapRoom, MapStub, RoomMap } from '../../rooms/map/map.js';
import type { RoomView } from '../../rooms/view.js';
import { isUnexplored } from './ends.js';
import { Scene } from './scene.js';
import type { RoomWords, Words } from './words.js';

/** A view, or a map from `view.map()` or `layoutRooms`. */
export type RoomSource = RoomView | RoomMap;

export interface RoomPictureOptions {
  /** One of `view.areas()`. Defaults to the player's area, or to the largest where there is no player. */
  readonly area?: string;
  /** Defaults to the player's floor, or to 'all' where there is no player. */
  readonly floor?: number | 'all';
  /** Whether rooms are small squares without names. */
  readonly compact?: boolean;
  /** Replaces any of the picture's words. */
  readonly labels?: Partial<RoomWords>;
}

/** The areas of a view or a map. */
export interface Areas {
  /** Sorted. */
  readonly names: readonly string[];
  /** The player's. */
  readonly here: string | undefined;
  /** The one with most rooms, or with most on this floor. */
  largest(floor?: number): string | undefined;
  scene(area: string): Scene;
}

/** How many areas an error message names. */
const LISTED = 12;

// A view's successive maps of one area have the same `origin` object, so it serves to find the scene of the last one.
const scenes = new WeakMap<Point, Map<string, Scene>>();

function sceneOf(map: RoomMap, area: string): Scene {
  // A map that someone put together may have been changed in place since it was last drawn.
  if (!Object.isFrozen(map.rooms) || !map.origin) return new Scene().update(map);
  const byArea = scenes.get(map.origin) ?? new Map<string, Scene>();
  scenes.set(map.origin, byArea);
  return entry(byArea, area, () => new Scene()).update(map);
}

export function areasOf(source: RoomSource): Areas {
  if ((source as RoomView)?.kind === 'rooms' && 'map' in source) {
    const [names, current] = [source.areas(), source.current()];
    return {
      names,
      here: current && (current.area ?? ''),
      largest: (floor) => (names.length > 1 ? largestOf(source.map(), floor) : names[0]),
      scene: (area) => sceneOf(source.map({ area }), area),
    };
  }
  const map = source as RoomMap;
  if (!Array.isArray(map?.rooms) || !Array.isArray(map.links)) {
    refuse('What to draw', 'a view of rooms, or a map from layoutRooms', (source as RoomView)?.kind ?? source);
  }
  const names = new Set<string>();
  let [last, here]: (string | undefined)[] = [];
  for (let index = 0; index < map.rooms.length; index++) {
    const { area = '', state } = map.rooms[index];
    if (area !== last) names.add(area);
    if (state === 'current') here = area;
    last = area;
  }
  return {
    names: [...names].sort(),
    here,
    largest: (floor) => (names.size > 1 ? largestOf(map, floor) : last),
    scene: (area) => sceneOf(names.size > 1 ? cutOut(map, area) : map, area),
  };
}

function largestOf({ rooms }: RoomMap, onFloor?: number): string | undefined {
  const counts = new Map<string, number>();
  for (const { area = '', floor } of rooms) {
    if ((onFloor ?? floor) === floor) counts.set(area, (counts.get(area) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** One area of a map of several. The links that leave it become stubs. */
function cutOut(map: RoomMap, area: string): RoomMap {
  const byId = new Map(map.rooms.map((room) => [room.id, room]));
  const isInside = (id: string) => (byId.get(id)?.area ?? '') === area;
  const stubs = (map.stubs ?? []).filter(({ from }) => isInside(from));
  const links: MapLink[] = [];
  for (const link of map.links) {
    const [hasFrom, hasTo] = [isInside(link.from), isInside(link.to)];
    if (hasFrom && hasTo) links.push(link);
    else if (hasFrom) stubs.push(stubOf(link, 'from', link.direction, byId.get(link.to) as MapRoom));
    else if (hasTo && link.back) stubs.push(stubOf(link, 'to', link.back, byId.get(link.from) as MapRoom));
  }
  return { ...map, rooms: map.rooms.filter(({ id }) => isInside(id)), links, stubs };
}

function stubOf(link: MapLink, end: 'from' | 'to', direction: string, target: MapRoom): MapStub {
  return {
    from: link[end],
    direction,
    end: rise(direction) ? undefined : link.stubs?.[end === 'from' ? 0 : 1],
    to: target.id,
    area: isUnexplored(target) ? undefined : (target.area ?? ''),
    door: link.doors?.[end],
    avoid: link.avoid,
    conditional: link.conditional,
  };
}

/** What a text or SVG picture shows. */
export interface Choice {
  readonly scene: Scene;
  /** From the top down. Empty if the map is. */
  readonly floors: readonly number[];
  /** Empty where there is only one nameless area, with one floor. */
  heading(floor: number, words: Words): string;
}

export function choose(source: RoomSource, { area: asked, floor, compact }: RoomPictureOptions): Choice {
  const areas = areasOf(source);
  const { names, here } = areas;
  if (compact !== undefined && typeof compact !== 'boolean') refuse('The option "compact"', 'true or false', compact);
  if (asked !== undefined && typeof asked !== 'string') refuse('The area', 'a string', asked);
  if (asked !== undefined && names.length > 0 && !names.includes(asked)) throw noSuchArea(asked, names);
  const area = asked ?? here ?? areas.largest(floor === 'all' ? undefined : floor) ?? names[0] ?? '';
  const scene = areas.scene(area);

  const all = scene.floors;
  const wanted = floor ?? scene.current?.floor ?? 'all';
  if (all.length > 0) checkOneOf(wanted as never, [...all.toReversed(), 'all'] as never[], 'The floor');
  const floors = all.filter((each) => wanted === 'all' || each === wanted);
  const heading = (shown: number, words: Words) => {
    const name = area || names.length > 1 ? words.area(area) : '';
    const isGuess = (asked ?? here) === undefined && names.length > 1 && shown === floors[0];
    const parts = [isGuess ? words.oneOfAreas(name, names.length) : name, all.length > 1 ? words.floor(shown) : ''];
    return parts.filter(Boolean).join(' · ');
  };
  return { scene, floors, heading };
}

function noSuchArea(area: string, names: readonly string[]): FoglineError {
  const more = names.length > LISTED ? `, and ${names.length - LISTED} more` : '';
  const known = names.slice(0, LISTED).map((name) => quote(name));
  return new FoglineError('bad-argument', `The map has no area ${quote(area)}. It has ${known.join(', ')}${more}.`);
}
