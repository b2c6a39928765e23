// Pictures as pixels, which only a browser can paint.
import type { VectorPicture } from 'fogline';

export async function decoded(url: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return image;
}

/** A canvas of this size, with an image stretched over it. */
export function painted(image: CanvasImageSource, width: number, height: number): CanvasRenderingContext2D {
  const size = { width: Math.max(1, Math.round(width)), height: Math.max(1, Math.round(height)) };
  const brush = Object.assign(document.createElement('canvas'), size).getContext('2d') as CanvasRenderingContext2D;
  brush.imageSmoothingQuality = 'high';
  brush.drawImage(image, 0, 0, size.width, size.height);
  return brush;
}

export const pictureOf = ({ canvas }: CanvasRenderingContext2D): VectorPicture => ({
  type: 'image/png',
  url: canvas.toDataURL(),
});
