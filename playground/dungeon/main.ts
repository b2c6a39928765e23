import 'fogline/elements';
import {
  ACTION_KEYS,
  EXPLORE_KEY,
  goalOf,
  guardInSight,
  hasPointyHexes,
  hexKeysOf,
  newDungeon,
  startNews,
  step,
  stepOnDiamonds,
  WALK_KEYS,
} from '@demos/dungeon.js';
import { DUNGEON_LOOKS, dungeonLevel } from '@demos/dungeon-level.js';
import { HERO, hasDarkWing, heroOf, isDungeon, type Outcome, PLAYER, progressOf, same } from '@demos/dungeon-state.js';
import { chase, explore, type Journey, THROUGH_DOORS, thiefInView, travel, wayTo } from '@demos/dungeon-travel.js';
import { adjustEyes, findsOf } from '@demos/dungeon-wing.js';
import { type GridLevel, type GridWorld, loadWorld, type Point, saveWorld } from 'fogline';
import type { FogMap, FogMinimap } from 'fogline/elements';
import { element, find, isLarge, type OpenedMap, say, startPage, Work } from '../shell/index.js';

const RADII = ['sightRadius', 'mapRadius', 'scoutRadius'] as const;
const ARROWS: Record<string, string | undefined> = { ArrowUp: 'k', ArrowDown: 'j', ArrowLeft: 'h', ArrowRight: 'l' };
const PAD = [
  'y↖North-west',
  'k↑North',
  'u↗North-east',
  'h←West',
  '.·Wait',
  'l→East',
  'b↙South-west',
  'j↓South',
  'n↘South-east',
];
const HINTS = {
  dungeon: 'Click a cell, use the arrow keys, or press Explore. A thief hides in the dark to the south.',
  withoutWing: 'Click a cell, use the arrow keys, or press Explore. A new run adds a dark wing to this dungeon.',
  other: 'Click a cell, use the arrow keys, or press Explore, and compare what you know with the truth.',
  diamonds: 'Click a cell, use the arrow keys, or press Explore. Y, U, B and N walk aslant.',
  pointy: 'Click a hex, or press Explore. Y and U walk up, H and L across, and B and N down; the arrow keys walk too.',
  flat: 'Click a hex, or press Explore. Y, K and U walk up, and B, J and N down; the arrow keys walk too.',
};
/** A place that is on no map with edges. */
const OUTSIDE = { x: -1, y: -1 };
const CELL_SIZE = matchMedia('(max-width: 760px)').matches ? 30 : 44;
const PLACING_CELL_SIZE = 14;
/** In a map's own art, a house is several cells of wall, and should be seen whole. */
const ART_WALL_DEPTH = 4;
const STEP_MS = { travel: 100, explore: 70 };
/** How many turns a piece of news stays up. */
const NEWS_TURNS = 6;

const map = find<FogMap>('#map');
const truth = find<FogMap>('#truth');
const minimap = find<FogMinimap>('fog-minimap');
const exploreButton = find('#explore');
const moveButton = find('#move-start');
const input = (id: string) => find<HTMLInputElement>(`#${id}`);

let world: GridWorld;
/** The key of the map that `world` is on. */
let shownKey: string | undefined;
/** Whether the large map shows the truth, for a click that moves the start. */
let isPlacing = false;
let timer = 0;
let isExploring = false;
let newsTurn = 0;
/** Whether the click that is under way has hit a cell. */
let hitCell = false;

const work = new Work<GridWorld, Uint8Array>({
  encode: (game) => saveWorld(game),
  decode: (bytes) => loadWorld(bytes, { expect: 'grid' }),
  show: play,
  isLarge,
  restart: { button: find('#restart'), message: 'This is a new run.' },
});

function play(next: GridWorld): void {
  stopTravelling();
  world = next;
  map.tilesets = minimap.tilesets = truth.tilesets = world.level.tilesets;
  minimap.view = world.view(PLAYER);
  showPlacing(false);
  // A large map would be a blur if all of it were shown.
  truth.follow = Math.max(world.level.width, world.level.height) > 100 ? HERO : undefined;
  find('#regions').hidden = world.level.regions.length === 0;
  const { level } = world;
  find('.hint').textContent = hintFor(level);
  showPad(level);
  find('#drink').hidden = !hasDarkWing(level);
  moveButton.hidden = isDungeon(level);
  const why = startNews(world);
  report({ changed: true, news: why ? [why, 'Click in the truth to move it.'] : [goalOf(world)] });
}

