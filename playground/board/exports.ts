// The files that are made of a board for other programs.
import { maskPicture, type VectorLevel, type VectorPicture, type VectorView } from 'fogline';
import { writeLevel } from 'fogline/formats';
import { decoded, painted, pictureOf } from './pixels.js';

/** In pixels: the longer side of a picture in an SVG, at most. A drawing is painted at this size. */
const LONGEST_SIDE = 3000;
/** In pixels: the side of a cell of a drawing, and the least that a tabletop takes. */
const [DRAWN_CELL, LEAST_CELL] = [70, 20];

const isDrawing = ({ url }: VectorPicture) => url.startsWith('data:image/svg');

/** A copy with only what a view has seen. An SVG that merely masked the whole picture would still hold the rest. */
export async function seenPart(view: VectorView, picture: VectorPicture): Promise<VectorPicture> {
  const image = await decoded(picture.url);
  const size = isDrawing(picture) ? view : image;
  const scale = Math.min(LONGEST_SIDE / Math.max(size.width, size.height), isDrawing(picture) ? Infinity : 1);
  const brush = painted(image, size.width * scale, size.height * scale);
  const { data, width, height } = maskPicture(view, brush.getImageData(0, 0, brush.canvas.width, brush.canvas.height));
  brush.putImageData(new ImageData(data, width, height), 0, 0);
  return pictureOf(brush);
}

/** A Universal VTT file of a map that is this many cells wide, and notes on what it cannot hold. */
export async function toUvtt(level: VectorLevel, across: number): Promise<{ text: string; notes: string[] }> {
  const cellSize = level.width / across;
  const picture = level.picture && (await inWholeCells(level.picture, across, level.height / cellSize));
  const notes: string[] = [];
  const text = writeLevel({ ...level, picture }, { format: 'uvtt', cellSize, onNote: (note) => notes.push(note) });
  return { text, notes };
}

/** The format takes no SVG, and counts whole pixels to a cell. A picture that suits it stays as it is. */
async function inWholeCells(picture: VectorPicture, across: number, down: number): Promise<VectorPicture> {
  const image = await decoded(picture.url);
  const cell = isDrawing(picture) ? DRAWN_CELL : Math.max(Math.round(image.width / across), LEAST_CELL);
  const suits = !isDrawing(picture) && Math.hypot(cell * across - image.width, cell * down - image.height) <= 1;
  return suits ? picture : pictureOf(painted(image, cell * across, cell * down));
}
