import * as v from 'valibot';
import type { Point } from '../../../core/point.js';
import type { MapFile } from '../../map-file.js';
import { count, pixels, text } from '../editor/schemas.js';
import { rectangle, type SheetObject, type Size } from '../editor/sheet.js';
import { Part } from './part.js';
import { classOf, findTile, GID_MASK, readTilesets, type Tileset } from './tilesets.js';

const maybe = v.optional(pixels);
const Fields = v.object({
  id: v.optional(count),
  name: v.optional(v.string()),
  template: text,
  gid: v.optional(count),
  x: maybe,
  y: maybe,
  width: maybe,
  height: maybe,
  rotation: maybe,
});
const Corners = v.pipe(v.array(v.object({ x: pixels, y: pixels })), v.minLength(1, 'A shape needs a corner.'));

interface Template {
  readonly object: Part;
  readonly tilesets: readonly Tileset[];
}

/** A template's object, and the tileset that its gid counts in. */
export function templateParts(file: MapFile): { object: Part; tilesets: Part[] } {
  const root = Part.root(file, 'template');
  const tileset = root.child('tileset');
  return {
    object: root.child('object') ?? root.fail('This template has no object.'),
    tilesets: tileset ? [tileset] : [],
  };
}

function cornersOf(object: Part | undefined, shape: 'polygon' | 'polyline'): Point[] | undefined {
  if (!object?.element) {
    return object?.fields[shape] === undefined ? undefined : object.read(v.object({ [shape]: Corners }))[shape];
  }
  const child = object.child(shape);
  const pairs = child?.element?.attributes.points?.trim().split(/\s+/) ?? [];
  const corners = pairs.map((pair) => pair.split(',')).map(([x, y]) => ({ x, y }));
  return child && object.file.check(Corners, corners, child.place);
}

const isEllipse = (object?: Part) => Boolean(object?.element ? object.child('ellipse') : object?.fields.ellipse);

const ellipse = (width: number, height: number) =>
  Array.from({ length: 32 }, (_, step) => ({
    x: (width / 2) * (1 + Math.cos((step * Math.PI) / 16)),
    y: (height / 2) * (1 + Math.sin((step * Math.PI) / 16)),
  }));

/** Reads the objects of one map. */
export class ObjectReader {
  readonly #templates = new Map<string, Template>();

  /** `isometricCell` is the side of a cell, in an isometric map. */
  constructor(
    readonly tilesets: readonly Tileset[],
    readonly isometricCell: number | undefined,
  ) {}

  async read(part: Part, offset: Point): Promise<SheetObject> {
    const own = part.read(Fields);
    const template = own.template ? await this.#template(part.file, own.template) : undefined;
    const base = template?.object;
    const { id, name = '', gid, x = 0, y = 0, rotation = 0, ...size } = { ...base?.read(Fields), ...own };
    const tilesets = own.gid === undefined && template ? template.tilesets : this.tilesets;
    const tile = gid ? findTile(tilesets, gid & GID_MASK) : undefined;
    const natural = tile?.traits.size ?? {
      width: tile?.tileset?.tilewidth ?? 0,
      height: tile?.tileset?.tileheight ?? 0,
    };
    const { width = natural.width, height = natural.height } = size;

    const line = cornersOf(part, 'polyline') ?? cornersOf(base, 'polyline');
    let outline = line ?? cornersOf(part, 'polygon') ?? cornersOf(base, 'polygon');
    if (tile) outline = this.#tileOutline({ width, height }, natural, tile.tileset);
    else if (!width && !height) outline ??= [{ x: 0, y: 0 }];
    outline ??= isEllipse(part) || isEllipse(base) ? ellipse(width, height) : rectangle(0, 0, width, height);

    // Rounded, so that a quarter turn lands exactly on the edges of cells.
    const [cos, sin] = [Math.cos, Math.sin].map((of) => Math.round(of((rotation * Math.PI) / 180) * 1e12) / 1e12);
    return {
      id: id === undefined ? '' : `${id}`,
      name,
      kind: classOf(part) || (base && classOf(base)) || tile?.traits.kind || '',
      properties: { ...tile?.traits.properties, ...base?.properties(), ...part.properties() },
      inTileset: tile?.traits.inTileset,
      projectClasses: [part, base].flatMap((each) => each?.propertyClasses() ?? []),
      picture: tile !== undefined,
      line: Boolean(line && line.length > 1),
      outline: outline.map((at) => ({
        x: offset.x + x + at.x * cos - at.y * sin,
        y: offset.y + y + at.x * sin + at.y * cos,
      })),
    };
  }

  /** A tile object hangs from its bottom left corner, unless its tileset says otherwise. */
  #tileOutline({ width, height }: Size, natural: Size, tileset?: Tileset): Point[] {
    const cell = this.isometricCell;
    // An isometric picture stands upright, with its foot in the lowest corner of one cell.
    if (cell) return rectangle(-cell, -cell, cell, cell);
    const { objectalignment: alignment, offset = { x: 0, y: 0 } } = tileset ?? {};
    const anchor = alignment && alignment !== 'unspecified' ? alignment : 'bottomleft';
    const share = (none: string, all: string) => (anchor.includes(none) ? 0 : anchor.includes(all) ? 1 : 0.5);
    // The tileset's offset is stretched with the picture.
    const x = offset.x * (natural.width ? width / natural.width : 1) - width * share('left', 'right');
    const y = offset.y * (natural.height ? height / natural.height : 1) - height * share('top', 'bottom');
    return rectangle(x, y, width, height);
  }

  async #template(map: MapFile, source: string): Promise<Template> {
    let template = this.#templates.get(source);
    if (!template) {
      const { object, tilesets } = templateParts(await map.open(source, 'template'));
      template = { object, tilesets: await readTilesets(tilesets) };
      this.#templates.set(source, template);
    }
    return template;
  }
}
