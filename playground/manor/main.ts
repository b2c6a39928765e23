import 'fogline/elements';
import { Adventure, type Answer, HELP, PLAYER } from '@demos/adventure.js';
import { manor } from '@demos/manor.js';
import { Automapper, loadData, loadWorld, RoomWorld, saveWorld } from 'fogline';
import type { FogRoomMap } from 'fogline/elements';
import { element, find, isLarge, startPage, Work } from '../shell/index.js';

const KEPT_ANSWERS = 200;

const map = find<FogRoomMap>('fog-room-map');
const input = find<HTMLInputElement>('#command');
const transcript = find('#transcript');
const actions = find('#actions');
// It scrolls, so the keyboard must be able to reach it.
transcript.tabIndex = 0;

/** One answer of the transcript. The last of them are saved with the world. */
type Entry = { typed?: string; before?: string; heading?: string; lines: readonly string[] };

type Story = { readonly world: RoomWorld; readonly entries: Entry[] };

let session: Story & { readonly game: Adventure };

const work = new Work<Story, Uint8Array>({
  encode: ({ world, entries }) => saveWorld(world, { entries }),
  decode: (bytes) => ({
    world: loadWorld(bytes, { expect: 'rooms' }),
    entries: [...((loadData(bytes) as { entries?: Entry[] } | undefined)?.entries ?? [])],
  }),
  show: start,
  isLarge: ({ world }) => isLarge(world),
  restart: { button: find('#restart'), message: 'The story starts again.' },
});

function start({ world, entries }: Story): void {
  session = { world, entries, game: new Adventure(world) };
  transcript.replaceChildren(...entries.map(draw));
  if (entries.length === 0) write(session.game.look());
  map.view = session.game.view;
  refresh();
}

/** A world in which the player has made the moves of a transcript. */
function explored(text: string): RoomWorld {
  const mapper = new Automapper(undefined, PLAYER);
  mapper.read(text);
  return mapper.world;
}

function run(command: string, shownAs = command): void {
  if (!command.trim()) return;
  write(session.game.handle(command), shownAs);
  refresh();
}

function write({ before, heading, lines, request, area }: Answer, typed?: string): void {
  if (request === 'map' || request === 'whole map') map.area = area;
  const said = {
    help: HELP.filter(([, meaning]) => meaning).map((row) => row.join(': ')),
    quit: ['Your game is kept in this browser, so you can leave at any time.'],
    map: ['The map is always on show here. Click a room to walk to it.'],
  };
  const { entries } = session;
  const entry = { typed, before, heading, lines: request ? said[request === 'whole map' ? 'map' : request] : lines };
  transcript.append(draw(entry));
  if (entries.push(entry) > KEPT_ANSWERS) {
    entries.shift();
    transcript.firstElementChild?.remove();
  }
  work.save();
}

function draw({ typed, before, heading, lines }: Entry): HTMLElement {
  const answer = element('div');
  if (typed) answer.append(element('p', { className: 'typed' }, `> ${typed}`));
  if (before) answer.append(element('p', {}, before));
  if (heading) answer.append(element('p', {}, element('strong', {}, heading)));
  for (const line of lines) answer.append(element('p', {}, line));
  return answer;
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
find('#reveal').addEventListener('click', () => run('reveal'));
map.addEventListener('fog-room-travel', ({ detail: { room } }) => {
  run(`go to ${room}`, `go to ${session.game.view.room(room)?.name ?? 'the unexplored room'}`);
});

await startPage({
  kind: 'rooms',
  hint: 'Type "go north", or click a room on the map to walk there.',
  async show(opened) {
    const level = opened?.level ?? manor();
    await work.open({
      key: `manor:${opened?.key ?? ''}`,
      oldKeys: (opened?.oldKeys ?? ['']).map((key) => `manor:${key}`),
      fresh: () => ({ world: opened?.transcript ? explored(opened.transcript) : new RoomWorld(level), entries: [] }),
    });
    find('#title').textContent = level.title ?? opened?.name ?? '';
  },
});
input.focus({ preventScroll: true });
