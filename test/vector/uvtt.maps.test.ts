import { basename } from 'node:path';
import { doorSegments, VectorWorld } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { describe, expect, test } from 'vitest';
import { INTERNALS } from '../../src/core/internals.js';
import { seededRandom } from '../support/random.js';
import { realMaps } from '../support/real-maps.js';
import { checkPath, checkSight } from './properties.js';
import { crosses, legsOf, randomPoint } from './support.js';

describe.each(realMaps('uvtt').map((file) => [basename(file), file]))('%s', (_, file) => {
  /** The map with its doors set at random, and what then blocks. */
  async function open(random) {
    const world = new VectorWorld(await loadLevel(file, { expect: 'vector' }));
    for (const { id } of world.level.doors) world.setState(id, random.pick(['open', 'open', 'closed']));
    const doors = world.overview().doors().flatMap(doorSegments);
    return { world, blocking: (flag) => [...world.level.walls.filter((wall) => wall[flag]), ...doors] };
  }

  test('sight agrees with rays, from open ground and from corners', async () => {
    const random = seededRandom(1);
    const { world, blocking } = await open(random);
    const segments = blocking('blocksSight');
    for (let turn = 0; turn < 120; turn++) {
      const place = turn % 4 || segments.length === 0 ? randomPoint(random, world.level) : random.pick(segments).a;
      const cone = random() < 0.3 && { facing: random() * 7, angle: random() * 6 };
      checkSight(world, segments, { ...place, ...cone, range: random.pick([Infinity, 6]) }, random);
    }
  });

  test("dragging one of ten agents recomputes only that agent's cone", async () => {
    const random = seededRandom(3);
    const { world } = await open(random);
    for (const id of '0123456789') world.add({ id, owner: 'red', ...randomPoint(random, world.level), angle: 2 });
    const { eyes } = world[INTERNALS].roster.get('red');
    const before = new Map(eyes);
    for (let step = 0; step < 200; step++) world.move('4', randomPoint(random, world.level));
    expect([...eyes.keys()].filter((id) => eyes.get(id) !== before.get(id))).toEqual(['4']);
  });

  test('a view remembers what was seen, and its paths cross no wall', async () => {
    const random = seededRandom(4);
    const { world, blocking } = await open(random);
    const view = world.view('red');
    const places = Array.from({ length: 30 }, () => randomPoint(random, world.level));
    world.add({ id: 'scout', owner: 'red', ...places[0] });
    for (const place of places) world.move('scout', place);
    for (let probe = 0; probe < 300; probe++) {
      const spot = randomPoint(random, world.level);
      expect(view.fog(spot) !== 'unseen').toBe(places.some((place) => world.canSee(place, spot)));
    }
    const legs = legsOf(places).flatMap(({ a, b }) => legsOf(view.findPath(a, b) ?? []));
    expect(legs.length).toBeGreaterThan(0);
    expect(blocking('blocksMovement').filter((wall) => legs.some((leg) => crosses(wall, leg)))).toEqual([]);
  });

  test('paths agree with a visibility graph', async () => {
    const random = seededRandom(2);
    const { world, blocking } = await open(random);
    const point = () => randomPoint(random, world.level);
    let found = 0;
    for (let turn = 0; turn < 16; turn++) {
      found += +checkPath(world, blocking('blocksMovement'), point(), point(), turn % 4 ? 0 : 0.3);
    }
    expect(found).toBeGreaterThan(0);
  }, 240_000);
});
