// How a board is stored. A level's picture can be many megabytes, so each level is written once, apart from the pages.
import { type Board, loadBoard, saveBoard, type VectorLevel } from 'fogline';
import { idOfLevel, keep, recall } from '../shell/index.js';

export interface StoredBoard {
  readonly pages: string;
  /** The key of its level. */
  readonly level: string;
}

const keys = new WeakMap<VectorLevel, string>();
/** The levels that this tab has read or written, by their keys. */
const levels = new Map<string, VectorLevel>();
const stored = new Set<string>();

/** Makes boards on this level ready to be stored, and returns the level's id. */
export async function prepareLevel(level: VectorLevel): Promise<string> {
  const id = await idOfLevel(level);
  keys.set(level, `level:${id}`);
  levels.set(`level:${id}`, level);
  return id;
}

export function encodeBoard(board: Board): StoredBoard {
  const level = keys.get(board.baseLevel) as string;
  if (!stored.has(level)) {
    stored.add(level);
    void keep(level, board.baseLevel).then((kept) => kept || stored.delete(level));
  }
  return { pages: saveBoard(board, { withLevel: false }), level };
}

export async function decodeBoard({ pages, level: key }: StoredBoard): Promise<Board> {
  const level = levels.get(key) ?? (await recall<VectorLevel>(key));
  if (!level) throw new Error('Its map is no longer stored.');
  const board = loadBoard(pages, { level });
  if (!levels.has(key)) stored.add(key);
  keys.set(board.baseLevel, keys.get(board.baseLevel) ?? key);
  levels.set(key, board.baseLevel);
  return board;
}

/** Fogline 0.1 kept a board's pages under its key, and its level beside them. The level stays where it is. */
export async function readOldBoard(key: string): Promise<StoredBoard | undefined> {
  const pages = await recall<string>(key);
  return pages === undefined ? undefined : { pages, level: `${key}:level` };
}

/** How a board is being looked at. */
export interface Screen {
  /** The side whose fog is shown, or '' for none. */
  readonly side: string;
  readonly flipped: boolean;
  readonly drawing: boolean;
}

/**
 * Each tab has its own, so that a reload of a player's tab never shows the game master's. A new tab begins with the one
 * that was chosen last.
 */
export function keepScreen(mapKey: string, screen: Screen): void {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(`fogline-${mapKey}`, JSON.stringify(screen));
  } catch {
    // Where storage is forbidden, the page already warns that work is not kept.
  }
}

export function recallScreen(mapKey: string): Partial<Screen> {
  const key = `fogline-${mapKey}`;
  try {
    return { ...JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? '{}') };
  } catch {
    return {};
  }
}
