import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FEW_PLAYERS } from '../../src/grid/visible-records.js';
import { MIXES, nameOfMix } from './geometry.js';
import { cellsUnder, perceptionOf } from './perception-rule.js';
import { cellsOf, changesOf } from './pictures.js';
import { newWorld, outputsOf, PLAYERS, randomLevel, randomMoves, truthOf } from './play.js';
import { expectTwinsAlike } from './twins.js';

const forRandomPlay = (check, numRuns = 30) =>
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      // Half of the games are on squares with edges and level ground.
      const mix = seed % 4 < 2 ? {} : MIXES[(seed >> 2) % MIXES.length];
      check(newWorld(randomLevel(seed, mix)), randomMoves(seed, 50));
    }),
    { numRuns },
  );

function outputsAndEvents(view) {
  const changes = changesOf(view);
  return () => [outputsOf(view), changes.splice(0)];
}

test('twins: what a player has not observed changes no output and no event', () => {
  expectTwinsAlike(outputsAndEvents);
});

test.each(MIXES.slice(1).map((mix) => [nameOfMix(mix), mix]))('twins: nor does it on %s', (_, mix) => {
  expectTwinsAlike(outputsAndEvents, 1, mix);
});

test('after any change, a player has in sight what the rule gives, as it is now', () => {
  forRandomPlay((world, moves) => {
    const view = world.view('me');
    const overview = world.overview();
    let mayLinger = new Set();
    for (const move of moves) {
      move(world);
      const { seesCell, detects } = perceptionOf(world);
      const viewers = world.entities().filter(({ owner }) => owner === 'me' || world.isSharing(owner, 'me'));
      const inSight = (at) => viewers.some((viewer) => seesCell(viewer, at));
      const looks = (at) => (!view.discovered(at) && world.tileKind(world.tile(at)).disguise) || world.tile(at);
      const cells = cellsOf(view);
      expect(cells.map((at) => view.fog(at) === 'visible' && view.tile(at)).join()).toBe(
        cells.map((at) => inSight(at) && looks(at)).join(),
      );
      const brief = ({ id, x, y, kind, owner, data }) => ({ id, x, y, kind, owner, data });
      const isDetected = (target) => viewers.some((viewer) => detects(viewer, target, 'me'));
      const listed = view.entities().filter(({ fog }) => fog === 'visible');
      expect(listed.map(brief)).toEqual(world.entities().filter(isDetected).map(brief));
      // Only a last-known position may lie in sight, and only if it has since it was left there.
      const ghosts = view
        .entities()
        .filter((ghost) => ghost.fog === 'remembered' && cellsUnder(ghost, view).some(inSight));
      expect(ghosts.filter(({ id }) => !mayLinger.has(id))).toEqual([]);
      const lastSeen = listed.filter(({ id }) => world.entity(id).lastSeen);
      mayLinger = new Set([...ghosts, ...lastSeen].map(({ id }) => id));
      expect(cells.filter((at) => inSight(at) && view.data(at)?.health !== world.data(at)?.health)).toEqual([]);
      for (const viewer of world.entities()) {
        const others = world.entities().filter(({ id }) => id !== viewer.id);
        expect(others.map(({ id }) => world.sees(viewer.id, id))).toEqual(
          others.map((other) => detects(viewer, other)),
        );
      }
      expect(overview.doors().map(({ fog, ...door }) => door)).toEqual(world.doors());
      expect(overview.entities().map(brief)).toEqual(world.entities().map(brief));
    }
  });
});

test('a listener is told once, of exactly the cells that changed, and not at all if nothing did', () => {
  forRandomPlay((world, moves) => {
    const view = world.view('me');
    const changes = changesOf(view);
    for (const move of moves) {
      const before = JSON.parse(outputsOf(view));
      move(world);
      const after = JSON.parse(outputsOf(view));
      const [change, ...more] = changes.splice(0);
      expect(more).toEqual([]);
      // Paths change with all else, and exploring also with the dead ends, of which no listener is told.
      const shown = (outputs) => JSON.stringify({ ...outputs, exploring: undefined });
      const differing = cellsOf(view).filter((_, cell) => before.cells[cell] !== after.cells[cell]);
      if (before.dark || after.dark) {
        // The walls beside a cell whose light changed are listed too, whether or not their own did.
        if (shown(before) !== shown(after)) expect(change.cells).toEqual(expect.arrayContaining(differing));
      } else {
        expect(change !== undefined).toBe(shown(before) !== shown(after));
        expect(change?.cells ?? []).toEqual(differing);
      }
      if (!change) continue;
      const visible = (outputs) => outputs.entities.filter(({ fog }) => fog === 'visible').map(({ id }) => id);
      expect(change.appeared).toEqual(visible(after).filter((id) => !visible(before).includes(id)));
      expect(change.vanished).toEqual(visible(before).filter((id) => !visible(after).includes(id)));
      for (const list of ['entities', 'doors']) {
        const find = (outputs, id) => JSON.stringify(outputs[list].find((item) => item.id === id));
        const ids = [...before[list], ...after[list]].map(({ id }) => id);
        expect(change[list]).toEqual(expect.arrayContaining(ids.filter((id) => find(before, id) !== find(after, id))));
      }
    }
  });
});

test('eachCell visits the cells of a change in their order, even after later changes', () => {
  forRandomPlay((world, moves) => {
    const changes = [];
    world.view('me').subscribe((change) => changes.push([change, change.cells.map(({ x, y }) => [x, y])]));
    for (const move of moves) move(world);
    for (const [change, cells] of changes) {
      const visited = [];
      change.eachCell((...cell) => visited.push(cell));
      expect(visited.join(';')).toBe(cells.join(';'));
    }
  }, 10);
});

test('a player who joins after many others knows and is told the same as one who came first', () => {
  forRandomPlay((world, moves) => {
    const crowded = newWorld(world.level, FEW_PLAYERS);
    const [first, late] = [world, crowded].map((each) => outputsAndEvents(each.view('me')));
    for (const move of moves) for (const each of [world, crowded]) move(each);
    expect(late()).toEqual(first());
  }, 20);
});

test('a batch that throws changes nothing and tells nobody', () => {
  forRandomPlay((world, moves) => {
    for (const move of moves.slice(0, 25)) move(world);
    const views = PLAYERS.map((player) => world.view(player));
    const everything = () => [truthOf(world), ...PLAYERS.map((player) => outputsOf(world.view(player)))];
    const before = everything();
    const changes = views.map(changesOf);
    expect(() =>
      world.batch(() => {
        for (const move of moves.slice(25)) move(world);
        throw new Error('the game changed its mind');
      }),
    ).toThrow('the game changed its mind');
    expect(everything()).toEqual(before);
    expect(changes.flat()).toEqual([]);
  }, 60);
});
