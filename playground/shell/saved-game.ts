import { type Json, loadData, loadWorld, saveWorld, type World } from 'fogline';
import { say } from './messages.js';
import { keep, recall } from './store.js';

/** A game that outlasts a reload. */
export interface SavedGame<Kind extends World['kind']> {
  /** What was kept, if anything. */
  readonly world?: Extract<World, { kind: Kind }>;
  readonly data?: Json;
  save(world: World, data?: Json): void;
}

/** Saving more cells or rooms than this would be felt on every move, so it waits for a pause in the play. */
const LARGE = { cells: 100_000, rooms: 1000 };
const PAUSE_MS = 1000;

const isLarge = ({ level }: World) =>
  level.kind === 'rooms' ? level.rooms.length > LARGE.rooms : level.width * level.height > LARGE.cells;

const waiting = new Set<() => void>();
document.addEventListener('visibilitychange', () => {
  for (const write of waiting) write();
});

export async function openSavedGame<Kind extends World['kind']>(key: string, kind: Kind): Promise<SavedGame<Kind>> {
  // This very game may be one that waits to be saved.
  for (const write of waiting) write();
  const bytes = await recall<Uint8Array>(key);
  let kept: Omit<SavedGame<Kind>, 'save'> = {};
  let latest: Parameters<typeof saveWorld> | undefined;
  let allowed = true;
  let timer = 0;

  function write(): void {
    clearTimeout(timer);
    waiting.delete(write);
    if (allowed && latest) void keep(key, saveWorld(...latest));
  }

  try {
    if (bytes) kept = { world: loadWorld(bytes, { expect: kind }), data: loadData(bytes) };
  } catch (error) {
    allowed = false;
    const act = () => {
      allowed = true;
      write();
      message.remove();
    };
    const message = say(`${(error as Error).message} It is left as it is, and this game will not be kept.`, {
      kind: 'warning',
      buttons: [{ label: 'Keep this game instead', act }],
    });
  }
  return {
    ...kept,
    save(...game) {
      latest = game;
      if (!isLarge(game[0])) return write();
      clearTimeout(timer);
      waiting.add(write);
      timer = window.setTimeout(write, PAUSE_MS);
    },
  };
}
