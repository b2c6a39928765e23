import * as v from 'valibot';
import type { LevelPlace } from '../reader.js';
import { pixels, text, whole } from './editor/schemas.js';
import { listOf } from './ldtk-tiles.js';

/** What a project says of where a level lies, even one that is kept in a file of its own. */
export const PlaceFields = {
  worldX: v.optional(pixels, 0),
  worldY: v.optional(pixels, 0),
  worldDepth: v.optional(whole, 0),
  pxWid: v.optional(pixels, 0),
  pxHei: v.optional(pixels, 0),
  __neighbours: listOf(v.object({ levelIid: text, levelUid: v.nullish(whole), dir: text })),
  uid: v.optional(whole),
};

export interface WorldLevel {
  /** With its world's name before it, where two worlds have a level of that name. */
  readonly name: string;
  readonly world: string;
  readonly layout: string;
  readonly entry: v.InferOutput<v.ObjectSchema<typeof PlaceFields, undefined>> & { readonly iid: string };
}

export function placeOf(level: WorldLevel, levels: readonly WorldLevel[]): LevelPlace {
  const { world, layout, entry } = level;
  // In a linear world the levels follow one another, and their own places mean nothing.
  const before = levels.slice(0, levels.indexOf(level)).filter((other) => other.world === world);
  const sum = (side: 'pxWid' | 'pxHei') => before.reduce((total, other) => total + other.entry[side], 0);
  const linear = new Map([
    ['LinearHorizontal', { x: sum('pxWid'), y: 0 }],
    ['LinearVertical', { x: 0, y: sum('pxHei') }],
  ]);
  const names = new Map<unknown, string>();
  for (const { name, entry } of levels) names.set(entry.iid, name).set(entry.uid, name);
  const neighbours = entry.__neighbours.flatMap(({ levelIid, levelUid, dir }) => {
    const name = names.get(levelIid || (levelUid ?? -1));
    return name === undefined ? [] : { level: name, direction: dir };
  });
  const { x, y } = linear.get(layout) ?? { x: entry.worldX, y: entry.worldY };
  return { world, x, y, depth: entry.worldDepth, width: entry.pxWid, height: entry.pxHei, neighbours };
}
