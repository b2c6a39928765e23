import fc from 'fast-check';
import { createGrid } from 'fogline';
import { expect } from 'vitest';
import { seededRandom } from '../support/random.js';
import { isAt } from './geometry.js';
import { perceptionOf } from './perception-rule.js';
import { cellsOf } from './pictures.js';
import { DOORS, KINDS, newWorld, randomLevel, randomMoves, randomStack, withArt } from './play.js';

const FRIENDS = ['me', 'ally'];
const SOLID = ['wall', 'secret', 'tower'];

/**
 * The twin test. Two worlds get the same moves, and differ only in what the player "me" has not observed. `watch(view)`
 * returns a function that gives the outputs under test, which must be the same after every move. `mix` is one of geometry.ts,
 * and may have a `wallDepth`.
 */
export function expectTwinsAlike(watch, numRuns = 40, mix = {}) {
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const random = seededRandom(seed);
      const moves = [
        (world) => mix.wallDepth && world.configure({ wallDepth: mix.wallDepth }),
        ...randomMoves(seed, 25),
      ];
      const level = randomLevel(seed, mix);
      const script = rehearse(level, moves);
      const worlds = [level, twinLevel(level, script, random, mix)].map(newWorld);
      const outputs = worlds.map((world) => watch(world.view('me')));
      let turn = 0;
      for (; turn < moves.length; turn++) {
        for (const world of worlds) moves[turn](world);
        // An unseen wall can cast a shadow, and a move can open a door in one world alone. Then they are twins no longer.
        const observed = observable(worlds[0], script.learnt[turn]);
        const areTwins = () => observable(worlds[1], script.learnt[turn]) === observed;
        if (!areTwins()) break;
        worlds[1].batch(() => actUnseen(worlds[1], script, turn, random));
        if (!areTwins()) break;
        expect(outputs[1]()).toEqual(outputs[0]());
      }
      fc.pre(turn > moves.length / 2);
    }),
    { numRuns },
  );
}

/** Plays the moves once, to find the cells that the friends learn of in each turn, dig in, or find changed. */
function rehearse(level, moves) {
  const world = newWorld(level);
  const cells = cellsOf(level);
  const [dug, edited] = [new Set(), new Set()];
  const lastLearnt = cells.map(() => -1);
  let knew = [];
  const learnt = moves.map((move, turn) => {
    move(world);
    const views = FRIENDS.map((player) => world.view(player));
    const fogs = views.map((view) => cells.map((at) => view.fog(at)));
    const isLearnt = (fog, friend, cell) =>
      fog[cell] === 'visible' || (fog[cell] === 'remembered' && (knew[friend]?.[cell] ?? 'unseen') === 'unseen');
    cells.forEach((at, cell) => {
      if (fogs.some((fog, friend) => isLearnt(fog, friend, cell))) lastLearnt[cell] = turn;
      if (views.some((view) => view.discovered(at))) dug.add(cell);
      if (world.tile(at) !== level.tiles[level.cells[cell]].name) edited.add(cell);
    });
    knew = fogs;
    return cells.filter((_, cell) => lastLearnt[cell] === turn);
  });
  return { learnt, lastLearnt, dug, edited };
}

