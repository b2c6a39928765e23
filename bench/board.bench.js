import { basename } from 'node:path';
import { loadLevel } from 'fogline/formats';
import { goal, median, table } from './measure.js';
import { withPage } from './page.js';
import { rocks, rooms } from './vector-maps.js';

const FRAMES = 120;

export default async function board(files) {
  const usual = { 'rooms 10 × 10': rooms(10, 10), 'rocks 9 × 9': rocks(9) };
  const cases = Object.entries(usual).flatMap(([map, level]) =>
    [false, true].map((dark) => ({ map, level, dark, hasGoal: true })),
  );
  cases.push({ map: 'rooms 32 × 32', level: rooms(32, 32), dark: false });
  for (const file of files.filter((name) => /\.(dd2vtt|uvtt|df2vtt)$/i.test(name))) {
    cases.push({ map: basename(file), level: await loadLevel(file, { expect: 'vector' }), dark: false });
  }

  await withPage(async (page) => {
    const rows = [];
    for (const { map, level, dark } of cases) {
      const { times, drop } = await page.evaluate(drag, { level, dark, frames: FRAMES });
      const sorted = times.toSorted((a, b) => a - b);
      rows.push({
        map: dark ? `${map}, dark` : map,
        walls: level.walls.length,
        doors: level.doors?.length ?? 0,
        median: median(times),
        '95 in 100': sorted[Math.floor(0.95 * times.length)],
        slowest: sorted.at(-1),
        'letting go': drop,
      });
    }
    table("Dragging one of ten agents in <fog-board>, with ten pages and two sides' fog, ms of script a frame", rows);
    const slowest = Math.max(...rows.filter((_, index) => cases[index].hasGoal).map((row) => row['95 in 100']));
    goal('ms for 95 frames in 100 among 1,000 walls, at worst', slowest, { atMost: 8 });
  });
}

/** Runs in the page. The agent is carried from corner to corner, and its cone and its path from the start follow. */
async function drag({ level, dark, frames }) {
  const { Board } = await import('/fogline.js');
  const board = new Board(level, { dark });
  const place = (across, down) => ({ x: across * level.width, y: down * level.height });
  for (let index = 0; index < 10; index++) {
    const at = board.freeGround(place(0.08 + 0.09 * index, 0.08 + ((0.37 * index) % 0.85)), { radius: 0.35 });
    board.addAgent({ id: `agent-${index}`, owner: index % 2 ? 'red' : 'gold', ...at, radius: 0.35, light: 6 });
  }
  while (board.pages.length < 10) board.copyPage();
  board.view('gold');
  const element = Object.assign(document.createElement('fog-board'), { board });
  element.style.height = '760px';
  document.body.replaceChildren(element);
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);

  const token = element.shadowRoot.querySelector('[data-agent=agent-0]');
  // A long search goes on in an update of its own, so every update counts, whatever asked for it.
  let spent = 0;
  function count(act) {
    const start = performance.now();
    act();
    spent += performance.now() - start;
  }
  const update = element.performUpdate.bind(element);
  element.performUpdate = () => count(update);
  /** The script of one event, and of the frame that follows it. */
  async function timed(type, at) {
    const { x: clientX, y: clientY } = element.pointOf(at);
    const pointer = { clientX, clientY, pointerType: 'mouse', isPrimary: true, buttons: 1 };
    spent = 0;
    count(() => token.dispatchEvent(new PointerEvent(type, { ...pointer, bubbles: true, composed: true })));
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return spent;
  }
  const way = (share) => place(0.1 + 0.8 * share, 0.1 + 0.8 * share + 0.08 * Math.sin(12 * share));
  await timed('pointerdown', board.page.agents[0]);
  const times = [];
  for (let frame = 1; frame <= frames; frame++) times.push(await timed('pointermove', way(frame / frames)));
  if (!element.shadowRoot.querySelector('.path, .blocked')) throw new Error('No path was searched.');
  const drop = await timed('pointerup', way(1));
  if (Math.abs(board.page.agents[0].x - way(1).x) > level.width / 100) throw new Error('The agent did not follow.');
  return { times, drop };
}
