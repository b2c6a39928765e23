import { readFileSync } from 'node:fs';
import { createGrid, gridToText, loadWorld, parseGrid, saveWorld } from 'fogline';
import { expect, test } from 'vitest';
import { drinkPotion, guardInSight, newDungeon, newRun, step } from '../../src/demos/dungeon.js';
import { dungeonLevel } from '../../src/demos/dungeon-level.js';
import { advance, HERO, heroOf, PLAYER, progressOf } from '../../src/demos/dungeon-state.js';
import { chase, explore, thiefInView, travel, wayTo } from '../../src/demos/dungeon-travel.js';
import { findsOf, THIEF } from '../../src/demos/dungeon-wing.js';
import { seededRandom } from '../support/random.js';

const WAIT = { x: 0, y: 0 };
const GATE = { x: 4, y: 4 };
const newsOf = (journey) => [...journey].flatMap(({ news }) => news);
const dungeonFrom = (start, options = {}) => newDungeon(dungeonLevel(), options, start);
const cellsOf = ({ width, height }) =>
  Array.from({ length: width * height }, (_, cell) => ({ x: cell % width, y: Math.floor(cell / width) }));

/** Explores again after each stop. Returns all the news. */
function exploreAll(world) {
  const news = [];
  for (let stops = 0; stops < 100; stops++) {
    news.push(...newsOf(explore(world)));
    if (news.includes('Nothing that you can reach is left to map.')) return news;
  }
  throw new Error('Exploring does not end.');
}

function win(world) {
  exploreAll(world);
  expect(newsOf(travel(world, wayTo(world, GATE).path))).toContain('The key turns, and the gate opens.');
  exploreAll(world);
  expect(progressOf(world).won).toBe(true);
}

test('the wing is dark but for its flames, and the other rooms are fully lit', () => {
  const inHall = dungeonFrom({ x: 17, y: 7 }).view(PLAYER);
  const inSight = cellsOf(inHall).filter((at) => inHall.fog(at) === 'visible');
  expect(inSight.length).toBeGreaterThan(60);
  expect(inSight.filter((at) => inHall.light(at).level < 1)).toEqual([]);

  const view = dungeonFrom({ x: 4, y: 15 }).view(PLAYER);
  expect(view.light({ x: 7, y: 19 })).toEqual({ level: 1, colour: '#ff9a45' });
  expect(view.fog({ x: 1, y: 15 })).toBe('unseen');
});

test('the hero sees twice as far in the wing, and only there', () => {
  const world = dungeonFrom({ x: 15, y: 17 });
  expect(world.view(PLAYER).fog({ x: 7, y: 19 })).toBe('visible');
  expect(heroOf(world).sightRadius).toBe(10);
  newsOf(travel(world, wayTo(world, { x: 16, y: 17 }).path));
  expect(heroOf(world)).not.toHaveProperty('sightRadius');
});

test('exploring stops for the torch, and then fetches it, so that the hero gives light', () => {
  const world = newDungeon(dungeonLevel());
  expect(newsOf(explore(world))).toEqual(['You open the door.', 'You see a torch.']);
  expect(newsOf(explore(world))[0]).toMatch(/take the torch/);
  expect([heroOf(world).light, world.entity('torch')]).toEqual([3, undefined]);
});

test('the thief is seen only from nearby, though he stands in the light', () => {
  const world = dungeonFrom({ x: 4, y: 20 });
  const view = world.view(PLAYER);
  world.move(THIEF, { x: 7, y: 20 });
  expect([view.fog({ x: 7, y: 20 }), view.entity(THIEF)]).toEqual(['visible', undefined]);
  world.move(HERO, { x: 5, y: 20 });
  expect(thiefInView(world)).toMatchObject({ x: 7, y: 20 });
});

test('the thief keeps to the wing', () => {
  const world = newDungeon(dungeonLevel());
  for (const { id } of world.doors()) world.setState(id, 'open');
  world.move(THIEF, { x: 15, y: 17 });
  world.move(HERO, { x: 14, y: 17 });
  for (let turn = 0; turn < 6; turn++) step(world, WAIT);
  expect(world.entity(THIEF)).toMatchObject({ x: 15, y: 17 });
});

test('the potion shows minds through walls but no ground, until it wears off', () => {
  const world = newDungeon(dungeonLevel());
  const view = world.view(PLAYER);
  expect(drinkPotion(world)).toEqual({ changed: false, news: ['You have no potion.'] });
  advance(world, { potion: true });
  expect(drinkPotion(world).news).toContain('You sense the thief.');
  expect([view.fog(thiefInView(world)), view.entity('guard').fog]).toEqual(['unseen', 'visible']);
  expect([guardInSight(world), findsOf(world)]).toEqual([false, ['Telepathy 60']]);
  for (let turn = 0; turn < 59; turn++) expect(step(world, WAIT).news).toEqual([]);
  expect(step(world, WAIT).news).toEqual(['The potion wears off.', 'The thief slips away.']);
  expect([view.entity(THIEF).fog, view.entity('guard'), findsOf(world)]).toEqual(['remembered', undefined, []]);
});

