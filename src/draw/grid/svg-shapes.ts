import { escapeXml, short, tag } from '../svg.js';
import type { Artist } from './art.js';
import { DASH, GLYPH_SIZE, type Shape } from './shapes.js';
import type { TileArt } from './tile-art.js';

export function artToSvg({ shapes, turned, relief }: TileArt, artist: Artist): string {
  const transform = turned ? 'matrix(0 1 1 0 0 0)' : undefined;
  return tag('g', { transform }, shapesToSvg(shapes, artist)) + shapesToSvg(relief, artist).join('');
}

export function shapesToSvg(shapes: readonly Shape[], artist: Artist): string[] {
  return shapes.map(({ d, glyph, colour, width, opacity, dashed, matrix }) => {
    const transform = matrix && `matrix(${matrix.map(short).join(' ')})`;
    const paint = artist.colour(colour);
    if (glyph) {
      const centred = { x: 12, y: 12, 'text-anchor': 'middle', 'dominant-baseline': 'central' };
      return tag(
        'text',
        { ...centred, 'font-size': GLYPH_SIZE, 'font-weight': 700, fill: paint, transform },
        escapeXml(glyph),
      );
    }
    const stroke = {
      fill: 'none',
      stroke: paint,
      'stroke-width': width,
      'stroke-dasharray': dashed ? DASH : undefined,
    };
    return d ? tag('path', { d, ...(width ? stroke : { fill: paint }), opacity, transform }) : '';
  });
}
