import fc from 'fast-check';
import { createGrid } from 'fogline';
import { expect } from 'vitest';
import { seededRandom } from '../support/random.js';
import { cellsOf, TILES } from './pictures.js';
import { GROUND, newWorld, randomLevel, randomMoves } from './play.js';
import { ruleOf } from './sight-rule.js';

const FRIENDS = ['me', 'ally'];

/**
 * The twin test. Two worlds get the same moves, and differ only in what the player "me" has not observed. `watch(view)`
 * returns a function that gives the outputs under test, which must be the same after every move.
 */
export function expectTwinsAlike(watch, numRuns = 40) {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const moves = randomMoves(seed, 25);
      const level = randomLevel(seed);
      const worlds = [level, twinLevel(level, moves, random)].map(newWorld);
      const outputs = worlds.map((world) => watch(world.view('me')));
      let compared = 0;
      for (const move of [() => {}, ...moves]) {
        for (const world of worlds) move(world);
        // An unseen wall can still cast a shadow, and then the two are no longer twins.
        if (inSightByRule(worlds[0]) !== inSightByRule(worlds[1])) break;
        actUnseen(worlds[1], random);
        expect(outputs[1]()).toEqual(outputs[0]());
        compared++;
      }
      fc.pre(compared > moves.length / 2);
    }),
    { numRuns },
  );
}

/** Other ground where the friends never look, and the gold in other hills where they never dig. */
function twinLevel(level, moves, random) {
  const rehearsal = newWorld(level);
  const [known, dug] = [new Set(), new Set()];
  for (const move of [() => {}, ...moves]) {
    move(rehearsal);
    for (const view of FRIENDS.map((player) => rehearsal.view(player))) {
      cellsOf(level).forEach((at, cell) => {
        if (view.tile(at)) known.add(cell);
        if (view.discovered(at)) dug.add(cell);
      });
    }
  }
  const { width, height, regions } = level;
  const tile = ({ x, y }) => {
    const cell = y * width + x;
    const { name, door } = level.tiles[level.cells[cell]];
    if (!door && !known.has(cell)) return random.pick([...GROUND, 'lava']);
    return ['hills', 'gold'].includes(name) && !dug.has(cell) ? random.pick(['hills', 'gold']) : name;
  };
  return createGrid({ width, height, regions, tile, tiles: { lava: { blocksMovement: true }, ...TILES } });
}

function inSightByRule(world) {
  const sees = ruleOf(world);
  const viewers = world.entities().filter(({ owner }) => FRIENDS.includes(owner));
  const seenBy = (viewer) =>
    cellsOf(world.level).map((at) => +sees(viewer, at, viewer.sightRadius ?? world.options.sightRadius));
  return viewers.map(seenBy).join();
}

/** A spy of a fourth player comes and goes, and a tile changes and changes back, all out of sight. */
function actUnseen(world, random) {
  const hidden = cellsOf(world.level).filter((at) => FRIENDS.every((name) => world.view(name).fog(at) !== 'visible'));
  const at = random.pick(hidden.filter((cell) => world.tile(cell) === 'floor'));
  if (!at) return;
  world.add({ id: 'spy', owner: 'stranger', kind: 'spy', ghost: true, ...at });
  world.setTile(at, 'hills');
  world.discover('stranger', at);
  world.setTile(at, 'floor');
  world.remove('spy');
}