test.each([0, 15, 35, 55, 75, 95])('with the potion, the thief is caught after turn %i', (turns) => {
  const world = newDungeon(dungeonLevel());
  for (let turn = 0; turn < turns; turn++) step(world, WAIT);
  advance(world, { potion: true });
  drinkPotion(world);
  expect([...chase(world)].at(-1).news[0]).toMatch(/You catch the thief/);
  expect([progressOf(world).ruby, world.view(PLAYER).entity(THIEF)]).toEqual([true, undefined]);
});

test('until the thief is noticed, the player gets the same as in a dungeon without him', () => {
  const twins = [newDungeon(dungeonLevel()), newDungeon(dungeonLevel())];
  twins[1].remove(THIEF);
  const journeys = twins.map(function* (world) {
    for (;;) yield* explore(world);
  });
  let turns = 0;
  for (; turns < 200; turns++) {
    const outcomes = journeys.map((journey) => journey.next().value);
    if (twins.some(thiefInView)) break;
    const shown = twins.map((world, twin) => [outcomes[twin], heroOf(world), gridToText(world.view(PLAYER))]);
    expect(shown[1]).toEqual(shown[0]);
  }
  expect([turns > 10, twins.some(thiefInView)]).toEqual([true, true]);
});

test.each([1, 5, Infinity])('with sight %d, exploring ends, wins, and a new run is as the first', (sightRadius) => {
  const [world, fresh] = [0, 1].map(() => newDungeon(dungeonLevel(), { sightRadius }));
  win(world);
  drinkPotion(world);
  newRun(world);
  expect(world.entities()).toEqual(fresh.entities());
  expect(exploreAll(world)).toEqual(exploreAll(fresh));
});

test('a game that is saved in the wing goes on as one that is not', () => {
  const world = newDungeon(dungeonLevel());
  while (!progressOf(world).potion) newsOf(explore(world));
  drinkPotion(world);
  const loaded = loadWorld(saveWorld(world), { expect: 'grid' });
  expect(exploreAll(loaded)).toEqual(exploreAll(world));
  expect(loaded.entities()).toEqual(world.entities());
});

test('exploring a map of doors and rubble maps all that can be reached, in daylight', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const random = seededRandom(seed);
    const kinds = ['floor', 'floor', 'floor', 'floor', 'floor', 'wall', 'door', 'door', 'water', 'locked-door'];
    const level = createGrid({ width: 14, height: 14, tile: () => random.pick(kinds) });
    const world = newDungeon(level, { sightRadius: 1 + (seed % 3), dark: true });
    const news = exploreAll(world).filter((line) => line !== 'Walk into a locked door to force it.');
    expect(news.join()).not.toMatch(/blocked|locked|force/);
    const reachable = world.overview().reachable(heroOf(world), Infinity, { doors: 'open' });
    expect(reachable.filter((at) => world.view(PLAYER).fog(at) === 'unseen')).toEqual([]);
    expect(world.options.dark).toBe(false);
  }
});

test('exploring ends for a hero who is blind, or who begins on the key', () => {
  expect(exploreAll(newDungeon(parseGrid('@..'), { sightRadius: 0 }))).toHaveLength(1);
  const world = dungeonFrom({ x: 34, y: 3 });
  exploreAll(world);
  expect(progressOf(world).keys).toBe(1);
});

test('travel opens a door whose corner it passes', () => {
  const world = newDungeon(parseGrid('@+\n..'));
  expect(newsOf(travel(world, wayTo(world, { x: 1, y: 1 }).path))).toEqual(['You open the door.']);
  expect(heroOf(world)).toMatchObject({ x: 1, y: 1 });
});

const fixture = (path) => readFileSync(new URL(`../${path}`, import.meta.url));
const inBrowser = JSON.parse(String(fixture('playground/fixtures/storage-0.1.0.json')))['dungeon:'];

test.each([
  ['a browser', Buffer.from(inBrowser.base64, 'base64'), { x: 9, y: 7, data: { turn: 6 } }],
  ['a file', fixture('cli/fixtures/dungeon-0.1.0.fog'), { x: 18, y: 7, data: { turn: 15 } }],
])('a game that Fogline 0.1.0 kept in %s can be won, and begun again', (_, bytes, hero) => {
  const world = loadWorld(bytes, { expect: 'grid' });
  expect([heroOf(world), world.view(PLAYER).tile(GATE)]).toMatchObject([hero, 'gate']);
  expect(drinkPotion(world).changed).toBe(false);
  win(world);
  newRun(world);
  expect(world.entities().map(({ id }) => id)).toEqual(['guard', 'hero', 'key', 'scroll', 'treasure']);
  win(world);
});