function showPlacing(now: boolean): void {
  isPlacing = now;
  moveButton.ariaPressed = String(now);
  map.view = now ? world.overview() : world.view(PLAYER);
  map.traveller = now ? '' : undefined;
  map.cellSize = now ? PLACING_CELL_SIZE : CELL_SIZE;
}

function togglePlacing(): void {
  stopTravelling();
  showPlacing(!isPlacing);
  report({ changed: false, news: [isPlacing ? 'Click the cell to begin at. Drag to see more.' : goalOf(world)] });
  if (isPlacing) map.focus();
}

function canStandAt(level: GridLevel, { x, y }: Point): boolean {
  const isInside = x >= 0 && y >= 0 && x < level.width && y < level.height;
  return isInside && !level.tiles[level.cells[y * level.width + x]].blocksMovement;
}

/** The start is written into the game's level, which is saved with it. */
function moveStart({ x, y }: Point): void {
  if (!canStandAt(world.level, { x, y })) report({ changed: false, news: ['You cannot begin there.'] });
  else {
    const moved = newDungeon({ ...world.level, start: { x, y } }, world.options);
    void work.replace(moved, 'moving the start', 'The start is moved.');
  }
}

/** Without its pictures, an isometric map is drawn as squares. */
const hasDiamonds = (level: GridLevel) => level.isometric !== undefined && Boolean(level.tilesets?.length);

function hintFor(level: GridLevel): string {
  if (hasDiamonds(level)) return HINTS.diamonds;
  if (level.hex) return hasPointyHexes(level) ? HINTS.pointy : HINTS.flat;
  return HINTS[hasDarkWing(level) ? 'dungeon' : isDungeon(level) ? 'withoutWing' : 'other'];
}

/** On hexes the pad has six arrows, which lie as the neighbours do. */
function showPad(level: GridLevel): void {
  const pad = find('#pad');
  const keys = hexKeysOf(level);
  pad.className = !keys ? '' : hasPointyHexes(level) ? 'pointy' : 'flat';
  for (const button of pad.querySelectorAll('button')) {
    button.hidden = keys !== undefined && !`${keys}.`.includes(button.dataset.key ?? '');
  }
}

/** Called after every change to the world. */
function refresh(): void {
  const { turn, keys, won, potion } = progressOf(world);
  const { x, y } = heroOf(world);
  const carried = !isDungeon(world.level) ? [] : [won ? 'Crown won' : keys ? 'Key in hand' : 'No key'];
  find('#status').textContent = [`Turn ${turn}`, `At ${x}, ${y}`, ...carried].join(' · ');
  find('#finds').replaceChildren(...findsOf(world).map((name) => element('li', {}, name)));
  find('#drink').classList.toggle('ready', potion === true);
  find('#alert').textContent = guardInSight(world) ? 'The guard sees you' : '';
  for (const radius of RADII) {
    input(radius).value = find(`output[for=${radius}]`).textContent = String(world.options[radius]);
  }
  input('litRegions').checked = world.options.litRegions;
  truth.hidden = !input('show-truth').checked;
  truth.view = truth.hidden ? undefined : world.overview();
  // Only moving a slider in a new run is no play, and must not push the run before it out of reach.
  work.save(world, { played: turn > 0 });
}

async function show(opened?: OpenedMap<'grid'>): Promise<void> {
  const key = `dungeon:${opened?.key ?? ''}`;
  const freshLevel = (level: GridLevel) => {
    // A new run begins where the start was moved to.
    const start = key === shownKey ? world.level.start : undefined;
    return start && canStandAt(level, start) ? { ...level, start } : level;
  };
  const fresh = () => {
    const level = opened ? freshLevel(opened.level) : dungeonLevel();
    return newDungeon(level, { ...world?.options, wallDepth: level.art ? ART_WALL_DEPTH : 1 });
  };
  await work.open({ key, oldKeys: (opened?.oldKeys ?? ['']).map((key) => `dungeon:${key}`), fresh });
  shownKey = key;
  find('#name').textContent = opened?.name ?? 'The dungeon';
  // A kept game holds the level as it was read then, perhaps before its pictures were added.
  if (!opened || picturesIn(opened.level) <= picturesIn(world.level)) return;
  if (progressOf(world).turn === 0) play(fresh());
  else say('This run began without some of the pictures. A new run shows them.');
}

const picturesIn = ({ tilesets = [] }: GridLevel) => tilesets.filter(({ url }) => url).length;

function report({ news, changed }: Outcome): void {
  const { turn } = progressOf(world);
  if (news.length) newsTurn = turn;
  if (news.length || turn > newsTurn + NEWS_TURNS) find('#news').textContent = news.join(' ');
  if (changed) refresh();
}