/** Other ground, art and doors where the friends never look, and the gold in other hills where they never dig. */
function twinLevel(level, { lastLearnt, dug }, random, { wallDepth }) {
  const { width, height, hex, wrap, regions } = level;
  const tiles = Object.fromEntries(level.tiles.map(({ name, ...options }) => [name, options]));
  const nameAt = (cell) => level.tiles[level.cells[cell]]?.name;
  const tile = ({ x, y }) => {
    const cell = y * width + x;
    if (lastLearnt[cell] >= 0) {
      return ['hills', 'gold'].includes(nameAt(cell)) && !dug.has(cell) ? random.pick(['hills', 'gold']) : nameAt(cell);
    }
    // That sight stops short inside a wall is an observation. What stops it is not.
    if (wallDepth && !SOLID.includes(nameAt(cell))) return random.pick(KINDS.filter((name) => !SOLID.includes(name)));
    if (wallDepth) return random.pick(SOLID.slice(0, 2));
    // Often one more cell of the door beside it.
    const doors = [cell - width, cell - 1, cell + 1, cell + width].map(nameAt).filter((name) => DOORS.includes(name));
    return random.pick(
      doors.length > 0 && random() < 0.5 ? doors : [...KINDS, 'lava', ...(tiles.knoll ? ['knoll', 'pit'] : [])],
    );
  };
  const twin = createGrid({
    width,
    height,
    hex,
    wrap,
    regions,
    tile,
    tiles: { lava: { blocksMovement: true }, ...tiles },
  });
  const { art, isometric } = level;
  const stackAt = (cell) => (lastLearnt[cell] >= 0 ? art.stacks[art.cells[cell]] : randomStack(random));
  return art ? withArt({ ...twin, isometric }, stackAt) : twin;
}

/** What is there for the friends to observe, by the rules of sight and the truth alone. */
function observable(world, learnt) {
  const { seesCell, deepCells, lightFor, detects } = perceptionOf(world);
  const entities = world.entities();
  const cells = cellsOf(world.level);
  const seenBy = (viewer) => [
    cells.map((at) => (seesCell(viewer, at) ? Object.values(lightFor(viewer, at)).join() : '')),
    JSON.stringify(deepCells(viewer)),
    FRIENDS.map((player) => entities.filter((target) => detects(viewer, target, player)).map(({ id }) => id)),
  ];
  const looks = (at) => {
    const { name, disguise } = world.tileKind(world.tile(at));
    const door = world.doorAt(at);
    if (!door) return disguise ?? name;
    const beside = world.neighbours(at, { directions: 4 });
    const joined = learnt.filter(
      (other) => beside.some((cell) => isAt(cell, other)) && world.doorAt(other)?.id === door.id,
    );
    return JSON.stringify([name, door.state, joined]);
  };
  return [entities.filter(({ owner }) => FRIENDS.includes(owner)).map(seenBy), learnt.map(looks)].join();
}

/** Changes, for good, doors, ground and entities where the friends will not look again, whether or not they once did. */
function actUnseen(world, { learnt, lastLearnt, dug, edited }, turn, random) {
  const numberOf = ({ x, y }) => y * world.level.width + x;
  // Digging finds what a game has put under a disguise since, so that is left alone.
  const isHidden = (at) => lastLearnt[numberOf(at)] < turn && !(dug.has(numberOf(at)) && edited.has(numberOf(at)));
  for (const { id, cells } of world.doors()) {
    if (cells.every(isHidden) && random() < 0.15) world.setState(id, random.pick(['open', 'closed', 'locked']));
  }
  const hidden = cellsOf(world.level).filter(isHidden);
  const remembered = hidden.filter((at) => lastLearnt[numberOf(at)] >= 0);
  for (const [index, at] of [random.pick(hidden), random.pick(remembered)].entries()) {
    if (!at) continue;
    world.setTile(at, world.tileKind(world.tile(at)).blocksSight ? 'bush' : 'lava');
    world.add({ id: `spy ${turn} ${index}`, owner: 'stranger', kind: 'spy', ghost: true, ...at });
    world.setData(at, { health: turn });
    world.discover('stranger', at);
  }
  // A lamp that is out of sight, and a thief in plain sight. They count as observed only if they light something seen.
  const [lamp, thief] = [random.pick(hidden), random.pick(learnt[turn])];
  if (lamp && random() < 0.2) world.add({ id: `lamp ${turn}`, light: 1, lightColour: 'teal', ...lamp });
  if (thief)
    world.add({ id: `thief ${turn}`, owner: 'stranger', hidden: true, lastSeen: true, tags: ['sly'], ...thief });
}
