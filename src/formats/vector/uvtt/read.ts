import * as v from 'valibot';
import { checkOneOf } from '../../../core/check.js';
import { checkLimit, MAX_WALLS } from '../../../core/limits.js';
import { type Point, samePoint } from '../../../core/point.js';
import { cleanWalls } from '../../../vector/clean.js';
import { createVectorLevel, MAX_LIGHTS, type VectorLevel, type VectorLight, type Wall } from '../../../vector/level.js';
import type { MapFile } from '../../map-file.js';
import type { Reader } from '../../reader.js';
import type { VectorReadOptions } from '../options.js';
import { readPicture } from '../picture.js';
import {
  BRIGHT_NOTE,
  checkSides,
  coordinate,
  DARK_NOTE,
  FARTHEST,
  LEAST_SIDE,
  lengthOf,
  nameDoors,
  placeLights,
  type Unnamed,
  WELD,
} from '../tabletop.js';
import { counted, Tally } from '../tally.js';
import { doorsAndWindows, mendPortals, type Portal } from './portals.js';

const position = v.object({ x: coordinate, y: coordinate });
const side = v.pipe(v.number(), v.minValue(LEAST_SIDE));
const polylines = v.nullish(v.array(v.array(position)), []);
const placeOrNull = v.nullish(v.object({ x: v.nullish(coordinate), y: v.nullish(coordinate) }));
/** What a map can do without never stops it from opening. */
const ifValid = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);
/** AARRGGBB or RRGGBB, as '#RRGGBB'. */
const colour = v.pipe(
  v.string(),
  v.regex(/^#?([\da-f]{2}){3,4}$/i),
  v.transform((digits) => `#${digits.slice(-6)}`),
);
const ownId = ifValid(v.pipe(v.string(), v.nonEmpty()));

const Light = v.object({
  position,
  range: v.pipe(v.number(), v.minValue(0), v.maxValue(FARTHEST)),
  color: ifValid(colour),
  shadows: ifValid(v.boolean()),
  fogline_id: ownId,
});

const Uvtt = v.object({
  resolution: v.object({ map_size: v.object({ x: side, y: side }), map_origin: v.nullish(position, { x: 0, y: 0 }) }),
  line_of_sight: polylines,
  objects_line_of_sight: polylines,
  portals: v.nullish(
    v.array(
      v.object({
        bounds: v.nullish(v.array(placeOrNull), []),
        closed: v.nullish(v.boolean(), true),
        fogline_id: ownId,
      }),
    ),
    [],
  ),
  lights: ifValid(v.array(ifValid(Light))),
  environment: ifValid(v.object({ ambient_light: ifValid(colour), baked_lighting: ifValid(v.boolean()) })),
  image: v.nullish(v.string(), ''),
  software: ifValid(v.string()),
});
type Uvtt = v.InferOutput<typeof Uvtt>;

/** Before the schema copies anything. */
function checkCounts({ line_of_sight, objects_line_of_sight, portals, lights }: Record<string, unknown>): void {
  let segments = 0;
  for (const lines of [line_of_sight, objects_line_of_sight]) {
    if (Array.isArray(lines)) for (const line of lines) segments += Math.max(lengthOf(line) - 1, 1);
  }
  checkLimit(segments, MAX_WALLS, 'wall segments');
  checkLimit(lengthOf(portals), MAX_WALLS, 'portals');
  checkLimit(lengthOf(lights), MAX_LIGHTS, 'lights');
}

function read(file: MapFile, options: VectorReadOptions): VectorLevel {
  const { openPortals } = options;
  if (openPortals !== undefined) checkOneOf(openPortals, ['windows', 'doors'], 'The option "openPortals"');
  checkCounts(file.json() ?? {});
  const map = file.check(Uvtt, file.json());
  const size = { width: map.resolution.map_size.x, height: map.resolution.map_size.y };
  checkSides(size);
  // What Fogline wrote is meant as it stands, narrow gaps and all, and says nothing of darkness.
  const isOwn = map.software === 'Fogline';
  const tally = new Tally();
  const notes: string[] = [];

  const drawn = readWalls(map, notes);
  const placed = readPortals(map, tally);
  const { portals, walls: jambs } = isOwn ? { portals: placed, walls: [] } : mendPortals(placed, tally);
  const { doors, windows } = doorsAndWindows(portals, isOwn ? { openPortals: 'windows' } : options, notes);
  const lights = placeLights(size, readLights(map, tally), tally);
  notes.push(...tally.notes(), ...(isOwn ? [] : lightingNotes(map, lights.length > 0)));
  const picture = readPicture(map.image, notes);
  const level = { ...size, walls: [...drawn, ...jambs, ...windows], doors: nameDoors(doors), lights, picture, notes };
  return isOwn ? createVectorLevel(level) : cleanWalls(level, WELD);
}

const fromOrigin = ({ resolution: { map_origin } }: Uvtt, { x, y }: Point): Point => ({
  x: x - map_origin.x,
  y: y - map_origin.y,
});

function readWalls(map: Uvtt, notes: string[]): Wall[] {
  const { line_of_sight: lines, objects_line_of_sight: objects } = map;
  if (objects.length) notes.push(`Included ${counted(objects.length, 'object outline')} in the walls.`);
  return [...lines, ...objects].flatMap((line) =>
    line.slice(1).map((end, index) => ({ a: fromOrigin(map, line[index]), b: fromOrigin(map, end) })),
  );
}

const isPlaced = (end: v.InferOutput<typeof placeOrNull>): end is Point =>
  typeof end?.x === 'number' && typeof end.y === 'number';

function readPortals(map: Uvtt, tally: Tally): Portal[] {
  return map.portals.flatMap(({ bounds, closed, fogline_id: id }) => {
    const [a, b] = [bounds[0], bounds.at(-1)].map((end) => (isPlaced(end) ? fromOrigin(map, end) : undefined));
    if (a && b && !samePoint(a, b)) return { id, a, b, closed };
    tally.add('Left out {portal} without two distinct ends.');
    return [];
  });
}

function readLights(map: Uvtt, tally: Tally): Unnamed<VectorLight>[] {
  return (map.lights ?? []).flatMap((light) => {
    if (!light) {
      tally.add('Left out {light} without a position or a range.');
      return [];
    }
    if (light.shadows === false) tally.add('Walls stop {light} that the file lets shine through them.');
    return { id: light.fogline_id, ...fromOrigin(map, light.position), radius: light.range, colour: light.color };
  });
}

function lightingNotes({ environment = {}, image }: Uvtt, hasLights: boolean): string[] {
  const { ambient_light: ambient, baked_lighting: baked } = environment;
  // Dark is when red, green and blue are all below half.
  const notes = /^#([0-7].){3}$/.test(ambient ?? '') ? [DARK_NOTE] : ambient && hasLights ? [BRIGHT_NOTE] : [];
  return baked && hasLights && image ? [...notes, 'The picture already shows the glow of the lights.'] : notes;
}

export const uvttReader: Reader<VectorReadOptions> = {
  format: 'Universal VTT',
  options: ['openPortals'],
  detect(file) {
    const json = file.json() ?? {};
    return 'line_of_sight' in json || 'map_size' in Object(json.resolution);
  },
  read,
};
