// A portrait is kept in its agent's `data`, so that it is saved and undone with the board. The elements take pictures
// from `looks`, by the agent's kind, so an agent with a portrait has a kind of its own.
import type { Agent, Board, TokenLook, WallLooks } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { decoded, painted } from './pixels.js';

const PORTRAIT_PIXELS = 128;
const MONSTER: TokenLook = {
  colour: '#3d2a52',
  ink: '#e9dcff',
  icon: 'M3 2l5 4h8l5-4-1 8v5l-4 3v4h-2.5v-3h-3v3H8v-4l-4-3v-5zM6.5 10v3.5h4.5V12zM17.5 10L13 12v1.5h4.5z',
};

/** A board may come from anyone, so its data may be anything. */
export function portraitOf({ data }: Agent): string | undefined {
  const { portrait } = Object(data);
  const isPicture =
    typeof portrait === 'string' && /^data:image\/(png|jpeg|webp);base64,[A-Za-z0-9+/=]+$/.test(portrait);
  return isPicture ? portrait : undefined;
}

/** The sides are named, so that each keeps its colour under its own fog. */
export function looksOf({ pages }: Board, colour: (name: string) => string): WallLooks {
  const pictured = pages.flatMap(({ agents }) => agents).filter((agent) => agent.kind && portraitOf(agent));
  const portraits = Object.fromEntries(pictured.map((agent) => [agent.kind, { picture: portraitOf(agent) }]));
  return { owners: { Gold: colour('player'), Red: colour('enemy') }, entities: { monster: MONSTER, ...portraits } };
}

/** A browser gives out no pixels of an SVG file that holds HTML, as those of many drawing programs do. */
const withoutHtml = async (file: File) => (await loadLevel(file, { walls: [], expect: 'vector' })).picture?.url ?? '';

/** A small copy of a picture file. */
export async function readPortrait(file: File): Promise<string> {
  const url = URL.createObjectURL(file);
  try {
    const image = await decoded(file.type === 'image/svg+xml' ? await withoutHtml(file) : url);
    const scale = PORTRAIT_PIXELS / Math.min(image.width, image.height);
    return painted(image, image.width * scale, image.height * scale).canvas.toDataURL('image/webp');
  } catch {
    throw new Error(`${file.name} is not a picture that this browser can read.`);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** Gives an agent a portrait on every page, or takes it away. */
export function setPortrait(board: Board, id: string, portrait: string | undefined): void {
  const open = board.page.id;
  board.batch(() => {
    for (const page of board.pages) {
      const agent = page.agents.find((each) => each.id === id);
      if (!agent) continue;
      const { portrait: _, plainKind = portraitOf(agent) ? null : (agent.kind ?? null), ...data } = Object(agent.data);
      board.goTo(page.id);
      if (portrait) board.updateAgent(id, { kind: `portrait of ${id}`, data: { ...data, portrait, plainKind } });
      else board.updateAgent(id, { kind: plainKind ?? undefined, data });
    }
    board.goTo(open);
  });
}
