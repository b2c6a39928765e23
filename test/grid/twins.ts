import assert from 'node:assert/strict';
import fc from 'fast-check';
import { createGrid, GridWorld } from 'fogline';
import { seededRandom } from '../support/random.js';
import { anyChanges, applyChanges, CERTAIN, certainChanges, expectSame, twinWith } from '../support/twins.js';
import { isAt } from './geometry.js';
import { perceptionOf } from './perception-rule.js';
import { cellsOf } from './pictures.js';
import { DOORS, IDS, newWorld, PLAYERS, randomLevel, randomMoves, withArt } from './play.js';

const FRIENDS = ['me', 'ally'];
const MOVES = 25;
const TALL = ['wood', 'peak', 'tower', 'hatch'];
const SOLID = ['wall', 'secret', 'tower'];

/**
 * The twin test. Two worlds get the same moves, and differ only in what the player "me" has not observed. `watch(view)`
 * returns a function that gives the outputs under test, which must be the same after every move. `mix` is one of geometry.ts,
 * and may have a `wallDepth`.
 */
export function expectTwinsAlike(watch, numRuns = 40, mix = {}) {
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => fc.pre(playTwins(seed, watch, mix) > (MOVES + 1) / 2)),
    { numRuns },
  );
}

/** One such game. Returns for how many turns the worlds were twins. */
export function playTwins(seed, watch, mix) {
  const random = seededRandom(seed);
  const moves = [
    (world) => mix.wallDepth && world.configure({ wallDepth: mix.wallDepth }),
    ...randomMoves(seed, MOVES),
  ];
  const level = randomLevel(seed, mix);
  const script = rehearse(level, moves);
  const worlds = [level, twinLevel(level, script, random, mix)].map((each) => newWorld(each));
  // Only the twin has a stranger, whose knowledge the kit can change without ending the likeness.
  worlds[1].view('stranger');
  const outputs = worlds.map((world) => watch(world.view('me')));
  let turn = 0;
  for (; turn < moves.length; turn++) {
    for (const world of worlds) moves[turn](world);
    // An unseen wall can cast a shadow, and a move can open a door in one world alone. Then they are twins no longer.
    const observed = observable(worlds[0], script.learnt[turn]);
    const areTwins = () => observable(worlds[1], script.learnt[turn]) === observed;
    if (!areTwins()) break;
    actUnseen(worlds[1], script, turn, random);
    if (!areTwins()) break;
    const [expected, given] = outputs.map((output) => output());
    expectSame(`In turn ${turn} the twin`, JSON.stringify(given), JSON.stringify(expected));
    // For what JSON leaves out.
    assert.deepEqual(given, expected);
  }
  return turn;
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
  const { width, height, hex, wrap, regions, isometric } = level;
  const informed = new GridWorld(level);
  informed.batch(() => {
    informed.view('me');
    cellsOf(level).forEach((at, cell) => {
      if (lastLearnt[cell] >= 0) informed.reveal('me', at, 0.1);
      if (dug.has(cell)) informed.discover('me', at);
    });
  });
  const twin = twinWith(informed, 'me', certainChanges(informed, 'me', random.below(1e9))).level;
  const nameIn = ({ tiles, cells }, cell) => tiles[cells[cell]]?.name;
  const tile = ({ x, y }) => {
    const cell = y * width + x;
    const [real, other] = [nameIn(level, cell), nameIn(twin, cell)];
    // The moves dig, search the walls, and open the secret doors that they find.
    if (lastLearnt[cell] >= 0) return SOLID.includes(real) || dug.has(cell) ? real : other;
    const choice = unseenTile(cell, real, other);
    // Beside what is seen, another shadow would mostly end the likeness at once.
    const isNear = informed.neighbours({ x, y }).some((at) => lastLearnt[at.y * width + at.x] >= 0);
    return isNear && opticsOf(choice) !== opticsOf(real) && random() < 0.95 ? real : choice;
  };
  const opticsOf = (name) => {
    const { blocksSight, blocksMovement, elevation, height, light } = informed.tileKind(name);
    return [blocksSight, blocksSight && blocksMovement, elevation, height, light].join();
  };
  const unseenTile = (cell, real, other) => {
    // That sight stops short inside a wall is an observation. What stops it is not.
    if (wallDepth && SOLID.includes(real)) return random.pick(SOLID.slice(0, 2));
    if (wallDepth) return SOLID.includes(other) ? real : other;
    // What is tall would show from afar.
    if (TALL.includes(other)) return real;
    // Often one more cell of the door beside it, which gives that door another name.
    const beside = [cell - width, cell - 1, cell + 1, cell + width].map((each) => nameIn(level, each));
    return (random() < 0.5 && random.pick(beside.filter((name) => DOORS.includes(name)))) || other;
  };
  // With one more kind in front, every kind has another number.
  const tiles = {
    lava: { blocksMovement: true },
    ...Object.fromEntries(level.tiles.map(({ name, ...kind }) => [name, kind])),
  };
  const made = createGrid({ width, height, hex, wrap, regions, tile, tiles });
  return twin.art ? withArt({ ...made, isometric }, (cell) => twin.art.stacks[twin.art.cells[cell]]) : made;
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
  const hidden = cellsOf(world.level).filter(isHidden);
  const known = {
    fog: (at) => (isHidden(at) ? 'unseen' : 'visible'),
    tile: () => undefined,
    discovered: () => true,
    // The moves need these as they are.
    entity: (id) => ([...IDS, ...PLAYERS].includes(id) ? { fog: 'visible' } : undefined),
  };
  // Whether one of these shows after all is for `observable` to say.
  const changes = turn % 6 === 1 ? anyChanges(world, 'me', random.below(1e9), known) : [];
  const isTaken = (change) => {
    const cause = change.cause();
    // What the ally knows or sees is handed on with a share.
    if (cause.includes('ally ') || TALL.some((kind) => cause.includes(`is "${kind}"`))) return false;
    if (cause.startsWith('the door')) return random() < 0.5;
    return change.risk === CERTAIN && random() < (cause.startsWith('the cell') ? 0.03 : 0.2);
  };
  world.batch(() => {
    applyChanges(world, changes.filter(isTaken));
    // A bush or lava where the friends have been, a lamp out of sight, and a thief in plain sight.
    const remembered = random.pick(hidden.filter((at) => lastLearnt[numberOf(at)] >= 0));
    if (remembered) {
      world.setTile(remembered, world.tileKind(world.tile(remembered)).blocksSight ? 'bush' : 'lava');
      world.setData(remembered, { health: turn });
      world.add({ id: `spy ${turn}`, owner: 'stranger', kind: 'spy', ghost: true, ...remembered });
      world.discover('stranger', remembered);
    }
    const [lamp, thief] = [random.pick(hidden), random.pick(learnt[turn])];
    if (lamp && random() < 0.2) world.add({ id: `lamp ${turn}`, light: 1, lightColour: 'teal', ...lamp });
    if (thief)
      world.add({ id: `thief ${turn}`, owner: 'stranger', hidden: true, lastSeen: true, tags: ['sly'], ...thief });
  });
}
