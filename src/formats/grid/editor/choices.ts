import { checkName } from '../../../core/check.js';
import { type ErrorChoice, quote } from '../../../core/errors.js';
import type { MapFile } from '../../map-file.js';
import type { Painter } from './paint.js';
import { groupBy, type Patch, pathOf } from './sheet.js';
import { isTrue } from './words.js';

/** The ways to name patches. A name without one of these prefixes tries them in this order. */
const NAMES: Record<string, (patch: Patch) => string[]> = {
  layer: ({ layer }) => [pathOf(layer), layer.name, ...layer.groups],
  property: ({ properties, layer }) =>
    [properties, layer.properties].flatMap((own) => Object.keys(own).filter((name) => isTrue(own[name]))),
  value: ({ layer, kind, id }) =>
    layer.holds === 'values' ? [`${layer.name}/${kind || id}`, `${layer.name}/${id}`, kind, `${id}`] : [],
  group: ({ group }) => [group ?? ''],
  class: ({ layer, kind }) => (layer.holds === 'values' ? [] : [kind]),
  tile: ({ layer, id, shaped }) => (layer.holds === 'tiles' ? [`${id}`, shaped ? 'shapes' : ''] : []),
};

const LABELS: Record<string, string> = { value: 'IntGrid value', group: 'IntGrid group' };

const MOST_CHOICES = 40;
const MOST_TILES = 8;

/** Finds what a user names, and lists what could be named. */
export class Chooser {
  constructor(
    readonly file: MapFile,
    readonly painter: Painter,
    readonly patches: readonly Patch[],
  ) {}

  /** The patches that an option names. */
  named(option: 'walls' | 'seeThrough', names: string | readonly string[]): Patch[] {
    return [names].flat().flatMap((name) => {
      const found = this.#find(checkName(name, `Each name in the option "${option}"`));
      return found ?? this.refuse(`Nothing in this map is named ${quote(name)}.`, [], option);
    });
  }

  #find(selector: string): Patch[] | undefined {
    const [, prefix, rest] = /^(layer|property|value|group|class|tile):(.+)$/s.exec(selector) ?? [];
    for (const fold of [(name: string) => name, (name: string) => name.normalize().toLowerCase()]) {
      const wanted = fold(rest ?? selector);
      for (const way of prefix ? [prefix] : Object.keys(NAMES)) {
        const found = this.patches.filter((patch) => NAMES[way](patch).some((name) => fold(name) === wanted));
        const isEmptyLayer = () => this.painter.sheet.layers.some((layer) => fold(layer.name) === wanted);
        if (found.length || (way === 'layer' && isEmptyLayer())) return found;
      }
    }
    return undefined;
  }

  /** Refuses the map, with the likely choices first. `together` is layers that may be meant as one. */
  refuse(problem: string, together: readonly Patch[] = [], option = 'walls'): never {
    const choices: ErrorChoice[] = [];
    const offer = (label: string, pick: string | string[]) => {
      const cells = this.painter.count([pick].flat().flatMap((name) => this.#find(name) ?? []));
      if (cells || pick.length === 0) choices.push({ label, cells, options: { [option]: pick } });
    };
    const likely = [...new Set(together.map(({ layer }) => pathOf(layer)))].slice(0, MOST_CHOICES / 2);
    for (const path of likely) offer(`Layer ${quote(path)}`, `layer:${path}`);
    if (likely.length > 1) {
      offer(
        'These layers together',
        likely.map((path) => `layer:${path}`),
      );
    }
    for (const [way, name] of this.#offers().slice(0, MOST_CHOICES)) {
      if (way === 'layer' && likely.includes(name)) continue;
      const label = `${LABELS[way] ?? way[0].toUpperCase() + way.slice(1)} ${quote(name)}`;
      offer(way === 'tile' && name === 'shapes' ? 'Tiles with a collision shape' : label, `${way}:${name}`);
    }
    if (option === 'walls') offer('No walls', []);
    return this.file.ambiguous(`${problem} Choose with the option "${option}":`, choices);
  }

  #offers(): [way: string, name: string][] {
    const used = this.patches.filter(({ count }) => count);
    const cells = used.filter(({ layer }) => layer.holds !== 'objects');
    const offers = (way: string, patches: readonly Patch[], pick = (names: string[]) => names.slice(0, 1)) =>
      [...groupBy(patches, (patch) => pick(NAMES[way](patch))).keys()].flatMap((name): [string, string][] =>
        name ? [[way, name]] : [],
      );
    const tiles = offers('tile', cells);
    const isOneLayer = cells.every(({ layer }) => layer === cells[0].layer);
    const commonest = () =>
      offers(
        'tile',
        [...cells].sort((a, b) => b.count - a.count),
      ).slice(0, MOST_TILES);
    return [
      ...offers('layer', cells),
      ...offers('value', cells),
      ...offers('group', cells),
      ...offers('property', cells, (names) => names),
      ...offers('class', cells),
      ...offers('tile', cells, (names) => names.slice(1)),
      // In a map drawn with a handful of tiles, the wall is often simply one of them. In a single layer it has to be.
      ...(tiles.length <= MOST_TILES ? tiles : isOneLayer ? commonest() : []),
      ...offers('layer', used.filter(isShape)),
    ];
  }
}

// Walls drawn as objects seldom have a class.
const isShape = ({ layer, id, kind }: Patch) =>
  layer.holds === 'objects' && !kind && layer.objects[id].outline.length > 1;