/** The keys that are no single turn. */
const COMMANDS = new Map([
  ['N', () => work.restart()],
  [EXPLORE_KEY, startExploring],
]);

/** Returns whether the key means anything. */
function press(key: string): boolean {
  const command = COMMANDS.get(key);
  command?.();
  if (command) return true;
  const by = WALK_KEYS.get(key);
  const act = by ? () => (hasDiamonds(world.level) ? stepOnDiamonds : step)(world, by) : ACTION_KEYS.get(key);
  if (!act) return false;
  if (isPlacing) showPlacing(false);
  stopTravelling();
  report(act(world));
  return true;
}

function stopTravelling(): void {
  clearTimeout(timer);
  map.selected = undefined;
  showExploring(false);
}

function showExploring(now: boolean): void {
  isExploring = now;
  exploreButton.textContent = now ? 'Stop' : 'Explore';
}

/** Plays a journey turn by turn, until it ends or the player does something else. */
function follow(journey: Journey, pause: number): void {
  const outcome = journey.next().value;
  if (outcome) report(outcome);
  if (outcome?.changed) timer = window.setTimeout(follow, pause, journey, pause);
  else stopTravelling();
}

function startExploring(): void {
  if (isPlacing) showPlacing(false);
  stopTravelling();
  showExploring(true);
  follow(explore(world), STEP_MS.explore);
}

function goTo(at: Point): void {
  stopTravelling();
  const thief = thiefInView(world);
  const { path, refusal } = wayTo(world, at);
  if (thief && same(thief, at)) follow(chase(world), STEP_MS.travel);
  else if (path) {
    map.selected = at;
    follow(travel(world, path), STEP_MS.travel);
  } else report({ changed: false, news: [refusal] });
}

map.looks = minimap.looks = truth.looks = DUNGEON_LOOKS;
map.pathOptions = THROUGH_DOORS;
map.labels = { help: 'The arrow keys walk. With Shift they move a cursor, and Enter travels to it.' };
truth.labels = { map: 'The truth' };

for (const other of [map, truth]) other.addEventListener('fog-select', (event) => event.preventDefault());
map.addEventListener('click', () => (hitCell = false), { capture: true });
map.addEventListener('fog-select', ({ detail }) => {
  hitCell = true;
  (isPlacing ? moveStart : goTo)(detail.at);
});
truth.addEventListener('fog-select', ({ detail }) => isDungeon(world.level) || moveStart(detail.at));
// The dark beyond the map's edge looks like the dark inside it, but has no cell to select.
map.addEventListener('click', (event) => {
  const onCanvas = event.detail > 0 && event.composedPath()[0] instanceof HTMLCanvasElement;
  if (onCanvas && !hitCell) (isPlacing ? moveStart : goTo)(OUTSIDE);
});
minimap.addEventListener('fog-select', ({ detail }) => map.centreOn(detail.at));

for (const [key, sign, ...name] of PAD) {
  // The variation selector keeps phones from drawing the arrows as emoji.
  const button = element('button', { type: 'button', ariaLabel: name.join('') }, `${sign}\ufe0e`);
  button.dataset.key = key;
  find('#pad').append(button);
}
for (const button of document.querySelectorAll<HTMLElement>('[data-key]')) {
  button.onclick = () => press(button.dataset.key ?? '');
}
moveButton.onclick = togglePlacing;
exploreButton.onclick = () => (isExploring ? stopTravelling() : startExploring());
for (const radius of RADII) {
  input(radius).oninput = () => {
    world.configure({ [radius]: input(radius).valueAsNumber });
    adjustEyes(world);
    refresh();
  };
}
input('litRegions').onchange = () => {
  world.configure({ litRegions: input('litRegions').checked });
  refresh();
};
input('show-truth').onchange = refresh;

// Captured, so that the arrows walk before the map takes them for its cursor.
addEventListener(
  'keydown',
  (event) => {
    const arrow = ARROWS[event.key];
    const onSlider = event.target instanceof HTMLInputElement && event.target.type === 'range';
    if (!world || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Escape') (isPlacing ? togglePlacing : stopTravelling)();
    if (arrow && (event.shiftKey || isPlacing || onSlider || event.target === truth)) return;
    // By Shift and not by the letter's case, which Caps Lock changes too.
    const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    if (press(arrow ?? letter)) event.preventDefault();
  },
  { capture: true },
);

await startPage({ kind: 'grid', hint: HINTS.dungeon, show });
