import type { Board } from '../../board/board.js';
import { FoglineError } from '../../core/errors.js';
import { checkLimit } from '../../core/limits.js';
import type { VectorView } from '../../vector/view.js';
import { type BoardPictureOptions, boardToSvg, type VectorPictureOptions, vectorToSvg } from './svg.js';

const MAX_SIDE = 16_384;

/** A page of a board as a PNG file. It needs a browser page, which does the painting. */
export async function boardToPng(board: Board, options?: BoardPictureOptions): Promise<Blob> {
  return paint(boardToSvg(board, options));
}

/** What a view knows, as a PNG file, which holds nothing of the picture's unseen parts. It needs a browser page. */
export async function vectorToPng(view: VectorView, options?: VectorPictureOptions): Promise<Blob> {
  return paint(vectorToSvg(view, options));
}

async function paint(svg: string): Promise<Blob> {
  if (typeof document === 'undefined') {
    throw new FoglineError('unsupported', 'Painting a PNG needs a browser page. Elsewhere, convert the SVG.');
  }
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  try {
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    checkLimit(Math.max(width, height), MAX_SIDE, 'pixels along a side of the picture');
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    canvas.getContext('2d')?.drawImage(image, 0, 0, width, height);
    const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/png'));
    if (png) return png;
    throw new FoglineError('limit', `This browser cannot paint ${width} × ${height} pixels. Use a smaller scale.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
