import type { Board } from '../../board/board.js';
import { FoglineError } from '../../core/errors.js';
import { checkLimit } from '../../core/limits.js';
import { type BoardPictureOptions, boardToSvg } from './svg.js';

const MAX_SIDE = 16_384;

/** A page of a board as a PNG file. It needs a browser page, which does the painting. */
export async function boardToPng(board: Board, options?: BoardPictureOptions): Promise<Blob> {
  const svg = boardToSvg(board, options);
  if (typeof document === 'undefined') {
    throw new FoglineError('unsupported', 'boardToPng needs a browser page. Elsewhere, convert what boardToSvg gives.');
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
