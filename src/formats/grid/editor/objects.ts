import { DOOR_STATES, type DoorState } from '../../../core/fog.js';
import type { Point } from '../../../core/point.js';
import type { GridObject, GridRegion } from '../../../grid/level.js';
import { hexesOf } from './hexes.js';
import { boxOf } from './paint.js';
import { type Frame, groupBy, pathOf, type Sheet, type SheetObject, type Traits } from './sheet.js';
import { anyWord, isTrue, listed, textOf, wordsOf } from './words.js';

/** An object, and what the level makes of it. */
export interface Placed {
  readonly source: SheetObject;
  readonly layerName: string;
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
      layerName: layer.name,
      object: { id, name, kind, layer: pathOf(layer), ...boxOf(frame, source), properties },
      label: name && bearers.get(name)?.length === 1 ? name : id,
    };
  });
}

const hasDoorWord = anyWord('door');
const servesDoor = anyWord('key switch button lever trigger spawn frame mat');
const namesDoor = (name: string) => hasDoorWord(name) && !servesDoor(name);

export const isDoorTile = ({ kind, properties }: Traits): boolean =>
  namesDoor(kind) ||
  Object.keys(properties).some((name) => /^(is_?)?door$/i.test(name) && isTrue(properties[name])) ||
  namesDoor(textOf(properties.type));

export const isDoorObject = ({ source, layerName }: Placed): boolean =>
  isDoorTile(source) || (namesDoor(layerName) ? !servesDoor(source.kind) : !source.kind && namesDoor(source.name));

/** A door that leads to another map is the game's to handle. */
export const isPassage = ({ leaves, properties }: SheetObject): boolean =>
  leaves ||
  Object.entries(properties).some(([name, value]) => {
    const match = /^(target|destination|dest|to|next)?(?:map|level|scene)(name|id|file)?$/.exec(wordsOf(name).join(''));
    // A bare "level" that is a number is more likely the lock's.
    return match && (typeof value === 'number' ? value > 0 && Boolean(match[1] ?? match[2]) : textOf(value) !== '');
  });

export function doorState({ kind, properties }: Traits): DoorState {
  const own = new Map(
    Object.entries(properties).map(([name, value]) => [name.toLowerCase().replace(/^is|[_ ]/g, ''), value]),
  );
  const words = [kind, textOf(own.get('state'))].flatMap(wordsOf);
  if (textOf(own.get('lockedwith'))) return 'locked';
  const is = (state: DoorState) => words.includes(state) || isTrue(own.get(state));
  return DOOR_STATES.findLast(is) ?? 'closed';
}

const namesRegion = anyWord('room region zone area');

export function findRegions(placed: readonly Placed[], { width, height }: Frame): GridRegion[] {
  return placed.flatMap(({ source, layerName, object, label }) => {
    if (source.outline.length < 3 || source.line || !namesRegion(source.kind || layerName)) return [];
    const [x, y] = [Math.max(0, object.x), Math.max(0, object.y)];
    const [right, bottom] = [Math.min(width, object.x + object.width), Math.min(height, object.y + object.height)];
    return right > x && bottom > y ? [{ id: label, x, y, width: right - x, height: bottom - y }] : [];
  });
}

const START_WORDS = ['player', 'hero', 'start', 'spawn'];
const FILLERS = ['point', 'position', 'location', 'starting'];

/** How surely a name means the player's start. 0 is surest, and "enemy spawn" is not in the running. */
function startRank(name: string): number {
  const words = wordsOf(name).filter((word) => !FILLERS.includes(word));
  return Math.min(
    ...(words.every((word) => START_WORDS.includes(word)) ? words : []).map((word) => START_WORDS.indexOf(word)),
  );
}

export function findStart(placed: readonly Placed[], frame: Frame, notes: string[]): Point | undefined {
  const ranks = placed.map(({ source: { name, kind }, layerName }) =>
    name || kind ? Math.min(startRank(name), startRank(kind)) : startRank(layerName),
  );
  const best = ranks.reduce((a, b) => Math.min(a, b), Infinity);
  if (best === Infinity) return undefined;
  const [{ source, object, label }, ...others] = placed.filter((_, index) => ranks[index] === best);
  const start = hexesOf(frame)?.middleOf(source) ?? {
    x: object.x + Math.floor(object.width / 2),
    y: object.y + Math.floor(object.height / 2),
  };
  if (others.length) notes.push(`${others.length + 1} objects could be the start. The first, ${listed([label])}, is.`);
  if (start.x >= 0 && start.y >= 0 && start.x < frame.width && start.y < frame.height) return start;
  notes.push(`Warning: the start, ${listed([label])}, is outside the map, and was left out.`);
  return undefined;
}
