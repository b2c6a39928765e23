import type { GridObject, GridRegion } from '../../../grid/level.js';
import { boxOf } from './paint.js';
import { type Frame, groupBy, pathOf, type Sheet, type SheetObject } from './sheet.js';
import { anyWord } from './words.js';

/** An object, and what the level makes of it. */
export interface Placed {
  readonly source: SheetObject;
  /** Its layer's name and class. */
  readonly layerNames: readonly string[];
  readonly object: GridObject;
  /** The id that it has as a door or a region: its name if no other object has it, or else its own id. */
  readonly label: string;
}

export function placeObjects(sheet: Sheet, frame: Frame): Placed[] {
  const all = sheet.layers.flatMap((layer) =>
    layer.holds === 'objects' ? layer.objects.map((source) => ({ source, layer })) : [],
  );
  const bearers = groupBy(all, ({ source }) => [...new Set([source.name, source.id])]);
  const taken = new Set<string>();
  return all.map(({ source, layer }, index) => {
    const { name, kind, properties } = source;
    // Old files have no ids, and merged ones repeat them.
    let id = source.id;
    while (!id || taken.has(id)) id = `${id || 'object'}-${index + 1}`;
    taken.add(id);
    return {
      source,
      layerNames: [layer.name, layer.kind],
      object: { id, name, kind, layer: pathOf(layer), ...boxOf(frame, source), properties },
      label: name && bearers.get(name)?.length === 1 ? name : id,
    };
  });
}

const namesRegion = anyWord('room region zone area');

export function findRegions(placed: readonly Placed[], { width, height }: Frame): GridRegion[] {
  return placed.flatMap(({ source, layerNames, object, label }) => {
    if (source.outline.length < 3 || source.line || !(source.kind ? [source.kind] : layerNames).some(namesRegion))
      return [];
    const [x, y] = [Math.max(0, object.x), Math.max(0, object.y)];
    const [right, bottom] = [Math.min(width, object.x + object.width), Math.min(height, object.y + object.height)];
    return right > x && bottom > y ? [{ id: label, x, y, width: right - x, height: bottom - y }] : [];
  });
}
