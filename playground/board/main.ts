import {
  Board,
  boardToPng,
  boardToSvg,
  loadBoard,
  saveBoard,
  type VectorLevel,
  vectorToPng,
  vectorToSvg,
} from 'fogline';
import { applyTheme, FogBoard, FogWallMap } from 'fogline/elements';
import { element, find, say, sayError, startPage } from '../shell/index.js';
import { arenaBoard } from './arena.js';
import { keepBoard, recallBoard } from './keep.js';
import { add, button, pagesPanel, selectionPanel } from './panels.js';

const HINT = 'Drag an agent, click a door, then go to the next page. Choose a side’s fog to see only what it sees.';
const hint = (text: string) => Object.assign(find('.hint'), { ariaLive: 'polite', textContent: text });

const planner = new FogBoard();
const fogged = new FogWallMap();
// Named, so that a side keeps its colour under its own fog.
planner.looks = fogged.looks = { owners: { Gold: 'var(--fog-player)', Red: 'var(--fog-enemy)' } };
const viewer = find<HTMLSelectElement>('#viewer');
const panels = [pagesPanel(() => board), selectionPanel(() => board, planner)];

let board: Board;
/** The map that is open: where its work is kept, and the board that it starts with. */
let home: { key: string; name: string; fresh: () => Board };
let stopListening: (() => void) | undefined;
/** The side whose fogged view is shown, or '' for the planner's. */
let player = '';

const store = () => keepBoard(home.key, board);

function use(next: Board): void {
  stopListening?.();
  planner.board = board = next;
  planner.selected = undefined;
  fogged.picture = board.level.picture;
  // A picture does not follow the theme, and the dark theme's bright marks show best on one.
  if (board.level.picture) applyTheme(find<HTMLElement>('#map'), 'dark');
  else find('#map').removeAttribute('style');
  stopListening = board.subscribe(() => {
    refresh();
    store();
  });
  lookAs('');
}

function lookAs(side: string): void {
  player = side;
  if (side) board.resetFog();
  fogged.view = side ? board.view(side) : undefined;
  hint(side ? 'Click one of your agents, then the ground to walk there. Click a door that is in sight.' : HINT);
  // Taken out, not hidden, so that the page holds nothing that the player has not seen.
  find('#map').replaceChildren(side ? fogged : planner);
  refresh();
}

function refresh(): void {
  button('undo').disabled = !board.canUndo;
  button('redo').disabled = !board.canRedo;
  find('#tools').hidden = !!player;
  const owners = board.pages.flatMap(({ agents }) => agents.flatMap(({ owner }) => owner ?? []));
  const sides = [...new Set(['', ...owners, player])];
  if (String(sides) !== String([...viewer.options].map(({ value }) => value))) {
    viewer.replaceChildren(...sides.map((side) => new Option(side ? `Fog: ${side}` : 'No fog', side)));
  }
  viewer.value = player;
  fogged.radius = Math.max(0, ...board.page.agents.map(({ owner, radius = 0 }) => (owner === player ? radius : 0)));
  for (const redraw of panels) redraw();
}

function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Replaces the board, and offers the way back. */
function replace(next: Board, message: string): void {
  const [before, where] = [board, home];
  use(next);
  store();
  const act = () => {
    home = where;
    use(before);
    store();
  };
  say(message, { buttons: [{ label: 'Bring back the board from before', act }] });
}

/** Loading it anew leaves the making of the demo out of the undo history. */
const freshArena = () => loadBoard(saveBoard(arenaBoard()));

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
  made.addAgent({ id: 'Scout', owner: 'Gold', ...at, radius: 0.25 });
  return loadBoard(saveBoard(made));
}

/** Exporters differ on what an open portal is, so the user can have the map read the other way. */
function offerPortals(level: VectorLevel | undefined): void {
  const windows = level?.walls.some(({ blocksSight }) => !blocksSight);
  const portals = button('portals');
  portals.hidden = !windows && !level?.doors.some(({ state }) => state === 'open');
  portals.textContent = windows ? 'Read windows as open doors' : 'Read open doors as windows';
  portals.onclick = () => {
    const query = new URLSearchParams(location.search);
    query.set('options', JSON.stringify({ openPortals: windows ? 'doors' : 'windows' }));
    location.search = String(query);
  };
}

