import { type Board, saveBoard, type VectorLevel } from 'fogline';
import { keep, recall } from '../shell/index.js';

const waiting = new Map<string, Board>();
/** A level's picture can be many megabytes, so it is written once, and not with each move of a drag. */
const written = new Map<string, VectorLevel>();
let writing = false;

/** Keeps a board across reloads. While one write is under way, later changes wait and go as one. */
export async function keepBoard(key: string, board: Board): Promise<void> {
  waiting.set(key, board);
  if (writing) return;
  writing = true;
  delete document.body.dataset.stored;
  for (const [next, latest] of waiting) {
    waiting.delete(next);
    if (written.get(next) !== latest.level && !(await keep(`${next}:level`, latest.level))) continue;
    written.set(next, latest.level);
    await keep(next, saveBoard(latest, { withLevel: false }));
  }
  writing = false;
  document.body.dataset.stored = '';
}

export async function recallBoard(key: string): Promise<{ pages: string; level?: VectorLevel } | undefined> {
  const [pages, level] = await Promise.all([recall<string>(key), recall<VectorLevel>(`${key}:level`)]);
  return pages === undefined ? undefined : { pages, level };
}
