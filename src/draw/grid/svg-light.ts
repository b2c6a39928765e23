// The light of a dark world in an SVG, as small pictures that fill the outline of what is in sight.
import type { Point } from '../../core/point.js';
import { parseColour } from '../colour.js';
import { type Box, idFor, tag } from '../svg.js';
import type { Palette } from '../theme.js';
import type { Artist } from './art.js';
import { outlines } from './svg-outlines.js';
import { boxAround, VeilPicture } from './svg-veil.js';
import { type Covers, GLOW, OVER_GLOW } from './veil.js';

export function lightOver(artist: Artist, area: Box, cellSize: number, smooth: boolean): string {
  const { view, theme, tiling } = artist;
  const isInSight = (at: Point) => view.fog(at) === 'visible' || undefined;
  const inSight = boxAround(area, isInSight);
  if (!inSight) return '';
  const picture = new VeilPicture(artist, inSight, cellSize);
  const { frame } = picture;
  const d = outlines(tiling, inSight, isInSight).get(true);

  function layer(name: string, covers: Covers, style?: string): string {
    const { rest, masks } = separated((palette) => picture.paint({ ...covers, palette, smooth }), theme);
    const image = picture.imageOf(rest);
    const id = idFor(image + d);
    const pattern = tag('pattern', { id, ...frame, patternUnits: 'userSpaceOnUse' }, image);
    const fill = `url(#${id})`;
    if (masks.length === 0) return pattern + tag('path', { class: name, d, fill, style });
    const colours = masks.map(({ colour, data }) => {
      const mask = picture.imageOf(data, { x: frame.x, y: frame.y });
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
