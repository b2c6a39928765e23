import { checkName } from '../../../core/check.js';
import { type ErrorChoice, quote } from '../../../core/errors.js';
import type { MapFile } from '../../map-file.js';
import { findNamed, isNumbered, NAMES, type Way } from './names.js';
import type { Painter } from './paint.js';
import { groupBy, type Patch, pathOf } from './sheet.js';
import { anyWord } from './words.js';

const LABELS: Record<Way, string> = {
  layer: 'Layer',
  property: 'Property',
  value: 'IntGrid value',
  group: 'IntGrid group',
  class: 'Class',
  tile: 'Tile',
  wang: 'Terrain',
  enum: 'Tag',
  name: 'Objects named',
};
const SPECIAL_LABELS: Record<string, string | undefined> = {
  'tile:shapes': 'Tiles with a collision shape',
  'tile:animated': 'Animated tiles',
};

const MOST_CHOICES = 40;
const MOST_TILES = 8;

/** A name that a user could give, and what to call it. */
export interface Offer {
  readonly name: string;
  readonly label: string;
}

function offerOf(way: Way, text: string): Offer {
  const name = `${way}:${text}`;
  return { name, label: SPECIAL_LABELS[name] ?? `${LABELS[way]} ${quote(text)}` };
}

/** One offer for each name that `pick` takes from those of the patches. */
function offers(way: Way, patches: readonly Patch[], pick = first): Offer[] {
  return [...groupBy(patches, (patch) => pick(NAMES[way](patch))).keys()].map((text) => offerOf(way, text));
}

type Narrow = (names: readonly string[]) => readonly string[];

const first: Narrow = (names) => names.slice(0, 1);
const all: Narrow = (names) => names;
// A terrain has a short and a long name in turn, and a true property a long and a short one.
const firstOfPairs: Narrow = (names) => names.filter((_, index) => index % 2 === 0);
const trueOnes: Narrow = (names) => firstOfPairs(names).filter((name) => !name.includes('='));

const hasWaterWord = anyWord('water sea ocean lake river pond');
const isBesideWater = anyWord('no not edge shore side bank deco decor decoration plant can shallow');
const namesWater = (name: string) => hasWaterWord(name) && !isBesideWater(name);

/** Finds what a user names, and lists what could be named. */
export class Chooser {
  constructor(
    readonly file: MapFile,
    readonly painter: Painter,
    readonly patches: readonly Patch[],
  ) {}

  /** The patches that an option names. For `kinds`, `kind` says which of them is being named. */
  named(option: 'walls' | 'seeThrough' | 'kinds', names: string | readonly string[], kind?: string): Patch[] {
    const list = [names].flat().map((name) => checkName(name, `Each name in the option "${option}"`));
    const found = list.map((name) => this.find(name));
    // A list of numbers may have been written for many maps, whose tilesets differ.
    const unknown = list.find((name, index) => !found[index] && !(isNumbered(name) && found.some(Boolean)));
    if (unknown === undefined) return found.flatMap((patches) => patches ?? []);
    const problem = `Nothing in this map is named ${quote(unknown)}.`;
    if (option === 'walls') return this.refuse(problem);
    const choices = this.#counted(this.#offers(), (name) => ({ [option]: kind ? `${kind}=${name}` : name }));
    return this.file.ambiguous(`${problem} Choose with the option "${option}":`, choices);
  }

  find(name: string): Patch[] | undefined {
    return findNamed(this.painter.sheet, this.patches, name);
  }

  /** Refuses the map, with the likely choices first. `together` is layers that may be meant as one. */
  refuse(problem: string, together: readonly Patch[] = [], { withWater = false } = {}): never {
    const water = (withWater ? this.waterChoices() : []).map(({ label, options }) => ({
      label,
      options: { ...options, walls: [] },
    }));
    return this.file.ambiguous(`${problem} Choose with the option "walls":`, [...water, ...this.wallChoices(together)]);
  }

