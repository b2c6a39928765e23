// The names by which a user picks parts of a map, such as `layer:Rocks`, `wang:Water` and `id:3-7`.
import { refuse } from '../../../core/check.js';
import { classesOf, marksOf } from './marks.js';
import { type Patch, pathOf, type Sheet, type Traits } from './sheet.js';
import { isTrue } from './words.js';

const propertyNames = ({ properties }: Pick<Traits, 'properties'>) =>
  marksOf(properties).flatMap(({ name, path, value }) => [
    ...(isTrue(value) ? [path, name] : []),
    ...(typeof value === 'object' ? [] : [`${path}=${value}`, `${name}=${value}`]),
  ]);

/** The names that a tile has from its tileset, wherever it is used. */
const tileNames = {
  property: propertyNames,
  class: classesOf,
  tile: ({ shaped, animated }: Traits) => [...(shaped ? ['shapes'] : []), ...(animated ? ['animated'] : [])],
  wang: ({ terrains = [] }: Traits) => terrains.flatMap(({ set, name }) => [name, `${set}/${name}`]),
  enum: ({ tags = [] }: Traits) => tags,
};

/** The ways to name patches. A name without one of these prefixes tries them in this order. */
export const NAMES = {
  layer: ({ layer }) => (layer.generated ? [] : [pathOf(layer), layer.name, ...layer.groups]),
  property: (patch) => [patch, patch.layer].flatMap(propertyNames),
  value: ({ layer, kind, id }) =>
    layer.holds === 'values' ? [`${layer.name}/${kind || id}`, `${layer.name}/${id}`, kind, `${id}`] : [],
  group: ({ group }) => (group ? [group] : []),
  class: (patch) => (patch.layer.holds === 'values' ? [] : [patch, patch.layer].flatMap(classesOf)),
  tile: (patch) => (patch.layer.holds === 'tiles' ? tileNames.tile(patch) : []),
  wang: tileNames.wang,
  enum: tileNames.enum,
  name: ({ name }) => (name ? [name] : []),
} satisfies Record<string, (patch: Patch) => readonly string[]>;

export type Way = keyof typeof NAMES;

/** Tried when no other way fits in any case of letters, so that `water` is the layer "Water" before it is a terrain. */
const LAST_WAYS: readonly Way[] = ['wang', 'enum', 'name'];

const PREFIXED = new RegExp(`^(${Object.keys(NAMES).join('|')}|id):(.+)$`, 's');
const NUMBERS = /^(?:(.+)\/)?([\d, -]+)$/s;
const FOLDS = [(name: string) => name, (name: string) => name.normalize().toLowerCase()];

/** What a name picks in this level, or undefined if nothing in the map or its tilesets is called that. */
export function findNamed(sheet: Sheet, patches: readonly Patch[], selector: string): Patch[] | undefined {
  const [, prefix, rest = selector] = PREFIXED.exec(selector) ?? [];
  const ways = prefix === 'id' ? [] : ((prefix ? [prefix] : Object.keys(NAMES)) as Way[]);
  const findBy = (tried: readonly Way[]) => {
    for (const fold of FOLDS) {
      const wanted = fold(rest);
      const matches = (name: string) => fold(name) === wanted;
      for (const way of tried) {
        const found = patches.filter((patch) => NAMES[way](patch).some(matches));
        const isEmptyLayer = () => sheet.layers.some(({ name, generated }) => !generated && matches(name));
        if (found.length || (way === 'layer' && isEmptyLayer())) return found;
      }
    }
    return undefined;
  };
  const found =
    findBy(ways.filter((way) => !LAST_WAYS.includes(way))) ??
    findNumbered(sheet, patches, prefix ?? 'tile', rest, selector) ??
    findBy(ways.filter((way) => LAST_WAYS.includes(way)));
  if (found) return found;
  const [, fold] = FOLDS;
  const isDefined = Object.entries(tileNames).some(
    ([way, namesOf]) =>
      ways.includes(way as Way) && sheet.tiles.some((tile) => namesOf(tile).some((name) => fold(name) === fold(rest))),
  );
  return isDefined ? [] : undefined;
}

/** Whether a name is made of numbers, as `tile:7` and `id:Cave/3-7,12` are. */
export const isNumbered = (selector: string): boolean => /^(tile|id|value):(.+\/)?\d[\d, -]*$/s.test(selector);

function findNumbered(sheet: Sheet, patches: readonly Patch[], way: string, text: string, selector: string) {
  const [, owner, list] = NUMBERS.exec(text) ?? [];
  if (!list || !['tile', 'id', 'value'].includes(way) || (text === selector && !/^\d+$/.test(text))) return undefined;
  const ranges = list.split(',').map((range) => {
    const [, low, high = low] = /^ *(\d+) *(?:- *(\d+) *)?$/.exec(range) ?? [];
    return +low <= +high ? [+low, +high] : refuse('A range of ids', 'written like 3-7, the lower first', selector);
  });
  const isOwner = (name = '') => owner === undefined || FOLDS[1](name) === FOLDS[1](owner);
  const numberOf = ({ layer, id, inTileset }: Patch) => {
    if (way === 'id') return inTileset && isOwner(inTileset.name) ? inTileset.id : -1;
    return layer.holds === (way === 'tile' ? 'tiles' : 'values') && !layer.generated && isOwner(layer.name) ? id : -1;
  };
  const found = patches.filter((patch) => {
    const number = numberOf(patch);
    return ranges.some(([low, high]) => number >= low && number <= high);
  });
  if (found.length) return found;
  if (way === 'value' || text === selector) return undefined;
  const exists = sheet.tilesets.some(({ name, first, count }) => {
    const from = way === 'id' ? 0 : first;
    return (way === 'tile' || isOwner(name)) && ranges.some(([low, high]) => high >= from && low < from + count);
  });
  return exists || sheet.tilesets.length === 0 ? [] : undefined;
}
