// The light of a dark world in an SVG, as small pictures that fill the outline of what is in sight.
import type { Point } from '../../core/point.js';
import { parseColour } from '../colour.js';
import { pngAddress } from '../png.js';
import { type Box, idFor, tag } from '../svg.js';
import type { Palette } from '../theme.js';
import { boxUnder, cellsIn, grown, union } from './area.js';
import type { Artist } from './art.js';
import { HexVeil } from './hex-veil.js';
import { outlines } from './svg-outlines.js';
import { type Covers, GLOW, OVER_GLOW, SOFT, Veil } from './veil.js';

/** A picture has at most this many pixels along a cell's side, and about this many in all. */
const POINTS = { squares: 8, hexes: 16 };
const PIXELS = 1_000_000;

export function lightOver({ view, theme, tiling }: Artist, area: Box, cellSize: number): string {
  const isInSight = (at: Point) => view.fog(at) === 'visible' || undefined;
  let inSight: Box | undefined;
  for (const at of cellsIn(area)) if (isInSight(at)) inSight = union(inSight, boxUnder(at));
  if (!inSight) return '';
  // With a margin, or the picture's edges would be blended with nothing.
  const box = tiling.boxOf(grown(inSight, 1));
  const most = Math.min(
    tiling.hex ? POINTS.hexes : POINTS.squares,
    cellSize,
    Math.sqrt(PIXELS / box.width / box.height),
  );
  const size = most < SOFT ? 1 : Math.floor(most);
  const [width, height] = [Math.ceil(box.width * size), Math.ceil(box.height * size)];
  const frame = { ...box, width: width / size, height: height / size };
  const d = outlines(tiling, inSight, isInSight).get(true);

  function paint(covers: Covers, palette: Palette): Uint8ClampedArray {
    const picture = { data: new Uint8ClampedArray(4 * width * height), width };
    const veil = new Veil(view, { ...covers, palette });
    const places = (start: number, length: number) =>
      Array.from({ length }, (_, pixel) => ({
        middle: start + (pixel + 0.5) / size,
        reach: size > 1 ? 0.5 / size : 0,
      }));
    if (tiling.hex) {
      const all = { x: 0, y: 0, width, height };
      new HexVeil(veil, tiling, size > 1).paint(picture, all, places(box.x, width), places(box.y, height));
    } else veil.paint(cellsIn(box), picture, box, size);
    return picture.data;
  }

  function layer(name: string, covers: Covers, style?: string): string {
    const imageOf = (data: Uint8ClampedArray, corner?: Point) =>
      tag('image', {
        ...corner,
        width: frame.width,
        height: frame.height,
        'image-rendering': size === 1 ? 'pixelated' : undefined,
        href: pngAddress(data, width, height),
      });
    const { rest, masks } = separated((palette) => paint(covers, palette), theme);
    const image = imageOf(rest);
    const id = idFor(image + d);
    const pattern = tag('pattern', { id, ...frame, patternUnits: 'userSpaceOnUse' }, image);
    const fill = `url(#${id})`;
    if (masks.length === 0) return pattern + tag('path', { class: name, d, fill, style });
    const colours = masks.map(({ colour, data }) => {
      const mask = imageOf(data, { x: box.x, y: box.y });
      return tag('mask', { id: idFor(mask) }, mask) + tag('path', { d, fill: colour, mask: `url(#${idFor(mask)})` });
    });
    return pattern + tag('g', { class: name, style }, [tag('path', { d, fill }), ...colours]);
  }
  return layer('glow', GLOW, 'mix-blend-mode:overlay') + layer('shade', OVER_GLOW);
}

/**
 * Only the page knows a colour such as `var(--fog-night)`, so it cannot be baked into a picture. This splits a veil into a mask
 * for each such colour, and a picture of the rest to lie under them.
 *
 * The veil is painted with red in place of them all, and then with green in place of one at a time. The green that a pixel
 * gains is that colour's share of it.
 */
function separated(paint: (palette: Palette) => Uint8ClampedArray, theme: Palette) {
  const unknown = (['torch', 'night', 'gloom'] as const).filter((name) => !parseColour(theme[name]));
  const inRed = { ...theme, ...Object.fromEntries(unknown.map((name) => [name, '#f00'])) };
  const rest = paint(inRed);
  const masks = unknown.map((name) => ({ colour: theme[name], data: paint({ ...inRed, [name]: '#0f0' }) }));
  for (let byte = 0; masks.length > 0 && byte < rest.length; byte += 4) {
    const cover = rest[byte + 3] / 255;
    // The share of the pixel that the masks above this one have taken.
    let taken = 0;
    for (const { data } of [...masks].reverse()) {
      const share = (Math.max(0, data[byte + 1] - rest[byte + 1]) / 255) * cover;
      data.set([255, 255, 255, (255 * share) / (1 - taken)], byte);
      taken += share;
    }
    rest[byte] = (rest[byte] * cover - 255 * taken) / (cover - taken);
    for (const channel of [1, 2]) rest[byte + channel] *= cover / (cover - taken);
    rest[byte + 3] = (255 * (cover - taken)) / (1 - taken);
  }
  return { rest, masks: masks.filter(({ data }) => data.some((value, byte) => byte % 4 === 3 && value > 0)) };
}