/** The options that make an export look like the screen. */
function look() {
  const light = document.documentElement.dataset.theme === 'light' && !board.level.picture;
  const colour = (name: string) => getComputedStyle(find('#map')).getPropertyValue(`--fog-${name}`);
  const looks = { owners: { Gold: colour('player'), Red: colour('enemy') } };
  return { flipped: !!planner.flipped, theme: light ? 'light' : 'dark', looks } as const;
}
const pictureName = (extension: string) => `${home.name}-${board.pages.indexOf(board.page) + 1}.${extension}`;

button('undo').onclick = () => board.undo();
button('redo').onclick = () => board.redo();
button('flip').onclick = () => {
  planner.flipped = fogged.flipped = !planner.flipped;
  button('flip').ariaPressed = String(planner.flipped);
};
viewer.onchange = () => lookAs(viewer.value);
button('save').onclick = () =>
  download(new Blob([saveBoard(board)], { type: 'application/json' }), `${home.name}.board.json`);
button('open').onclick = () => find('#map-files').click();
button('svg').onclick = () => {
  // Without the picture under fog, since an SVG would hold its unseen parts too.
  const svg = fogged.view ? vectorToSvg(fogged.view, look()) : boardToSvg(board, look());
  download(new Blob([svg], { type: 'image/svg+xml' }), pictureName('svg'));
};
button('png').onclick = () => {
  const { view, picture } = fogged;
  const name = pictureName('png');
  const png = view ? vectorToPng(view, { ...look(), picture }) : boardToPng(board, look());
  png.then((file) => download(file, name), sayError);
};
button('reset').onclick = () => replace(home.fresh(), 'Started over.');
for (const tool of document.querySelectorAll<HTMLElement>('[data-add]')) {
  tool.onclick = () => {
    add(tool.dataset.add ?? '', board, planner);
    refresh();
  };
}
planner.addEventListener('fog-wall-select', refresh);

// The player's map only asks. Here the rules are: any door in sight, and any walk that the real walls allow.
fogged.addEventListener('fog-wall-door', ({ detail }) => {
  if (detail.fog === 'visible') board.toggle(detail.id);
  else hint('That door is out of sight. Walk an agent to where it sees the door.');
});
fogged.addEventListener('fog-wall-travel', ({ detail }) => board.travel(detail.entity, detail.path));

addEventListener('keydown', (event) => {
  const key = event.key.toLowerCase();
  const typing = event.target instanceof HTMLInputElement && event.target.type === 'text';
  if (event.defaultPrevented || typing || !(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key)) return;
  event.preventDefault();
  board[key === 'y' || event.shiftKey ? 'redo' : 'undo']();
});

await startPage({
  kind: 'vector',
  hint: HINT,
  async show(map) {
    const key = `board:${map?.key ?? 'arena'}`;
    const name = map?.name.replace(/\.[^.]*$/, '') ?? 'arena';
    const kept = await recallBoard(key);
    offerPortals(map?.level);
    home = { key, name, fresh: map ? () => freshBoard(map.level) : freshArena };
    try {
      use(kept ? loadBoard(kept.pages, { level: kept.level }) : home.fresh());
    } catch (error) {
      use(home.fresh());
      const act = () => download(new Blob([kept?.pages ?? '']), `${name}.board.json`);
      const problem = `The stored board could not be opened, and the next edit replaces it. ${(error as Error).message}`;
      say(problem, { kind: 'warning', buttons: [{ label: 'Download it', act }] });
    }
  },
  async claim([file, ...others]) {
    // Without its zero bytes, UTF-16 reads as ASCII here.
    const text = (await file.text()).replaceAll('\0', '');
    if (others.length || !(text.includes('"fogline-board"') || /\.board\.json$/i.test(file.name))) return false;
    const bytes = new Uint8Array(await file.arrayBuffer());
    try {
      replace(loadBoard(bytes), `Opened ${file.name}.`);
    } catch (error) {
      say(`${file.name}: ${(error as Error).message}`, { kind: 'error' });
    }
    return true;
  },
});
