import { type Board, createVectorLevel, loadBoard, saveBoard, type VectorLevel } from 'fogline';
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
import { add, cellOf } from './add.js';
import { wireDownloads } from './downloads.js';
import { button, input, offer } from './fields.js';
import { decodeBoard, encodeBoard, keepScreen, recallScreen, type StoredBoard } from './keep.js';
import { looksOf } from './looks.js';
import { pagesPanel } from './pages.js';
import { type Home, homeOfArena, homeOfMap, homeOfPlan } from './places.js';
import { selectionPanel } from './selection.js';
import { sidesOf, sidesPanel } from './sides.js';

const HINTS = {
  plan: 'Drag an agent, click a door, then go to the next page. Choose a side’s fog to see only what it sees.',
  draw: 'Choose a tool and trace the map. With Select, drag or delete what is there.',
  play: 'Click one of your agents, then the ground to walk there. Click a door that is in sight.',
};

const planner = new FogBoard();
const fogged = new FogWallMap();
const viewer = find<HTMLSelectElement>('#viewer');
const current = () => board;
const panels = [
  pagesPanel(current),
  selectionPanel(current, () => (player ? fogged : planner)),
  sidesPanel(current, planner, () => lookAs('')),
];

let board: Board;
/** The map that is open. */
let home: Home;
/** Its file, unless it is the arena or came with a plan. */
let opened: OpenedMap<'vector'> | undefined;
let stopListening: (() => void) | undefined;
/** The side whose fogged view is shown, or '' for the planner's. */
let player = '';
/** Set while there are changes that are not kept yet. Only turning pages is not `played`. */
let unkept: { played: boolean } | undefined;
let dragging = false;

const work = new Work<Board, StoredBoard>({
  encode: encodeBoard,
  decode: decodeBoard,
  show: use,
  download: ({ pages }) => download(new Blob([pages]), `${home.name}.board.json`),
  restart: { button: button('reset'), message: 'Started over.' },
});

/** With `following`, it is the same work as another tab has changed it. */
function use(next: Board, following: boolean): void {
  if (following && next.baseLevel === board.baseLevel && JSON.stringify(next.pages) === JSON.stringify(board.pages)) {
    // If only a page was turned, that must not cost this tab its steps of undo.
    board.goTo(next.page.id);
    unkept = undefined;
    if (saveBoard(next, { withLevel: false }) === saveBoard(board, { withLevel: false })) return;
  }
  stopListening?.();
  unkept = undefined;
  planner.board = board = next;
  planner.selected = undefined;
  const { picture } = board.level;
  fogged.picture = picture;
  // A picture does not follow the theme, and the dark theme's bright marks show best on one.
  if (picture) applyTheme(find<HTMLElement>('#map'), 'dark');
  else find('#map').removeAttribute('style');
  let { pages } = board;
  stopListening = board.subscribe(({ page, previous }) => {
    changed(board.pages !== pages || page.id === previous.id);
    pages = board.pages;
  });
  if (following) lookAs(player);
  else restoreScreen();
}

function restoreScreen(): void {
  const { level } = board;
  // A bare picture is there to be traced.
  const isBare = level.walls.length + level.doors.length === 0;
  const { side = '', flipped = false, drawing = isBare } = recallScreen(home.key);
  planner.flipped = fogged.flipped = flipped;
  planner.editing = drawing;
  planner.tool = undefined;
  input('cells').value = String(cellOf(level) === 1 ? level.width : Math.round(level.width / cellOf(level)));
  lookAs(sidesOf(board).includes(side) ? side : '');
}

/** A walk changes the board at every stride, and a drag in every frame. Each is kept once, at its end. */
function changed(played: boolean): void {
  unkept = { played: played || !!unkept?.played };
  queueMicrotask(settle);
}

function settle(): void {
  if (!unkept || dragging) return;
  work.save(board, unkept);
  unkept = undefined;
  refresh();
}

