import 'fogline/elements';
import {
  ACTION_KEYS,
  goalOf,
  guardInSight,
  HERO,
  heroOf,
  isDungeon,
  newDungeon,
  type Outcome,
  PLAYER,
  progressOf,
  step,
  WALK_KEYS,
  wayTo,
} from '@demos/dungeon.js';
import { DUNGEON_LOOKS, dungeonLevel } from '@demos/dungeon-level.js';
import { type GridWorld, loadWorld, type Point, saveWorld } from 'fogline';
import type { FogMap, FogMinimap } from 'fogline/elements';
import { element, find, isLarge, type OpenedMap, startPage, Work } from '../shell/index.js';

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
  dungeon: 'Click a cell or use the arrow keys. Find the key, then look back at the first door. Or drop a map here.',
  other: 'Click a cell or use the arrow keys, read a scroll, and compare what you know with the truth.',
};
const STEP_MS = 100;
/** How many turns a piece of news stays up. */
const NEWS_TURNS = 6;

const map = find<FogMap>('#map');
const truth = find<FogMap>('#truth');
const minimap = find<FogMinimap>('fog-minimap');
const input = (id: string) => find<HTMLInputElement>(`#${id}`);

let world: GridWorld;
let journey = 0;
let newsTurn = 0;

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
  map.view = minimap.view = world.view(PLAYER);
  // A large map would be a blur if all of it were shown.
  truth.follow = Math.max(world.level.width, world.level.height) > 100 ? HERO : undefined;
  find('#regions').hidden = world.level.regions.length === 0;
  find('.hint').textContent = isDungeon(world.level) ? HINTS.dungeon : HINTS.other;
  report({ changed: true, news: [goalOf(world)] });
}

/** Called after every change to the world. */
function refresh(): void {
  const { turn, keys, won } = progressOf(world);
  const { x, y } = heroOf(world);
  const carried = !isDungeon(world.level) ? [] : [won ? 'Crown won' : keys ? 'Key in hand' : 'No key'];
  find('#status').textContent = [`Turn ${turn}`, `At ${x}, ${y}`, ...carried].join(' · ');
  find('#alert').textContent = guardInSight(world) ? 'The guard sees you' : '';
  for (const radius of RADII) {
    input(radius).value = find(`output[for=${radius}]`).textContent = String(world.options[radius]);
  }
  input('litRegions').checked = world.options.litRegions;
  truth.hidden = !input('show-truth').checked;
  truth.view = truth.hidden ? undefined : world.overview();
  work.save();
}

async function show(opened?: OpenedMap<'grid'>): Promise<void> {
  await work.open({
    key: `dungeon:${opened?.key ?? ''}`,
    oldKeys: (opened?.oldKeys ?? ['']).map((key) => `dungeon:${key}`),
    fresh: () => newDungeon(opened?.level ?? dungeonLevel(), world?.options),
  });
  find('#name').textContent = opened?.name ?? 'The dungeon';
}

function report({ news, changed }: Outcome): void {
  const { turn } = progressOf(world);
  if (news.length) newsTurn = turn;
  if (news.length || turn > newsTurn + NEWS_TURNS) find('#news').textContent = news.join(' ');
  if (changed) refresh();
}

/** Returns whether the key means anything. */
function press(key: string): boolean {
  if (key === 'N') {
    work.restart();
    return true;
  }
  const by = WALK_KEYS.get(key);
  const act = by ? () => step(world, by) : ACTION_KEYS.get(key);
  if (!act) return false;
  stopTravelling();
  report(act(world));
  return true;
}

function stopTravelling(): void {
  clearTimeout(journey);
  map.selected = undefined;
}

function goTo(at: Point): void {
  stopTravelling();
  const { path, refusal } = wayTo(world, at);
  map.selected = path?.at(-1);
  if (path) travel(path);
  else report({ changed: false, news: [refusal] });
}

/** Walks to the end of a path, and stops at anything that the plan did not know of. */
function travel(path: readonly Point[], next = 1): void {
  const [from, to] = [heroOf(world), path[next]];
  const wasLocked = world.doorAt(to)?.state === 'locked';
  const outcome = step(world, { x: to.x - from.x, y: to.y - from.y });
  const now = heroOf(world);
  // Opening a door takes a turn of its own.
  const after = now.x === to.x && now.y === to.y ? next + 1 : next;
  report(outcome);
  // A locked door is a path's end, and the hero stays in front of it.
  const unlocked = wasLocked && after === next;
  if (outcome.changed && !unlocked && after < path.length) journey = window.setTimeout(travel, STEP_MS, path, after);
  else stopTravelling();
}

map.looks = minimap.looks = truth.looks = DUNGEON_LOOKS;
map.pathOptions = { doors: 'open' };
map.cellSize = matchMedia('(max-width: 760px)').matches ? 30 : 44;
map.labels = { help: 'The arrow keys walk. With Shift they move a cursor, and Enter travels to it.' };
truth.labels = { map: 'The truth' };

for (const other of [map, truth]) other.addEventListener('fog-select', (event) => event.preventDefault());
map.addEventListener('fog-select', ({ detail }) => goTo(detail.at));
// The dark beyond the map's edge looks like the dark inside it, but has no cell to select.
map.addEventListener('click', (event) => {
  const onCanvas = event.composedPath()[0] instanceof HTMLCanvasElement;
  const corner = map.pointOf({ x: 0, y: 0 });
  const size = map.pointOf({ x: 1, y: 0 }).x - corner.x;
  const at = { x: Math.round((event.clientX - corner.x) / size), y: Math.round((event.clientY - corner.y) / size) };
  if (onCanvas && world.view(PLAYER).fog(at) === 'outside') goTo(at);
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
for (const radius of RADII) {
  input(radius).oninput = () => {
    world.configure({ [radius]: input(radius).valueAsNumber });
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
    if (arrow && (event.shiftKey || onSlider || event.target === truth)) return;
    // By Shift and not by the letter's case, which Caps Lock changes too.
    const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    if (press(arrow ?? letter)) event.preventDefault();
  },
  { capture: true },
);

await startPage({ kind: 'grid', hint: HINTS.dungeon, show });
