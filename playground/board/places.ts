// Whose work a board is: the arena's, an opened map's, or that of a map known only from a saved plan.
import { Board, loadBoard, saveBoard, type VectorLevel } from 'fogline';
import { keyFor, type OpenedMap, type Place } from '../shell/index.js';
import { cellOf, placeFor } from './add.js';
import { arenaBoard } from './arena.js';
import { prepareLevel, readOldBoard, type StoredBoard } from './keep.js';

export interface Home extends Place<Board, StoredBoard> {
  /** What its files are called when they are saved. */
  readonly name: string;
}

/** Loading it anew leaves the making of the board out of the undo history. */
const withoutHistory = (board: Board) => loadBoard(saveBoard(board, { withLevel: false }), { level: board.baseLevel });

/** An opened map starts with one agent, so that there is a side whose fog can be shown. */
function freshBoard(level: VectorLevel): Board {
  const made = new Board(level);
  const [door] = level.doors;
  const length = door && Math.hypot(door.b.x - door.a.x, door.b.y - door.a.y) / 1.5;
  const beforeDoor = door && {
    x: Math.min(Math.max((door.a.x + door.b.x) / 2 + (door.a.y - door.b.y) / length, 0), level.width),
    y: Math.min(Math.max((door.a.y + door.b.y) / 2 + (door.b.x - door.a.x) / length, 0), level.height),
  };
  const at = level.start ?? beforeDoor ?? { x: level.width / 2, y: level.height / 2 };
  const [radius, light] = [0.25, 5].map((cells) => cells * cellOf(level));
  made.addAgent({ id: 'Scout', owner: 'Gold', ...placeFor(made, at, radius), radius, light });
  return withoutHistory(made);
}

let arena: Board | undefined;

export async function homeOfArena(): Promise<Home> {
  arena ??= arenaBoard();
  const board = arena;
  await prepareLevel(board.level);
  const fresh = () => withoutHistory(board);
  return { key: 'board:arena', oldKeys: ['board:arena'], readOld: readOldBoard, name: 'arena', fresh };
}

export async function homeOfMap({ key, oldKeys, name, level }: OpenedMap<'vector'>): Promise<Home> {
  await prepareLevel(level);
  return {
    key: `board:${key}`,
    oldKeys: oldKeys.map((old) => `board:${old}`),
    readOld: readOldBoard,
    name: name.replace(/\.[^.]*$/, ''),
    fresh: () => freshBoard(level),
  };
}

/** The home of the map that a plan was made on, and the address at which the page shows it. */
export async function homeOfPlan(level: VectorLevel, name: string): Promise<{ home: Home; address: string }> {
  const id = await prepareLevel(level);
  arena ??= arenaBoard();
  // The arena's picture is left out, since each browser paints it a little differently.
  const outline = ({ walls, doors }: VectorLevel) =>
    JSON.stringify([...walls, ...doors].map(({ a, b }) => [a.x, a.y, b.x, b.y]));
  if (outline(level) === outline(arena.level)) return { home: await homeOfArena(), address: location.pathname };
  const home = { key: `board:${await keyFor(id)}`, oldKeys: [], name, fresh: () => freshBoard(level) };
  return { home, address: `?${new URLSearchParams({ plan: id, name })}` };
}
