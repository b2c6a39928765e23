import { checkList, checkObject, checkOneOf, refuse, unknownId } from '../core/check.js';
import { FoglineError } from '../core/errors.js';
import { INTERNALS } from '../core/internals.js';
import { checkLimit, MAX_FILE_BYTES } from '../core/limits.js';
import { checkPlayer, type Share } from '../core/roster.js';
import { decodeText } from '../core/text.js';
import { createVectorLevel, type VectorLevelInput } from '../vector/level.js';
import { Board } from './board.js';
import { NO_EDITS, type StoredEdits, sameEdits, storedEdits } from './level-edits.js';
import type { Memory } from './memory.js';
import { checkPage, type Page, uniqueList } from './page.js';

const FORMAT = 'fogline-board';
const VERSION = 2;
const KEYS_1 = ['format', 'version', 'page', 'pages', 'level'];
const KEYS_2 = [...KEYS_1, 'edits', 'dark', 'shares', 'fog'];
const MAX_SIDES = 1000;

export interface SaveBoardOptions {
  /** `false` leaves out the level and its picture, which `loadBoard` must then be given. Edits to it stay in. Defaults to true. */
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
  /** From version 2, as are the next three. Each is left out if there is nothing to say. */
  readonly edits?: StoredEdits;
  readonly dark?: boolean;
  readonly shares?: readonly Share[];
  readonly fog?: SavedFog;
  /** Before the edits. */
  readonly level?: VectorLevelInput;
}

/** What each side remembers of a map of this size. */
interface SavedFog {
  readonly width: number;
  readonly height: number;
  readonly sides: readonly Memory[];
}

/** The board as JSON text, with its level, its picture and what each side remembers, but without its undo history. */
export function saveBoard(board: Board, options: SaveBoardOptions = {}): string {
  if (!(board instanceof Board)) refuse('The board', 'a Board', board);
  const { withLevel = true } = checkObject(options, 'The options', ['withLevel']);
  const { plan, fog } = board[INTERNALS];
  const { width, height } = board.baseLevel;
  const saved: SavedBoard = {
    format: FORMAT,
    version: VERSION,
    page: plan.page.id,
    pages: plan.pages,
    edits: sameEdits(plan.edits, NO_EDITS) ? undefined : storedEdits(plan.edits),
    dark: plan.dark || undefined,
    shares: plan.shares.length > 0 ? plan.shares : undefined,
    fog: fog && { width, height, sides: fog.memories() },
    level: checkOneOf(withLevel, [true, false], 'The option "withLevel"') ? board.baseLevel : undefined,
  };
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
  at('the top', () => checkObject(saved, 'The board', version === 1 ? KEYS_1 : KEYS_2));
  const ownLevel = () => saved.level ?? refuse('It', 'in the file, or given as the option "level"', saved.level);
  const board = new Board(otherLevel ?? at('level', () => createVectorLevel(ownLevel())));
  const { editor, open } = board[INTERNALS];
  const edits = at('edits', () => (saved.edits === undefined ? NO_EDITS : editor.read(saved.edits)));
  const doors = new Map(editor.level(edits).doors.map((door) => [door.id, door]));
  at('pages', () => checkList(saved.pages, 'They').length || refuse('They', 'one or more', saved.pages));
  const checked = saved.pages.map((page, index) => at(`pages[${index}]`, () => checkPage(page, editor.base, doors)));
  const pages = at('pages', () => uniqueList(checked, 'page'));
  const pageId = saved.page ?? pages[0].id;
  open({
    pages,
    page: at('page', () => pages.find(({ id }) => id === pageId) ?? unknownId('page', pageId)),
    edits,
    dark: at('dark', () => checkOneOf(saved.dark ?? false, [true, false], 'It')),
    shares: at('shares', () => checkShares(saved.shares ?? [])),
    lessons: [],
  });
  const { fog } = saved;
  if (fog !== undefined) at('fog', () => restoreFog(board, fog));
  return board;
}

function checkShares(shares: readonly Share[]): Share[] {
  checkLimit(checkList(shares, 'They').length, MAX_SIDES, 'shares on a board');
  return shares.map((share) => {
    const [from, to, ...more] = checkList(share, 'A share').map(checkPlayer);
    return to === undefined || from === to || more.length > 0 ? refuse('A share', 'two players', share) : [from, to];
  });
}

function restoreFog(board: Board, saved: SavedFog): void {
  const { width, height, sides } = checkObject(saved, 'It', ['width', 'height', 'sides']);
  checkLimit(checkList(sides, 'The sides').length, MAX_SIDES, 'sides on a board');
  // On a map of another size nothing is where it was.
  if (width !== board.level.width || height !== board.level.height) return;
  const fog = board[INTERNALS].fogged();
  for (const side of sides) {
    try {
      fog.remember(checkObject(side, 'A side', ['id', 'discovered', 'ground', 'walls', 'doors', 'pieces']));
    } catch (error) {
      // The reader of a wall map's save counts on its caller to explain a part that is missing.
      if (error instanceof FoglineError) throw error;
      throw new FoglineError('bad-file', `What a side remembers is damaged: ${(error as Error).message}`);
    }
  }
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
