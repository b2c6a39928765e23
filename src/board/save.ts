import { checkList, checkObject, checkOneOf, refuse } from '../core/check.js';
import { FoglineError } from '../core/errors.js';
import { INTERNALS } from '../core/internals.js';
import { checkLimit, MAX_FILE_BYTES } from '../core/limits.js';
import { decodeText } from '../core/text.js';
import { createVectorLevel, type VectorLevelInput } from '../vector/level.js';
import { Board } from './board.js';
import { type Page, uniqueList } from './page.js';

const FORMAT = 'fogline-board';
const VERSION = 1;

export interface SaveBoardOptions {
  /** `false` leaves out the level and its picture, which `loadBoard` must then be given. Defaults to true. */
  readonly withLevel?: boolean;
}

export interface LoadBoardOptions {
  /** Opens the pages on this level in place of the saved one, such as a newer export of the same map. */
  readonly level?: VectorLevelInput;
}

interface SavedBoard {
  readonly format: string;
  readonly version: number;
  readonly page?: string;
  readonly pages: readonly Partial<Page>[];
  readonly level?: VectorLevelInput;
}

/** The board as JSON text, with its level and picture, but without its undo history. */
export function saveBoard(board: Board, options: SaveBoardOptions = {}): string {
  if (!(board instanceof Board)) refuse('The board', 'a Board', board);
  const { withLevel = true } = checkObject(options, 'The options', ['withLevel']);
  const level = checkOneOf(withLevel, [true, false], 'The option "withLevel"') ? board.level : undefined;
  const saved: SavedBoard = { format: FORMAT, version: VERSION, page: board.page.id, pages: board.pages, level };
  return `${JSON.stringify(saved)}\n`;
}

/** Opens what `saveBoard` wrote, in this version or any earlier one. Takes the text or a file's bytes. */
export function loadBoard(source: string | Uint8Array, options: LoadBoardOptions = {}): Board {
  const { level } = checkObject(options, 'The options', ['level']);
  const otherLevel = level === undefined ? undefined : createVectorLevel(level);
  const saved = parse(source);
  if (saved?.format !== FORMAT) {
    throw new FoglineError('unknown-format', `This is not a saved board: it lacks "format": "${FORMAT}".`);
  }
  const { version } = saved;
  if (!Number.isInteger(version) || version < 1) at('version', () => refuse('It', 'a whole number from 1', version));
  if (version > VERSION) {
    const versions = `This board has version ${version}, and this Fogline reads up to version ${VERSION}.`;
    throw new FoglineError('newer-version', `${versions} Update Fogline to open it.`);
  }
  at('the top', () => checkObject(saved, 'The board', ['format', 'version', 'page', 'pages', 'level']));
  const ownLevel = () => saved.level ?? refuse('It', 'in the file, or given as the option "level"', saved.level);
  const board = new Board(otherLevel ?? at('level', () => createVectorLevel(ownLevel())));
  at('pages', () => checkList(saved.pages, 'They').length || refuse('They', 'one or more', saved.pages));
  const checked = saved.pages.map((page, index) => at(`pages[${index}]`, () => board[INTERNALS].checkPage(page)));
  const pages = at('pages', () => uniqueList(checked, 'page'));
  at('page', () => board[INTERNALS].open(pages, saved.page ?? pages[0].id));
  return board;
}

function parse(source: string | Uint8Array): SavedBoard | null {
  if (typeof source !== 'string' && !ArrayBuffer.isView(source)) refuse('A saved board', 'text or bytes', source);
  checkLimit(source.length, MAX_FILE_BYTES, 'bytes in a saved board');
  const text = typeof source === 'string' ? source.replace(/^\ufeff/, '') : decodeText(source);
  try {
    if (text === undefined) throw new Error('it is neither UTF-8 nor UTF-16');
    return JSON.parse(text);
  } catch (error) {
    const reason = reasonOf(error as Error);
    throw new FoglineError('bad-file', `This is not a saved board, or it is cut short or damaged: ${reason}.`);
  }
}

/** A message quotes the file, and may reach a terminal. */
const reasonOf = ({ message }: Error) => message.replace(/\p{Cc}+/gu, ' ');

/** Says where in the file a check failed. */
function at<T>(place: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof FoglineError)) throw error;
    const code = error.code === 'limit' || error.code === 'outside' ? error.code : 'bad-file';
    throw new FoglineError(code, `This saved board cannot be opened. At ${place}: ${reasonOf(error)}`);
  }
}