  wallChoices(together: readonly Patch[] = []): ErrorChoice[] {
    const likely = offers('layer', together).slice(0, MOST_CHOICES / 2);
    const names = likely.map(({ name }) => name);
    const others = this.#offers().filter(({ name }) => !names.includes(name));
    const asWalls = (walls: string) => ({ walls });
    const whole = () => ({
      label: 'These layers together',
      cells: this.painter.count(names.flatMap((name) => this.find(name) ?? [])),
      options: { walls: names },
    });
    return [
      ...this.#counted(likely, asWalls),
      ...(likely.length > 1 ? [whole()] : []),
      ...this.#counted(others, asWalls),
      { label: 'No walls', cells: 0, options: { walls: [] } },
    ];
  }

  waterChoices(): ErrorChoice[] {
    const { layers, topFirst } = this.painter.sheet;
    // Where nothing has a name, as on an island that is only a picture, the sea is what ripples in the lowest layer.
    const ground = layers.filter(({ holds }) => holds === 'tiles').at(topFirst ? -1 : 0);
    const ripples = this.patches.some(({ layer, animated }) => layer === ground && animated);
    const found = [...this.namedWater(), ...(ripples ? [offerOf('tile', 'animated')] : [])];
    const labelled = found.map(({ name, label }) => ({ name, label: `${label} as water` }));
    return this.#counted(labelled, (name) => ({ kinds: `water=${name}` }));
  }

  /** What its author has called water. */
  namedWater(): Offer[] {
    const cells = this.patches.filter(({ layer, count }) => count && layer.holds !== 'objects');
    const wet =
      (pick: Narrow): Narrow =>
      (names) =>
        pick(names).filter(namesWater);
    return [
      ...offers('wang', cells, wet(firstOfPairs)),
      ...offers('enum', cells, wet(all)),
      ...offers('class', cells, wet(all)),
      ...offers('property', cells, wet(trueOnes)),
      ...offers(
        'value',
        cells.filter(({ kind }) => namesWater(kind)),
      ),
      ...offers(
        'layer',
        cells.filter(({ layer }) => namesWater(layer.name)),
      ),
    ].slice(0, MOST_TILES);
  }

  #counted(offered: readonly Offer[], optionsFor: (name: string) => ErrorChoice['options']): ErrorChoice[] {
    return offered.flatMap(({ name, label }) => {
      const cells = this.painter.count(this.find(name) ?? []);
      return cells ? { label, cells, options: optionsFor(name) } : [];
    });
  }

  #offers(): Offer[] {
    const used = this.patches.filter(({ count }) => count);
    const cells = used.filter(({ layer }) => layer.holds !== 'objects');
    const tiles = cells.filter(({ layer }) => layer.holds === 'tiles' && !layer.generated);
    const byId = (patches: readonly Patch[]) =>
      [...new Set(patches.map(({ id }) => id))].map((id) => offerOf('tile', `${id}`));
    const ids = byId(tiles);
    const isOneLayer = cells.every(({ layer }) => layer === cells[0].layer);
    const commonest = () => byId(tiles.toSorted((a, b) => b.count - a.count)).slice(0, MOST_TILES);
    const shapes = used.filter(isShape);
    const namesakes = [...groupBy(shapes, NAMES.name)].filter(([, { length }]) => length > 1);
    return [
      ...offers('layer', cells),
      ...offers('value', cells),
      ...offers('group', cells),
      ...offers('property', cells, trueOnes),
      ...offers('class', cells, all),
      ...offers('wang', cells, firstOfPairs),
      ...offers('enum', cells, all),
      ...offers('tile', cells, (names) => names.filter((name) => name === 'shapes')),
      // In a map drawn with a handful of tiles, the wall is often simply one of them. In a single layer it has to be.
      ...(ids.length <= MOST_TILES ? ids : isOneLayer ? commonest() : []),
      ...offers('layer', shapes).filter(({ name }) => !cells.some(({ layer }) => name === `layer:${pathOf(layer)}`)),
      ...namesakes.map(([name]) => offerOf('name', name)),
    ].slice(0, MOST_CHOICES);
  }
}

// Walls drawn as objects seldom have a class.
const isShape = ({ layer, id, kind }: Patch) =>
  layer.holds === 'objects' && !kind && layer.objects[id].outline.length > 1;
