import { checkName, checkObject, refuse } from '../../../core/check.js';
import { quote } from '../../../core/errors.js';
import type { TileKind } from '../../../grid/tiles.js';
import type { GridReadOptions } from '../options.js';
import type { Chooser } from './choices.js';
import { groupBy, type Patch } from './sheet.js';
import { listed } from './words.js';

/** The parts of a map that the user has given one tile kind. */
export interface NamedKind {
  readonly kind: TileKind;
  readonly patches: readonly Patch[];
}

function entriesOf(kinds: GridReadOptions['kinds'] = {}): [kind: string, names: string | readonly string[]][] {
  if (typeof kinds !== 'string' && !Array.isArray(kinds))
    return Object.entries(checkObject(kinds, 'The option "kinds"'));
  const what = 'Each entry of the option "kinds"';
  const pairs = [kinds].flat().map((entry) => {
    const [, kind, name] = /^([^=]+)=(.+)$/s.exec(checkName(entry, what)) ?? [];
    return kind ? { kind, name } : refuse(what, 'a tile kind and a name, as in water=wang:Water', entry);
  });
  return [...groupBy(pairs, ({ kind }) => [kind])].map(([kind, own]) => [kind, own.map(({ name }) => name)]);
}

export function namedKinds(
  chooser: Chooser,
  option: GridReadOptions['kinds'],
  tiles: readonly TileKind[],
  notes: string[],
): NamedKind[] {
  const known = `a tile kind that is built in or in the option "tiles" (${listed(tiles.map(({ name }) => name))})`;
  return entriesOf(option).map(([name, names]) => {
    const kind = tiles.find((tile) => tile.name === name) ?? refuse('Each kind in the option "kinds"', known, name);
    const patches = chooser.named('kinds', names, name);
    notes.push(`Read as ${quote(name)}: ${listed([names].flat()) || 'nothing'}.`);
    return { kind, patches };
  });
}

/** The order to paint in: a bridge covers the river in the layer below it. Within a layer, the kind named last wins. */
export function bottomUp({ painter: { sheet } }: Chooser, kinds: readonly NamedKind[]): NamedKind[] {
  const byLayer = kinds.map(({ patches }) => groupBy(patches, ({ layer }) => [layer]));
  return (sheet.topFirst ? sheet.layers.toReversed() : sheet.layers).flatMap((layer) =>
    kinds.flatMap(({ kind }, index) => {
      const patches = byLayer[index].get(layer);
      return patches ? { kind, patches } : [];
    }),
  );
}
