import * as v from 'valibot';
import { checkOneOf } from '../../core/check.js';
import { checkLimit, MAX_WALLS } from '../../core/limits.js';
import { type Point, samePoint } from '../../core/point.js';
import { cleanWalls } from '../../vector/clean.js';
import type { VectorDoor } from '../../vector/doors.js';
import type { VectorLevel, Wall } from '../../vector/level.js';
import type { MapFile } from '../map-file.js';
import type { Reader } from '../reader.js';
import { readPicture } from './picture.js';

/** What the vector formats add to the options of `loadLevel`. */
export interface VectorReadOptions {
  /** What a Universal VTT portal that is not closed stands for. Defaults to 'windows'. */
  readonly openPortals?: 'windows' | 'doors';
}

/** Real walls stop up to 0.04 cells short of each other, which would let light past a shut door. */
const WELD = 0.05;
/** Far beyond any real map, and small enough for WELD to stay well above rounding errors. */
const MAX_SIDE = 1_000_000;
const FARTHEST = 1e9;
const AS_DOORS = 'openPortals: "doors" (--open-portals doors)';

const coordinate = v.pipe(v.number(), v.minValue(-FARTHEST), v.maxValue(FARTHEST));
const position = v.object({ x: coordinate, y: coordinate });
const side = v.pipe(v.number(), v.minValue(0.01));
const polylines = v.nullish(v.array(v.array(position)), []);
const placeOrNull = v.nullish(v.object({ x: v.nullish(coordinate), y: v.nullish(coordinate) }));

const Uvtt = v.object({
  resolution: v.object({ map_size: v.object({ x: side, y: side }), map_origin: v.nullish(position, { x: 0, y: 0 }) }),
  line_of_sight: polylines,
  objects_line_of_sight: polylines,
  portals: v.nullish(
    v.array(v.object({ bounds: v.nullish(v.array(placeOrNull), []), closed: v.nullish(v.boolean(), true) })),
    [],
  ),
  image: v.nullish(v.string(), ''),
});

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`;
const lengthOf = (list: unknown) => (Array.isArray(list) ? list.length : 0);

/** Before the schema copies anything. */
function checkCounts({ line_of_sight, objects_line_of_sight, portals }: Record<string, unknown>): void {
  let segments = 0;
  for (const lines of [line_of_sight, objects_line_of_sight]) {
    if (Array.isArray(lines)) for (const line of lines) segments += Math.max(lengthOf(line) - 1, 1);
  }
  checkLimit(segments, MAX_WALLS, 'wall segments');
  checkLimit(lengthOf(portals), MAX_WALLS, 'portals');
}

function read(file: MapFile, { openPortals }: VectorReadOptions): VectorLevel {
  if (openPortals !== undefined) checkOneOf(openPortals, ['windows', 'doors'], 'The option "openPortals"');
  checkCounts(file.json() ?? {});
  const { resolution, line_of_sight, objects_line_of_sight, portals, image } = file.check(Uvtt, file.json());
  const { map_size: size, map_origin: origin } = resolution;
  checkLimit(Math.max(size.x, size.y), MAX_SIDE, 'cells along a side of the map');
  const fromOrigin = ({ x, y }: Point) => ({ x: x - origin.x, y: y - origin.y });

  const notes: string[] = [];
  const walls: Wall[] = [];
  for (const line of [...line_of_sight, ...objects_line_of_sight]) {
    for (let end = 1; end < line.length; end++) walls.push({ a: fromOrigin(line[end - 1]), b: fromOrigin(line[end]) });
  }
  if (objects_line_of_sight.length)
    notes.push(`Included ${count(objects_line_of_sight.length, 'object outline')} in the walls.`);

  const doors = new Map<string, VectorDoor>();
  let [unplaced, repeated, open] = [0, 0, 0];
  const taken = new Set<string>();
  const sharingName = new Map<string, number>();
  for (const { bounds, closed } of portals) {
    const [a, b] = [bounds[0], bounds.at(-1)].map((end) => (isPlaced(end) ? fromOrigin(end) : undefined));
    if (!a || !b || samePoint(a, b)) {
      unplaced++;
      continue;
    }
    // A door with a double in the same gap would still block when opened.
    const gap = [a, b].map(placeName).sort().join();
    if (taken.has(gap)) {
      repeated++;
      continue;
    }
    taken.add(gap);
    if (!closed) open++;
    if (!closed && openPortals !== 'doors') {
      walls.push({ a, b, blocksSight: false });
      continue;
    }
    // Named by its place, since a serial number would tell a player of unseen doors and change with each export.
    const name = `door-${placeName({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 })}`;
    const serial = (sharingName.get(name) ?? 0) + 1;
    sharingName.set(name, serial);
    const id = serial > 1 ? `${name}-${serial}` : name;
    doors.set(id, { id, a, b, state: closed ? 'closed' : 'open' });
  }
  if (unplaced) notes.push(`Left out ${count(unplaced, 'portal')} without two distinct ends.`);
  if (repeated) notes.push(`Left out ${count(repeated, 'portal')} in the same place as another.`);
  if (open && !openPortals) {
    notes.push(
      `Took ${count(open, 'open portal')} for ${open > 1 ? 'windows' : 'a window'}. For open doors, use ${AS_DOORS}.`,
    );
  }

  const picture = readPicture(image, notes);
  return cleanWalls({ width: size.x, height: size.y, walls, doors: [...doors.values()], picture, notes }, WELD);
}

const isPlaced = (end: v.InferOutput<typeof placeOrNull>): end is Point =>
  typeof end?.x === 'number' && typeof end.y === 'number';

const placeName = ({ x, y }: Point) => [x, y].map((value) => Math.round(value * 100) / 100).join('-');

export const uvttReader: Reader<VectorReadOptions> = {
  format: 'Universal VTT',
  options: ['openPortals'],
  detect(file) {
    const json = file.json() ?? {};
    return 'line_of_sight' in json || 'map_size' in Object(json.resolution);
  },
  read,
};
