import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellsOf, changesOf } from './pictures.js';
import { HALL, newWorld, outputsOf, PLAYERS, randomLevel, randomMoves, truthOf } from './play.js';
import { ruleOf } from './sight-rule.js';
import { expectTwinsAlike } from './twins.js';

const forRandomPlay = (check, numRuns = 30) =>
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      check(newWorld(randomLevel(seed)), randomMoves(seed, 50));
    }),
    { numRuns },
  );

test('twins: what a player has not observed changes no output and no event', () => {
  expectTwinsAlike((view) => {
    const changes = changesOf(view);
    return () => [outputsOf(view), changes.splice(0)];
  });
});

test('after any change, a player has in sight what the rule gives, as it is now', () => {
  forRandomPlay((world, moves) => {
    const view = world.view('me');
    const overview = world.overview();
    for (const move of moves) {
      move(world);
      const sees = ruleOf(world);
      const viewers = world.entities().filter(({ owner }) => owner === 'me' || world.isSharing(owner, 'me'));
      const inHall = ({ x, y }) =>
        world.options.litRegions && x >= HALL.x && x < HALL.x + HALL.width && y >= HALL.y && y < HALL.y + HALL.height;
      const inCone = ({ x, y, facing = 0, angle = 7 }, at) =>
        (at.x === x && at.y === y) || Math.acos(Math.cos(Math.atan2(at.y - y, at.x - x) - facing)) <= angle / 2;
      const inSight = (at) =>
        viewers.some(
          (viewer) =>
            (inHall(viewer) && inHall(at)) ||
            (inCone(viewer, at) && sees(viewer, at, viewer.sightRadius ?? world.options.sightRadius)),
        );
      const looks = (at) => (!view.discovered(at) && world.tileKind(world.tile(at)).disguise) || world.tile(at);
      const cells = cellsOf(view);
      expect(cells.map((at) => view.fog(at) === 'visible' && view.tile(at)).join()).toBe(
        cells.map((at) => inSight(at) && looks(at)).join(),
      );
      const brief = ({ id, x, y, kind, owner, data }) => ({ id, x, y, kind, owner, data });
      const listed = view.entities().filter(({ fog }) => fog === 'visible');
      expect(listed.map(brief)).toEqual(world.entities().filter(inSight).map(brief));
      expect(view.entities().filter((ghost) => ghost.fog === 'remembered' && inSight(ghost))).toEqual([]);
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
      expect(change !== undefined).toBe(JSON.stringify(before) !== JSON.stringify(after));
      if (!change) continue;
      expect(change.cells).toEqual(cellsOf(view).filter((_, cell) => before.cells[cell] !== after.cells[cell]));
      for (const list of ['entities', 'doors']) {
        const find = (outputs, id) => JSON.stringify(outputs[list].find((item) => item.id === id));
        const ids = [...before[list], ...after[list]].map(({ id }) => id);
        expect(change[list]).toEqual(expect.arrayContaining(ids.filter((id) => find(before, id) !== find(after, id))));
      }
    }
  });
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
