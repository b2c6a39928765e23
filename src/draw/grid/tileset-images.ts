import type { PlacedTile, Tileset } from '../../grid/art.js';
import { type Context, newContext } from './canvas.js';
import type { Piece } from './tile-layers.js';

type Picture = HTMLImageElement | HTMLCanvasElement;

interface Loading {
  readonly done: Promise<void>;
  /** Undefined while it loads, and null if it could not be loaded. */
  picture?: Picture | null;
  /** By tint, or by the colour of a silhouette. */
  readonly recoloured: Map<number | string, Picture>;
}

const NO_TINT = 0xffffff;
/** Each recoloured copy of a picture takes as much memory as the picture. */
const MAX_RECOLOURED = 16;

/** A map and its minimap load each picture once. */
const loadings = new WeakMap<Tileset, Loading>();

function load(tileset: Tileset): Loading {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src: tileset.url });
  const { transparent } = tileset;
  const clear = (data: Uint8ClampedArray, byte: number) => {
    if ((data[byte] << 16) + (data[byte + 1] << 8) + data[byte + 2] === transparent) data[byte + 3] = 0;
  };
  const done = image
    .decode()
    .then(() => (transparent === undefined ? image : edited(image, clear)))
    .catch(() => null)
    .then((picture) => {
      loading.picture = picture;
    });
  const loading: Loading = { done, recoloured: new Map() };
  return loading;
}

function edited(picture: Picture, edit: (data: Uint8ClampedArray, byte: number) => void): Picture {
  const context = newContext(picture.width, picture.height);
  context.drawImage(picture, 0, 0);
  const pixels = context.getImageData(0, 0, picture.width, picture.height);
  const { data } = pixels;
  for (let byte = 0; byte < data.length; byte += 4) edit(data, byte);
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

/** Loads the pictures of tilesets. Returns a promise if some are not there yet. */
export function loadTilesets(tilesets: readonly Tileset[]): Promise<unknown> | undefined {
  for (const tileset of tilesets) if (!loadings.has(tileset)) loadings.set(tileset, load(tileset));
  const waiting = tilesets.map((tileset) => loadings.get(tileset)).filter((each) => each?.picture === undefined);
  return waiting.length > 0 ? Promise.all(waiting.map((each) => each?.done)) : undefined;
}

/**
 * The picture to cut a tile from: in the tile's tint, or all in the colour `silhouette`. Undefined while it loads, and null
 * if it could not be loaded.
 */
function pictureFor(tileset: Tileset, { tint }: PlacedTile, silhouette?: string): Picture | null | undefined {
  const { picture, recoloured } = loadings.get(tileset) ?? {};
  const key = silhouette ?? tint;
  if (!picture || !recoloured || key === NO_TINT) return picture;
  if (!recoloured.has(key)) {
    if (recoloured.size >= MAX_RECOLOURED) recoloured.clear();
    recoloured.set(key, silhouette ? filled(picture, silhouette) : tinted(picture, tint));
  }
  return recoloured.get(key);
}

/**
 * Draws a piece at `zoom` times its size, or with `shadow` only its outline, filled. Returns false if it has no picture
 * and will get none.
 */
export function drawTile(
  context: Context,
  tilesets: readonly Tileset[],
  { x, y, tile }: Piece,
  zoom: number,
  shadow?: { readonly silhouette: string; readonly cover: number },
): boolean {
  const picture = tile && tilesets[tile.tileset] ? pictureFor(tilesets[tile.tileset], tile, shadow?.silhouette) : null;
  if (!tile || !picture) return picture !== null;
  const [, , width, height] = tile.source;
  const [a, b, c, d, left, top] = tile.matrix;
  // Its corners go on whole pixels, where they meet those of its neighbours.
  const [cornerX, cornerY] = [Math.round((x + left) * zoom), Math.round((y + top) * zoom)];
  const alongX = (part: number, side: number) => (Math.round((x + left + part * side) * zoom) - cornerX) / side;
  const alongY = (part: number, side: number) => (Math.round((y + top + part * side) * zoom) - cornerY) / side;
  context.save();
  context.transform(alongX(a, width), alongY(b, width), alongX(c, height), alongY(d, height), cornerX, cornerY);
  context.globalAlpha = tile.opacity * (shadow?.cover ?? 1);
  context.drawImage(picture, ...tile.source, 0, 0, width, height);
  context.restore();
  return true;
}

const tinted = (picture: Picture, tint: number) =>
  edited(picture, (data, byte) => {
    for (let channel = 0; channel < 3; channel++) data[byte + channel] *= ((tint >> (16 - 8 * channel)) & 255) / 255;
  });

function filled(picture: Picture, colour: string): Picture {
  const context = newContext(picture.width, picture.height);
  context.drawImage(picture, 0, 0);
  context.globalCompositeOperation = 'source-in';
  context.fillStyle = colour;
  context.fillRect(0, 0, picture.width, picture.height);
  return context.canvas;
}
