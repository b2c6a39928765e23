import type { Box } from '../svg.js';
import { aligned, cellsIn, grown } from './area.js';
import type { Artist } from './art.js';
import { type Context, newContext, readColour, resized } from './canvas.js';
import { HexVeil } from './hex-veil.js';
import { scaledBox } from './screen.js';
import type { Piece, TileLayers } from './tile-layers.js';
import { drawTile } from './tileset-images.js';
import { BY_DAY, type Covers, GLOW, OVER_GLOW, Veil } from './veil.js';

/** The veil is worked out at this many points along a unit of the flat plane, and the canvas blends between them. */
const POINTS = { squares: 8, hexes: 12 };

/** Lays fog and light over tile art. The veil is made flat, and then stretched or turned onto the ground. */
export class ArtFog {
  readonly #artist: Artist;
  readonly #layers: TileLayers;
  readonly #glow: Veil | undefined;
  readonly #shade: Veil;
  readonly #flat = newContext(1, 1);
  readonly #holed = newContext(1, 1);

  constructor(artist: Artist, layers: TileLayers) {
    const { view, theme } = artist;
    const veil = (covers: Covers) => new Veil(view, { ...covers, palette: theme, parse: readColour, smooth: true });
    this.#artist = artist;
    this.#layers = layers;
    this.#glow = view.dark ? veil(GLOW) : undefined;
    this.#shade = veil(view.dark ? OVER_GLOW : BY_DAY);
  }

  /** Over a box of the screen, in a context that has `size` pixels to a unit of it. */
  paint(context: Context, box: Box, size: number, pieces: readonly Piece[]): void {
    if (this.#artist.view.player === undefined || (pieces.length === 0 && !this.#hasBacking(box))) return;
    const layers = this.#layers;
    if (this.#glow) {
      context.globalCompositeOperation = 'overlay';
      this.#layOnGround(context, this.#glow, box, size);
      context.globalCompositeOperation = 'source-over';
    }
    const standing = pieces.filter((piece) => layers.stands(piece));
    if (standing.length === 0) {
      this.#layOnGround(context, this.#shade, box, size);
      return;
    }
    // What stands is cut out of the veil, and the hole is filled with the shade of its own cell.
    const { x, y, width, height } = scaledBox(box, size);
    const holed = resized(this.#holed, width, height);
    holed.translate(-x, -y);
    this.#layOnGround(holed, this.#shade, box, size);
    const zoom = size / layers.screen.unit;
    const silhouette = this.#artist.colour('gloom');
    holed.imageSmoothingEnabled = zoom < 1;
    for (const piece of standing) {
      holed.globalCompositeOperation = 'destination-out';
      drawTile(holed, layers.tilesets, piece, zoom);
      holed.globalCompositeOperation = 'lighter';
      const cover = this.#shade.shadeAt(piece.at).tint[3];
      if (cover > 0) drawTile(holed, layers.tilesets, piece, zoom, { silhouette, cover });
    }
    context.drawImage(holed.canvas, x, y);
  }

  #hasBacking(box: Box): boolean {
    return [...cellsIn(this.#layers.screen.cellsOver(box))].some((at) => this.#layers.backingAt(at));
  }

  #layOnGround(context: Context, veil: Veil, box: Box, size: number): void {
    const { screen } = this.#layers;
    const { flat } = screen;
    const points = flat.hex ? POINTS.hexes : POINTS.squares;
    // With a margin, or the picture's edges would be blended with nothing.
    const area = aligned(flat.boxOf(grown(screen.cellsOver(box), 1)), 1);
    const image = new ImageData(area.width * points, area.height * points);
    if (flat.hex) {
      const places = (start: number, length: number) =>
        Array.from({ length }, (_, pixel) => ({ middle: start + (pixel + 0.5) / points, reach: 0.5 / points }));
      const { width, height } = image;
      new HexVeil(veil, flat).paint(
        image,
        { x: 0, y: 0, width, height },
        places(area.x, width),
        places(area.y, height),
      );
    } else veil.paint(cellsIn(area), image, area, points);
    resized(this.#flat, image.width, image.height).putImageData(image, 0, 0);
    context.save();
    context.scale(size / screen.unit, size / screen.unit);
    context.transform(...screen.toPixels);
    context.drawImage(this.#flat.canvas, area.x, area.y, area.width, area.height);
    context.restore();
  }
}
