import { Adventure, type Answer, HELP } from '../demos/adventure.js';
import { head, wrap } from '../draw/rooms/names.js';
import { roomsToText } from '../draw/rooms/text.js';
import { ink, safeLines, safeText } from '../draw/terminal.js';
import type { RoomWorld } from '../rooms/world.js';
import type { LineGame, Terminal } from './space.js';

const PROSE_WIDTH = 80;

/** The text adventure, on a terminal or through a pipe. */
export function startAdventure(world: RoomWorld, terminal: Terminal): LineGame {
  const game = new Adventure(world);
  const width = () => Math.min(terminal.columns ?? PROSE_WIDTH, PROSE_WIDTH);
  const prose = (text: string) =>
    safeLines(text, terminal)
      .split('\n')
      .flatMap((line) => wrapProse(line, width()));

  function show({ before, heading, lines, request, area, compact }: Answer): string {
    const { colour, ascii, columns, rows } = terminal;
    if (request === 'help')
      return HELP.map(([command, meaning]) => `  ${command.padEnd(22)}${meaning}`.trimEnd()).join('\n');
    if (request === 'quit') return 'Goodbye.';
    if (request === 'whole map')
      return roomsToText(game.view, { colour, ascii, area, compact, width: columns, floor: 'all' });
    // The command, the status line and the prompt stay on the screen with the map.
    if (request === 'map')
      return roomsToText(game.view, {
        colour,
        ascii,
        area,
        compact,
        width: columns,
        height: rows && Math.max(rows - 4, 5),
      });
    const title = heading === undefined ? [] : [ink(safeText(heading, terminal), ['bold', 'yellow'], terminal)];
    return [...(before ? prose(before) : []), ...title, ...lines.flatMap(prose)].join('\n');
  }

  function status(): string {
    const turn = `${terminal.ascii ? '|' : '·'} turn ${game.turn} `;
    return ink(` ${head(safeText(game.room.name, terminal), width() - turn.length - 2)} ${turn}`, 'inverse', terminal);
  }

  // A pipe gets no prompt, so its status line follows each answer.
  const withStatus = (text: string) =>
    terminal.columns === undefined || !process.stdin.isTTY ? `${text}\n[${status()}]\n` : `${text}\n`;

  return {
    input: 'lines',
    intro: () =>
      withStatus(
        show(
          game.look(
            [world.level.title, 'Type "help" for the commands.', ''].filter((line) => line !== undefined).join('\n'),
          ),
        ),
      ),
    prompt: () => `${status()} > `,
    handle(line) {
      const turn = game.turn;
      const answer = game.handle(line);
      const [text, quit] = [show(answer), answer.request === 'quit'];
      return { text: text && !quit ? withStatus(text) : text, changed: game.turn !== turn, quit };
    },
  };
}

const wrapProse = (line: string, width: number) => (line ? wrap(line.split(' '), width) : ['']);
