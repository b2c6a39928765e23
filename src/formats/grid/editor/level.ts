import { DOOR_STATES } from '../../../core/fog.js';
import { checkLimit } from '../../../core/limits.js';
import { checkGridLevel, type GridDoor, type GridLevel } from '../../../grid/level.js';
import { DOOR_TILES, tileKinds } from '../../../grid/tiles.js';
import { pointOf } from '../../../grid/topology/cells.js';
import type { MapFile } from '../../map-file.js';
import type { Findings } from '../../reader.js';
import type { GridReadOptions } from '../options.js';
import { eachOffMap } from '../tiled/staggered.js';
import { Chooser } from './choices.js';
import { doorState, isDoorObject, isDoorTile, isPassage } from './doors.js';
import { dryWater, shapeWarnings, unreadDefaults } from './doubts.js';
import { bottomUp, namedKinds } from './kinds.js';
import { findRegions, placeObjects } from './objects.js';
import { liesOnCells, Painter } from './paint.js';
import { layersOf, type Patch, patchesOf, pathOf, type Sheet } from './sheet.js';
import { findStart } from './start.js';
import { findWalls } from './walls.js';
import { listed } from './words.js';

// A level lists each door's cells as points, which cost far more than a cell does.
const MAX_DOOR_CELLS = 250_000;

/** Finds the walls, doors, regions and start of a sheet. */
export function sheetToLevel(file: MapFile, sheet: Sheet, options: GridReadOptions, findings: Findings): GridLevel {
  const notes = [...sheet.notes];
  const painter = new Painter(sheet);
  const chooser = new Chooser(file, painter, sheet.layers.flatMap(patchesOf));
  const windows = chooser.named('seeThrough', options.seeThrough ?? []);
  const tiles = tileKinds(options.tiles);
  const kinds = namedKinds(chooser, options.kinds, tiles, notes);
  const ofKinds = new Set(kinds.flatMap(({ patches }) => patches));
  const marked =
    options.walls === undefined
      ? findWalls(chooser, { clear: new Set([...windows, ...ofKinds]), hasKinds: kinds.length > 0 }, notes)
      : chooser.named('walls', options.walls);
  const named = options.walls === undefined ? undefined : listed([options.walls].flat());
  if (named !== undefined)
    notes.push(named ? `Walls are what was named: ${named}.` : 'No tiles or objects are walls, as asked.');
  const walls = marked.filter((patch) => !ofKinds.has(patch));
  findings.choices = () => [...chooser.wallChoices(), ...chooser.waterChoices()];

  const frame = sheet.frame(layersOf([...marked, ...ofKinds]));
  notes.push(...shapeWarnings(chooser, frame, walls));
  const { width } = frame;
  const shifted = layersOf(walls).filter((layer) => layer.holds !== 'objects' && !liesOnCells(frame, layer));
  if (shifted.length) notes.push(`The offset of ${listed(shifted.map(pathOf))} was rounded to whole cells.`);

  const indexOf = (kind: string) => tiles.findIndex(({ name }) => name === kind);
  const cells = new Uint16Array(width * frame.height);
  const paint = (patches: readonly Patch[], kind: string) => {
    const index = indexOf(kind);
    painter.patches(frame, patches, (from, to) => {
      for (let cell = from; cell < to; cell++) cells[cell] = index;
    });
  };
  let doorCells = 0;
  const countDoorCells = (count: number) => {
    doorCells += count;
    checkLimit(doorCells, MAX_DOOR_CELLS, 'door cells');
  };
  for (const { kind, patches } of bottomUp(chooser, kinds)) {
    if (kind.door) countDoorCells(painter.count(patches));
    paint(patches, kind.name);
  }
  paint(walls, 'wall');
  paint(windows, 'window');
  const wall = indexOf('wall');
  eachOffMap(frame, (cell) => {
    cells[cell] = wall;
  });

  const doorTiles = chooser.patches.filter(
    (patch) => patch.layer.holds !== 'objects' && isDoorTile(patch) && !ofKinds.has(patch),
  );
  countDoorCells(painter.count(doorTiles));
  for (const state of DOOR_STATES) {
    paint(
      doorTiles.filter((patch) => doorState(patch) === state),
      DOOR_TILES[state],
    );
  }

  const placed = placeObjects(sheet, frame);
  const doors: GridDoor[] = [];
  const taken = new Set<number>();
  const passages: string[] = [];
  const lost: string[] = [];
  for (const { source, label, layerNames } of placed.filter(isDoorObject)) {
    if (isPassage(source)) {
      passages.push(label);
      continue;
    }
    const index = indexOf(DOOR_TILES[doorState(source, [source.name, ...layerNames])]);
    const own: number[] = [];
    painter.object(frame, source, (from, to) => {
      countDoorCells(to - from);
      for (let cell = from; cell < to; cell++) {
        if (taken.has(cell)) continue;
        taken.add(cell);
        own.push(cell);
        cells[cell] = index;
      }
    });
    if (own.length) doors.push({ id: label, cells: own.map((cell) => pointOf(cell, width)) });
    else lost.push(label);
  }
  if (passages.length) notes.push(`Doors that lead to another map were kept as objects only: ${listed(passages)}.`);
  if (lost.length) notes.push(`Warning: doors outside the map or under another door were left out: ${listed(lost)}.`);

  const start = findStart(placed, frame, notes);
  if (start && tiles[cells[start.y * width + start.x]].blocksMovement) {
    notes.push(`Warning: the start, at ${start.x},${start.y}, is in a cell that blocks movement.`);
  }
  if (kinds.length === 0) notes.push(...dryWater(chooser, frame, (cell) => tiles[cells[cell]]));
  notes.push(...unreadDefaults(chooser.patches));
  const objects = placed.map(({ object }) => object);
  const regions = findRegions(placed, frame);
  return checkGridLevel({ kind: 'grid', ...frame, tiles, cells, start, doors, regions, objects, notes });
}