function lookAs(side: string): void {
  player = side;
  if (side) planner.tool = undefined;
  fogged.view = side ? board.view(side) : undefined;
  fogged.selected = undefined;
  // Taken out, not hidden, so that the page holds nothing that the player has not seen.
  const map = side ? fogged : planner;
  if (!map.isConnected) find('#map').replaceChildren(map);
  screenChanged();
}

function screenChanged(): void {
  keepScreen(home.key, { side: player, flipped: !!planner.flipped, drawing: !!planner.editing });
  refresh();
}

function refresh(): void {
  const drawing = !player && !!planner.editing;
  const hint = HINTS[player ? 'play' : drawing ? 'draw' : 'plan'];
  if (find('.hint').textContent !== hint) Object.assign(find('.hint'), { ariaLive: 'polite', textContent: hint });
  button('undo').disabled = !board.canUndo;
  button('redo').disabled = !board.canRedo;
  button('draw').ariaPressed = String(drawing);
  button('flip').ariaPressed = String(!!planner.flipped);
  offerPortals();
  offer(
    viewer,
    [...new Set(['', ...sidesOf(board), player])].map((side) => [side, side ? `Fog: ${side}` : 'No fog']),
  );
  viewer.value = player;
  const looks = looksOf(board, (name) => `var(--fog-${name})`);
  if (JSON.stringify(looks) !== JSON.stringify(planner.looks)) planner.looks = fogged.looks = looks;
  const own = board.page.agents.filter(({ owner }) => owner === player);
  const walker = own.find(({ id }) => id === fogged.selected?.id);
  fogged.radius = Math.max(0, ...(walker ? [walker] : own).map(({ radius = 0 }) => radius));
  for (const redraw of panels) redraw();
}

/** Exporters differ on what an open portal is, so the user can have the map read the other way. */
function offerPortals(): void {
  const { walls, doors } = board.baseLevel;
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
  if (opened !== map || !map.options.openPortals || portals(board.baseLevel) === portals(map.level)) return;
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
  const target = await homeOfPlan(plan.baseLevel, fileName.replace(/(\.board)?\.json$/i, ''));
  if (target.home.key !== home.key) {
    clearMessages();
    history.replaceState(null, '', target.address);
    await goHome(target.home);
  }
  await work.replace(plan, 'opening the plan', `Opened ${fileName}.`);
}

button('undo').onclick = () => board.undo();
button('redo').onclick = () => board.redo();
button('draw').onclick = () => {
  planner.editing = !!player || !planner.editing;
  planner.tool = undefined;
  lookAs('');
};
button('flip').onclick = () => {
  planner.flipped = fogged.flipped = !planner.flipped;
  screenChanged();
};
viewer.onchange = () => {
  lookAs(viewer.value);
  // The sides begin to remember when the first of them is looked at.
  if (player) changed(false);
};
button('open').onclick = () => find('#map-files').click();
wireDownloads(current, () => home.name, fogged);
for (const tool of document.querySelectorAll<HTMLElement>('[data-add]')) {
  tool.onclick = async () => {
    const { centre } = player ? fogged : planner;
    planner.tool = undefined;
    planner.selected = add(tool.dataset.add ?? '', board, centre);
    lookAs('');
    await planner.updateComplete;
    planner.focus();
  };
}
for (const map of [planner, fogged]) map.addEventListener('fog-wall-select', () => queueMicrotask(refresh));
planner.addEventListener('pointerdown', () => {
  dragging = true;
});
for (const type of ['pointerup', 'pointercancel', 'keydown', 'blur']) {
  addEventListener(type, () => {
    dragging = false;
    settle();
  });
}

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
  const typing = event.target instanceof HTMLInputElement && ['text', 'number'].includes(event.target.type);
  if (event.defaultPrevented || typing || !(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key)) return;
  event.preventDefault();
  board[key === 'y' || event.shiftKey ? 'redo' : 'undo']();
});

await startPage({
  kind: 'vector',
  hint: HINTS.plan,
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
