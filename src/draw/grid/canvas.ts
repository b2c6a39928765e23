import type { Rgb } from '../colour.js';
import type { Artist } from './art.js';
import { ART_SIZE, DASH, GLYPH_SIZE, type Shape } from './shapes.js';

export type Context = CanvasRenderingContext2D;

export function newContext(width: number, height: number, settings?: CanvasRenderingContext2DSettings): Context {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', settings) as Context;
}

/** Gives a context's canvas a size, which also clears it and resets its state. */
export function resized(context: Context, width: number, height: number): Context {
  Object.assign(context.canvas, { width, height });
  return context;
}

/** Runs `draw` with the cell of `size` pixels at (x, y) as the unit square. */
export function inCell(context: Context, x: number, y: number, size: number, draw: () => void): void {
  context.save();
  context.transform(size, 0, 0, size, x, y);
  try {
    draw();
  } catch (error) {
    // A game's faulty `paint` must not leave the rest of the map undrawn.
    reportError(error);
  }
  context.restore();
}

/** Paints shapes into the unit square. Call it within `inCell`, which restores the context. */
export function paintShapes(context: Context, shapes: readonly Shape[], artist: Artist): void {
  const alpha = context.globalAlpha;
  context.scale(1 / ART_SIZE, 1 / ART_SIZE);
  for (const { d, glyph, colour, width, opacity = 1, dashed, matrix } of shapes) {
    if (matrix) {
      context.save();
      context.transform(...matrix);
    }
    context.globalAlpha = alpha * opacity;
    context.fillStyle = context.strokeStyle = artist.colour(colour);
    if (glyph) {
      context.font = `700 ${GLYPH_SIZE}px system-ui, sans-serif`;
      context.textAlign = 'center';
      context.textBaseline = 'middle';
      context.fillText(glyph, 12, 12.6, ART_SIZE);
    } else if (width) {
      context.lineWidth = width;
      context.setLineDash(dashed ? [DASH] : []);
      context.stroke(new Path2D(d));
    } else context.fill(new Path2D(d));
    if (matrix) context.restore();
  }
}

/** Any colour that the browser knows. */
export function readColour(colour: string): Rgb | undefined {
  const [red, green, blue, alpha] = new Uint8Array(Uint32Array.of(pixelOf(colour, 'transparent')).buffer);
  return alpha > 0 ? [red, green, blue] : undefined;
}

/** Any CSS colour as the 32 bits of a pixel. */
export function pixelOf(colour: string, ifUnknown = 'black'): number {
  const context = newContext(1, 1, { willReadFrequently: true });
  context.fillStyle = ifUnknown;
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  return new Uint32Array(context.getImageData(0, 0, 1, 1).data.buffer)[0];
}
