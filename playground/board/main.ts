import {
  type Board,
  boardToPng,
  boardToSvg,
  createVectorLevel,
  loadBoard,
  saveBoard,
  type VectorLevel,
  vectorToPng,
  vectorToSvg,
} from 'fogline';
import { applyTheme, FogBoard, FogWallMap } from 'fogline/elements';
import {
  clearMessages,
  download,
  find,
  type OpenedMap,
  recall,
  say,
  sayError,
  startPage,
  Work,
} from '../shell/index.js';
import { decodeBoard, encodeBoard, type StoredBoard } from './keep.js';
import { add, button, pagesPanel, selectionPanel } from './panels.js';
import { type Home, homeOfArena, homeOfMap, homeOfPlan } from './places.js';

const HINT = 'Drag an agent, click a door, then go to the next page. Choose a side’s fog to see only what it sees.';
const hint = (text: string) => Object.assign(find('.hint'), { ariaLive: 'polite', textContent: text });

const planner = new FogBoard();
const fogged = new FogWallMap();
// Named, so that a side keeps its colour under its own fog.
planner.looks = fogged.looks = { owners: { Gold: 'var(--fog-player)', Red: 'var(--fog-enemy)' } };
const viewer = find<HTMLSelectElement>('#viewer');
const panels = [pagesPanel(() => board), selectionPanel(() => board, planner)];

let board: Board;
/** The map that is open. */
let home: Home;
/** Its file, unless it is the arena or came with a plan. */
let opened: OpenedMap<'vector'> | undefined;
let stopListening: (() => void) | undefined;
/** The side whose fogged view is shown, or '' for the planner's. */
let player = '';

const work = new Work<Board, StoredBoard>({
  encode: encodeBoard,
  decode: decodeBoard,
  show: use,
  download: ({ pages }) => download(new Blob([pages]), `${home.name}.board.json`),
  restart: { button: button('reset'), message: 'Started over.' },
});

/** With `following`, the screen stays under the same side's fog. */
function use(next: Board, following: boolean): void {
  if (following && next.level === board.level && JSON.stringify(next.pages) === JSON.stringify(board.pages)) {
    // Only a page was turned, which must not cost this tab its steps of undo.
    board.goTo(next.page.id);
    return;
  }
  stopListening?.();
  planner.board = board = next;
  planner.selected = undefined;
  fogged.picture = board.level.picture;
  // A picture does not follow the theme, and the dark theme's bright marks show best on one.
  if (board.level.picture) applyTheme(find<HTMLElement>('#map'), 'dark');
  else find('#map').removeAttribute('style');
  let { pages } = board;
  stopListening = board.subscribe(() => {
    refresh();
    work.save(board, { played: board.pages !== pages });
    pages = board.pages;
  });
  lookAs(following ? player : '');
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
  offerPortals();
  const owners = board.pages.flatMap(({ agents }) => agents.flatMap(({ owner }) => owner ?? []));
  const sides = [...new Set(['', ...owners, player])];
  if (String(sides) !== String([...viewer.options].map(({ value }) => value))) {
    viewer.replaceChildren(...sides.map((side) => new Option(side ? `Fog: ${side}` : 'No fog', side)));
  }
  viewer.value = player;
  fogged.radius = Math.max(0, ...board.page.agents.map(({ owner, radius = 0 }) => (owner === player ? radius : 0)));
  for (const redraw of panels) redraw();
}

/** Exporters differ on what an open portal is, so the user can have the map read the other way. */
function offerPortals(): void {
  const { walls, doors } = board.level;
  const windows = walls.some(({ blocksSight }) => !blocksSight);
  const portals = button('portals');
  portals.hidden = !opened || !(windows || doors.some(({ state }) => state === 'open'));
  portals.textContent = windows ? 'Read windows as open doors' : 'Read open doors as windows';
  portals.onclick = () => opened?.reopen({ openPortals: windows ? 'doors' : 'windows' });
}

async function goHome(next: Home, map?: OpenedMap<'vector'>): Promise<void> {
  [home, opened] = [next, map];
  await work.open(next);
  refresh();
}

async function show(map?: OpenedMap<'vector'>): Promise<void> {
  if (!map) return goHome(await homeInAddress());
  await goHome(await homeOfMap(map), map);
  // The plan moves to the map as it is now read. Otherwise it stays on the one that it was made on.
  const portals = ({ doors }: VectorLevel) => String(doors.map(({ id }) => id));
  if (opened !== map || !map.options.openPortals || portals(board.level) === portals(map.level)) return;
  use(loadBoard(saveBoard(board, { withLevel: false }), { level: map.level }), false);
  work.save(board);
}

async function homeInAddress(): Promise<Home> {
  const query = new URLSearchParams(location.search);
  const level = query.has('plan') ? await recall<VectorLevel>(`level:${query.get('plan')}`) : undefined;
  if (level) return (await homeOfPlan(createVectorLevel(level), query.get('name') ?? 'plan')).home;
  if (query.has('plan')) sayError('The plan that was open here is no longer stored. Open its file again.');
  return homeOfArena();
}

/** A plan becomes the work on the map that it was made on, and leaves other maps' work alone. */
async function openPlan(plan: Board, fileName: string): Promise<void> {
  const target = await homeOfPlan(plan.level, fileName.replace(/(\.board)?\.json$/i, ''));
  if (target.home.key !== home.key) {
    clearMessages();
    history.replaceState(null, '', target.address);
    await goHome(target.home);
  }
  await work.replace(plan, 'opening the plan', `Opened ${fileName}.`);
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
for (const tool of document.querySelectorAll<HTMLElement>('[data-add]')) {
  tool.onclick = () => {
    add(tool.dataset.add ?? '', board, planner);
    refresh();
  };
}
planner.addEventListener('fog-wall-select', refresh);

// The player's map only asks. Here the rules are: any door in sight, and any walk that the real walls allow.
fogged.addEventListener('fog-wall-door', ({ detail }) => {
  const refuse = (why: string) => say(why, { kind: 'passing' });
  if (detail.fog !== 'visible') refuse('That door is out of sight. Walk an agent to where it sees the door.');
  else if (detail.state === 'locked') refuse('That door is locked.');
  else board.toggle(detail.id);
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
  show,
  async openPlan(file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    try {
      await openPlan(loadBoard(bytes), file.name);
    } catch (error) {
      say(`${file.name}: ${(error as Error).message}`, { kind: 'error' });
    }
  },
});
