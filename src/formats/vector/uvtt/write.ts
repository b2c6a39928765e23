import { refuse } from '../../../core/check.js';
import { type Point, samePoint } from '../../../core/point.js';
import { parseColour } from '../../../draw/colour.js';
import { isShut } from '../../../vector/doors.js';
import { between, type Segment } from '../../../vector/geometry/plane.js';
import type { VectorLevel } from '../../../vector/level.js';
import { fromBase64 } from '../../base64.js';
import { toHex } from '../../rooms/colours.js';
import { pixelsOf } from '../picture.js';
import { checkSides, FARTHEST, LEAST_SIDE } from '../tabletop.js';
import { Tally } from '../tally.js';

const PIXELS_WITHOUT_PICTURE = 100;
/** Tabletops draw no grid that is finer. */
const FEWEST_PIXELS = 20;

/** The text of a Universal VTT file, and notes on what it could not hold. `cellSize` is in the level's units. */
export function writeUvtt(level: VectorLevel, cellSize: number): { text: string; notes: string[] } {
  const inCells = (length: number) =>
    Math.abs(length / cellSize) <= FARTHEST
      ? length / cellSize
      : refuse('A length in Universal VTT', 'at most 1e9 cells', length / cellSize, 'limit');
  const place = ({ x, y }: Point) => ({ x: inCells(x), y: inCells(y) });
  const size = place({ x: level.width, y: level.height });
  checkSides({ width: size.x, height: size.y });
  if (Math.min(size.x, size.y) < LEAST_SIDE) refuse('The option "cellSize"', 'at most 100 times the map', cellSize);
  const portal = ({ a, b }: Segment, closed: boolean) => ({
    position: place(between(a, b, 0.5)),
    bounds: [place(a), place(b)],
    rotation: Math.atan2(b.y - a.y, b.x - a.x),
    closed,
    freestanding: false,
  });

  const tally = new Tally();
  const { lines, windows } = sortWalls(level, tally);
  const doors = level.doors.map((door) => {
    if (door.kind !== 'door') tally.add(`Wrote {${door.kind.replace('-', ' ')}} as the plain kind of door.`);
    if (door.secret) tally.add('Wrote {secret door} for all to see.');
    if (door.state === 'locked') tally.add('Wrote {locked door} as closed.');
    if (!isShut(door.state)) tally.add('Other programs may take {open door} for a window.');
    return { ...portal(door, isShut(door.state)), fogline_id: door.id };
  });
  const lights = (level.lights ?? []).map(({ id, radius, colour = 'white', ...at }) => {
    const rgb = parseColour(colour);
    if (!rgb) tally.add('Wrote {light} as white, since its colour is no name, #hex, rgb() or hsl().');
    const color = `ff${rgb ? toHex(rgb).slice(1) : 'ffffff'}`;
    return { position: place(at), range: inCells(radius), intensity: 1, color, shadows: true, fogline_id: id };
  });
  const notes = tally.notes();
  if (level.start) notes.push('Left out the start.');
  const { image, pixelsPerCell } = writePicture(level, size, notes);

  const map = {
    format: 0.3,
    software: 'Fogline',
    resolution: { map_origin: { x: 0, y: 0 }, map_size: size, pixels_per_grid: pixelsPerCell },
    line_of_sight: lines.map((line) => line.map(place)),
    objects_line_of_sight: [],
    portals: [...doors, ...windows.map((window) => portal(window, false))],
    // A level does not say whether it is dark, but importers expect the key.
    environment: { baked_lighting: false, ambient_light: 'ffffffff' },
    lights,
    image,
  };
  return { text: JSON.stringify(map), notes };
}

/** The walls that block sight, chained into polylines where one follows another, and the windows. */
function sortWalls({ walls }: VectorLevel, tally: Tally): { lines: Point[][]; windows: Segment[] } {
  const lines: Point[][] = [];
  const windows: Segment[] = [];
  for (const { a, b, blocksSight, blocksMovement, terrain, blocksFrom } of walls) {
    if (samePoint(a, b) || !(blocksSight || blocksMovement)) {
      tally.add('Left out {wall} with no effect on sight or movement.');
      continue;
    }
    if (!blocksMovement) tally.add('Wrote {curtain} as wall, which also blocks movement.');
    if (terrain) tally.add('Wrote {terrain wall} as plain wall.');
    if (blocksFrom) tally.add('Wrote {one-sided wall} as blocking from both sides.');
    const line = lines.at(-1);
    if (!blocksSight) windows.push({ a, b });
    else if (line && samePoint(line[line.length - 1], a)) line.push(b);
    else lines.push([a, b]);
  }
  return { lines, windows };
}

function writePicture({ picture }: VectorLevel, cells: Point, notes: string[]) {
  const isSvg = picture?.url.startsWith('data:image/svg');
  if (isSvg) notes.push('Left out the picture, which is an SVG. Give the level a PNG, JPEG or WebP of it.');
  const image = picture && !isSvg ? picture.url.slice(picture.url.indexOf(',') + 1) : '';
  const pixels = pixelsOf(fromBase64(image) ?? new Uint8Array());
  if (!pixels) return { image, pixelsPerCell: PIXELS_WITHOUT_PICTURE };
  const pixelsPerCell = Math.max(1, Math.round(pixels.width / cells.x));
  if (pixelsPerCell < FEWEST_PIXELS) {
    notes.push(
      `A cell is under ${FEWEST_PIXELS} pixels of the picture wide. Give its size with the option "cellSize".`,
    );
  }
  if (Math.hypot(pixelsPerCell * cells.x - pixels.width, pixelsPerCell * cells.y - pixels.height) > 2) {
    notes.push(
      'A cell is not a square of whole pixels of the picture, so other programs may show the walls out of place.',
    );
  }
  return { image, pixelsPerCell };
}
