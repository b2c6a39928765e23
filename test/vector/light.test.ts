import fc from 'fast-check';
import { loadWorld, saveWorld, VectorWorld } from 'fogline';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { seededRandom } from '../support/random.js';
import {
  at,
  borderOf,
  castRay,
  distance,
  distanceTo,
  randomPoint,
  randomWalls,
  room,
  totalArea,
  wall,
  withRandomKinds,
} from './support.js';

const lamp = (id, x, y, radius, more = {}) => ({ id, x, y, radius, ...more });
const DIVIDED = [wall(5, 0, 5, 4), wall(5, 6, 5, 10)];
const GATE = { id: 'gate', ...wall(5, 4, 5, 6) };

function night({ walls = [], doors = [], lights = [], hero = {}, dark = true }) {
  const world = new VectorWorld({ ...room(walls, doors), lights }, { dark });
  world.add({ id: 'hero', owner: 'ann', x: 2, y: 5, ...hero });
  return { world, view: world.view('ann') };
}

const idsIn = (view) => view.entities().map(({ id, fog }) => (fog === 'visible' ? id : `${id}?`));

test('only what is lit is in sight, and only that is explored', () => {
  const { world, view } = night({ lights: [lamp('candle', 8, 5, 1, { colour: 'orange' })] });
  expect([at(2, 5), at(3, 5), at(8, 5.5)].map((each) => view.fog(each))).toEqual(['visible', 'unseen', 'visible']);
  expect([at(8, 5), at(8.55, 5), at(2, 5), at(4, 5)].map((each) => view.light(each))).toEqual([
    { level: 1, colour: 'orange' },
    { level: 0.5, colour: 'orange' },
    { level: 0 },
    undefined,
  ]);
  expect(totalArea(view.explored())).toBeCloseTo(Math.PI, 2);
  expect(view.litAreas().map(({ level }) => level * 8)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  world.removeLight('candle');
  expect([view.fog(at(8, 5)), view.litAreas(), view.dark]).toEqual(['remembered', [], true]);
  world.configure({ dark: false });
  expect([view.light(at(4, 5)), view.dark]).toEqual([{ level: 1 }, false]);
});

test('a torch goes with its bearer, and darkvision ends at the sight radius', () => {
  const { world, view } = night({ hero: { darkvision: 5, sightRadius: 3 } });
  expect([view.light(at(4.9, 5)), view.fog(at(5.1, 5))]).toEqual([{ level: 0 }, 'unseen']);
  world.update('hero', { darkvision: undefined, sightRadius: undefined });
  world.add({ id: 'goblin', x: 8, y: 2, hidden: true, light: 1, lightColour: 'red' });
  expect([view.light(at(8, 2))?.colour, idsIn(view)]).toEqual(['red', ['hero']]);
  world.update('goblin', { y: 8, hidden: false });
  expect([view.fog(at(8, 2)), view.fog(at(8, 8)), idsIn(view)]).toEqual(['remembered', 'visible', ['goblin', 'hero']]);
});

test("a wall or a door is learnt only where it is lit from the viewer's side", () => {
  const { world, view } = night({ walls: DIVIDED, doors: [GATE], lights: [lamp('behind', 6, 5, 4)] });
  expect([view.walls(), view.doors(), view.explored()]).toEqual([[], [], []]);
  world.setLight(lamp('before', 4.4, 2, 1));
  expect(view.doors()).toEqual([]);
  const [{ a, b }, ...others] = view.walls();
  expect([a.x, b.x, others]).toEqual([5, 5, []]);
  expect([a.y, b.y]).toEqual([expect.closeTo(1.2, 2), expect.closeTo(2.8, 2)]);
  world.setState('gate', 'open');
  expect(view.doors()).toMatchObject([{ state: 'open', fog: 'visible' }]);
});

test('a view shows the light of a lamp round the corner, and holds nothing of the lamp', () => {
  const { view } = night({ walls: DIVIDED, lights: [lamp('hidden-lamp', 6.1234, 1.4321, 6)] });
  expect([view.fog(at(6.1234, 1.4321)), view.light(at(6, 5))?.level]).toEqual(['unseen', 0.5]);
  expect(JSON.stringify([view.sight(), view.litAreas(), view.explored()])).not.toMatch(/hidden-lamp|6\.123|1\.432/);
});

test('a sense finds what is hidden or behind a wall, and shows no ground', () => {
  const senses = [{ tag: 'mind', radius: 6 }];
  const { world, view } = night({ walls: DIVIDED, doors: [GATE], hero: { senses } });
  world.add({ id: 'thief', x: 3, y: 1, hidden: true, tags: ['mind'] });
  world.add({ id: 'ogre', x: 7, y: 5, tags: ['mind'] });
  expect(idsIn(view)).toEqual(['hero', 'thief']);
  world.setState('gate', 'open');
  expect(idsIn(view)).toEqual(['hero', 'ogre', 'thief']);
  world.setState('gate', 'closed');
  expect(idsIn(view)).toEqual(['hero', 'thief']);
  world.update('hero', { senses: [{ ...senses[0], throughWalls: true }] });
  expect([idsIn(view), view.explored(), world.sees('hero', 'ogre')]).toEqual([['hero', 'ogre', 'thief'], [], true]);
  expect(view.entity('thief')).toEqual({ id: 'thief', x: 3, y: 1, fog: 'visible' });
});

test('a round body is seen when any part of it is, but not through a wall that it touches', () => {
  const { world, view } = night({ walls: [wall(5, 0, 5, 5)], dark: false });
  world.add({ id: 'giant', x: 8, y: 4.2, radius: 1 });
  world.add({ id: 'lurker', x: 6, y: 2, radius: 1 });
  expect([idsIn(view), view.entity('giant').radius]).toEqual([['giant', 'hero'], 1]);
  expect([world.sees('hero', 'giant'), world.sees('hero', 'lurker')]).toEqual([true, false]);
  world.update('giant', { radius: 0.7 });
  expect(idsIn(view)).toEqual(['hero']);
  // It travels with its own body, which does not fit between the wall and the edge of the map.
  expect(world.travel('lurker', [at(6, 5.5), at(4, 5.5)])).toBe(false);
});

test('a last-known position stays, in a save too, until its place comes into sight anew', () => {
  const { world: first } = night({ walls: DIVIDED, dark: false });
  const changes = [];
  first.view('ann').subscribe(({ appeared, vanished }) => changes.push({ appeared, vanished }));
  first.add({ id: 'rat', x: 8, y: 5, lastSeen: true });
  first.move('rat', at(8, 0.5));
  expect(changes).toEqual([
    { appeared: ['rat'], vanished: [] },
    { appeared: [], vanished: ['rat'] },
  ]);
  const world = loadWorld(saveWorld(first));
  for (const place of [at(2.1, 5), at(2, 0.5)]) {
    world.move('hero', place);
    expect(world.view('ann').entity('rat')).toMatchObject({ x: 8, y: 5, fog: 'remembered' });
  }
  world.move('hero', at(2, 5));
  expect(idsIn(world.view('ann'))).toEqual(['hero']);
});

test('bad lights, options and fields of a grid are refused', () => {
  const { world } = night({});
  expectRefusal(() => world.setLight(lamp('far', 11, 1, 1)), 'outside', /on the 10 × 10 map/);
  expectRefusal(() => world.setLight(lamp('odd', 1, 1, -1)), 'bad-argument', /radius/);
  expectRefusal(() => world.removeLight('none'), 'unknown-id', /light/);
  expectRefusal(() => world.configure({ dark: 1 }), 'bad-argument', /dark/);
  expectRefusal(() => world.update('hero', { size: { width: 2, height: 2 } }), 'unsupported', /radius/);
  expect(world.lights()).toEqual([]);
});

/** What plain rays say of a dark world. */
function byRays(world, viewer) {
  const blocking = [...world.walls(), ...borderOf(world.level)];
  const reaches = (from, to) => castRay(blocking, from, Math.atan2(to.y - from.y, to.x - from.x)) > distance(from, to);
  return (spot) => {
    if (distance(viewer, spot) > viewer.sightRadius || !reaches(viewer, spot)) return undefined;
    const lamps = [...world.lights(), { ...viewer, radius: viewer.light }];
    const levels = lamps.filter((each) => reaches(each, spot)).map((each) => 1 - distance(each, spot) / each.radius);
    const level = Math.max(0, ...levels);
    return level > 0 || distance(viewer, spot) < viewer.darkvision ? level : undefined;
  };
}

test('sight, light, memory and walls in the dark agree with plain rays, while walls and lamps change', () => {
  const counts = { lit: 0, dark: 0, walls: 0 };
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const random = seededRandom(seed);
    const someWalls = (count) => withRandomKinds(random, randomWalls(random, count, 3));
    const someLamp = (id) => ({ id, ...randomPoint(random), radius: 1 + random() * 5 });
    const { world, view } = night({
      walls: someWalls(12),
      lights: ['a', 'b', 'c'].map(someLamp),
      hero: { sightRadius: 0 },
    });
    const spots = Array.from({ length: 25 }, () => randomPoint(random));
    for (const [index, spot] of spots.entries()) world.add({ id: `${index}`, ...spot });
    const wasSeen = spots.map(() => false);
    for (let turn = 0; turn < 4; turn++) {
      const viewer = {
        ...randomPoint(random),
        sightRadius: random.pick([4, Infinity]),
        light: random.pick([0, 2]),
        darkvision: random.pick([0, 1.5]),
      };
      world.batch(() => {
        world.update('hero', viewer);
        world.setLight(someLamp('a'));
        world.editWalls({ remove: [random.pick(world.walls())], add: someWalls(1) });
      });
      const lightAt = byRays(world, viewer);
      spots.forEach((spot, index) => {
        const level = lightAt(spot);
        const isSeen = level !== undefined;
        expect([world.sees('hero', `${index}`), view.entity(`${index}`) !== undefined]).toEqual([isSeen, isSeen]);
        // Next to a rim, a polygon may differ from its circle.
        const around = [-0.004, 0.004].flatMap((x) => [-0.004, 0.004].map((y) => lightAt(at(spot.x + x, spot.y + y))));
        if (around.some((each) => (each !== undefined) !== isSeen)) wasSeen[index] = undefined;
        if (wasSeen[index] === undefined) return;
        expect(view.fog(spot)).toBe(isSeen ? 'visible' : wasSeen[index] ? 'remembered' : 'unseen');
        wasSeen[index] ||= isSeen;
        if (isSeen) expect(Math.abs(view.light(spot).level - level - 1 / 16)).toBeLessThan(1 / 16 + 0.006);
        counts[isSeen ? 'lit' : 'dark']++;
      });
      for (const { a, b } of turn === 0 ? world.walls() : []) {
        const t = random();
        const spot = at(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t);
        const toward = (share) => at(spot.x + (viewer.x - spot.x) * share, spot.y + (viewer.y - spot.y) * share);
        const [isLit, isLitNearby] = [1e-6, 2e-3].map((share) => lightAt(toward(share)) !== undefined);
        if (isLit !== isLitNearby || distance(a, b) < 0.5 || view.fog(spot) === 'outside') continue;
        expect(view.walls().some((each) => distanceTo(each, spot) < 1e-4)).toBe(isLit);
        counts.walls += +isLit;
      }
    }
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 12) });
  expect(Math.min(counts.lit / 10, counts.dark / 10, counts.walls)).toBeGreaterThan(8);
});
