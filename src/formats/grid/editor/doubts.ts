// Notes on what a level may have got wrong, whoever chose its walls.
import type { TileKind } from '../../../grid/tiles.js';
import type { Chooser } from './choices.js';
import { isThin, withoutBorders } from './paint.js';
import { type Frame, layersOf, type Patch, pathOf, type SheetObject } from './sheet.js';
import { listed } from './words.js';

/** Where shapes are finer than the grid that they were read into. */
export function shapeWarnings({ painter }: Chooser, frame: Frame, walls: readonly Patch[]): string[] {
  const shapes = (test: (object: SheetObject) => boolean) =>
    new Set(walls.filter(({ layer, id }) => layer.holds === 'objects' && test(layer.objects[id])));
  const where = (found: ReadonlySet<Patch>) => `${found.size} in ${listed(layersOf([...found]).map(pathOf))}`;
  const warnings = [];
  const onBorders = shapes((object) => withoutBorders(frame, object)[0] !== object);
  if (onBorders.size) {
    warnings.push(
      `Warning: lines on the border between cells (${where(onBorders)}) fill no cell, and block nothing there.`,
    );
  }
  const thin = shapes((object) => isThin(frame, object));
  const more =
    thin.size &&
    painter.count(walls, frame) -
      painter.count(
        walls.filter((patch) => !thin.has(patch)),
        frame,
      );
  if (more) {
    warnings.push(
      `Warning: shapes smaller than half a cell (${where(thin)}) block ${more} whole cell${more === 1 ? '' : 's'}, which may seal a passage.`,
    );
  }
  return warnings;
}

/** A Tiled map stores only the members that differ from a class's defaults, and does not say where its project is. */
export function unreadDefaults(patches: readonly Patch[]): string[] {
  const classes = [...patches, ...layersOf(patches)].flatMap(({ projectClasses = [] }) => projectClasses);
  if (classes.length === 0) return [];
  return [
    `Any defaults that the Tiled project gives the classes ${listed(classes)} were not read. ` +
      'To include them, export the map with "Resolve object types and properties".',
  ];
}

/** Where what its author calls water can be walked on. `kindAt` gives a cell's kind by its index. */
export function dryWater(chooser: Chooser, frame: Frame, kindAt: (cell: number) => TileKind): string[] {
  const dry = chooser.namedWater().filter(({ name }) => {
    let isFloor = false;
    chooser.painter.patches(frame, chooser.find(name) ?? [], (from, to) => {
      for (let cell = from; cell < to && !isFloor; cell++) isFloor = kindAt(cell).name === 'floor';
    });
    return isFloor;
  });
  if (dry.length === 0) return [];
  const [{ label, name }] = dry;
  return [`${label} was read as floor. To make it water, give the option "kinds" ${listed([`water=${name}`])}.`];
}
