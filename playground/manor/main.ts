import 'fogline/elements';
import { Adventure, type Answer, HELP } from '@demos/adventure.js';
import { manor } from '@demos/manor.js';
import { type RoomLevel, RoomWorld } from 'fogline';
import type { FogRoomMap } from 'fogline/elements';
import { element, find, keep, recall, startPage } from '../shell/index.js';

const KEPT_ANSWERS = 200;

const map = find<FogRoomMap>('fog-room-map');
const input = find<HTMLInputElement>('#command');
const transcript = find('#transcript');
const actions = find('#actions');
// It scrolls, so the keyboard must be able to reach it.
transcript.tabIndex = 0;

/** The same commands always make the same game, so they are all that is kept across a reload. */
type Command = readonly [command: string, shownAs: string];

let session: { level: RoomLevel; key: string; game: Adventure; commands: Command[] };

function start(level: RoomLevel, key: string, commands: Command[] = []): void {
  session = { level, key, game: new Adventure(new RoomWorld(level)), commands };
  transcript.replaceChildren();
  write(session.game.look());
  for (const [command, shownAs] of commands) write(session.game.handle(command), shownAs);
  map.view = session.game.view;
  refresh();
}

function run(command: string, shownAs = command): void {
  if (!command.trim()) return;
  write(session.game.handle(command), shownAs);
  session.commands.push([command, shownAs]);
  void keep(session.key, session.commands);
  refresh();
}

function write({ before, heading, lines, request }: Answer, typed?: string): void {
  const said = {
    help: HELP.filter(([, meaning]) => meaning).map((row) => row.join(': ')),
    quit: ['Your game is kept in this browser, so you can leave at any time.'],
    map: ['The map is always on show here. Click a room to walk to it.'],
  };
  const answer = element('div');
  if (typed) answer.append(element('p', { className: 'typed' }, `> ${typed}`));
  if (before) answer.append(element('p', {}, before));
  if (heading) answer.append(element('p', {}, element('strong', {}, heading)));
  for (const line of request ? said[request === 'whole map' ? 'map' : request] : lines)
    answer.append(element('p', {}, line));
  transcript.append(answer);
  if (transcript.childElementCount > KEPT_ANSWERS) transcript.firstElementChild?.remove();
}

/** The status line, and a button for each thing that can be done here. */
function refresh(): void {
  const { game } = session;
  const { name, exits, entities } = game.room;
  find('#status').textContent = `${name} · turn ${game.turn}`;
  const commands = exits.map((exit) => {
    const verb = { open: '', closed: 'open ', locked: 'unlock ' }[exit.door?.state ?? 'open'];
    return verb + game.commandFor(exit);
  });
  if (entities.some(({ kind }) => kind !== 'character')) commands.push('take');
  const focused = actions.contains(document.activeElement) ? document.activeElement?.textContent : undefined;
  const buttons = [...commands, 'search'].map((command) => element('button', { onclick: () => run(command) }, command));
  actions.replaceChildren(...buttons);
  if (focused) (buttons.find(({ textContent }) => textContent === focused) ?? buttons[0]).focus();
  transcript.scrollTop = transcript.scrollHeight;
}

find('form').addEventListener('submit', (event) => {
  event.preventDefault();
  run(input.value);
  input.value = '';
});
find('#restart').addEventListener('click', () => {
  start(session.level, session.key);
  void keep(session.key, undefined);
});
map.addEventListener('fog-room-travel', ({ detail: { room } }) => {
  run(`go to ${room}`, `go to ${session.game.view.room(room)?.name ?? 'the unexplored room'}`);
});

await startPage({
  kind: 'rooms',
  hint: 'Type "go north", or click a room on the map to walk there.',
  async show(opened) {
    const [level, key] = [opened?.level ?? manor(), `manor:${opened?.key ?? 'demo'}`];
    find('#title').textContent = level.title ?? opened?.name ?? '';
    start(level, key, await recall<Command[]>(key));
  },
});
