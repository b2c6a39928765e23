import { VectorWorld, ViewReceiver, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { vectorCodec } from '../../src/vector/codec/packets.js';
import { seededRandom } from '../support/random.js';
import { GAMES } from '../sync/games.js';
import { at, randomPoint, wall } from './support.js';

test('a step among scattered walls costs at most 300 bytes, and many steps in one packet arrive as well', () => {
  const random = seededRandom(3);
  const size = { width: 60, height: 60 };
  const walls = Array.from({ length: 200 }, () => randomPoint(random, size)).map(({ x, y }) =>
    wall(x, y, x + random() * 4 - 2, y + random() * 4 - 2),
  );
  const world = new VectorWorld({ ...size, walls }, { sightRadius: 12 });
  world.add({ id: 'hero', owner: 'ann', x: 15, y: 20 });
  const [sender, receiver] = [new ViewSender(world.view('ann')), new ViewReceiver()];
  const send = (packet = sender.delta()) => (receiver.apply(packet) === 'applied' ? packet.length : Infinity);
  send();
  const sizes = Array.from({ length: 30 }, (_, step) => {
    world.move('hero', at(15.1 + step * 0.9, 20 + step * 0.31));
    return send();
  });
  expect(sizes.reduce((sum, bytes) => sum + bytes) / sizes.length).toBeLessThan(300);
  for (const y of [35, 40, 45]) world.move('hero', at(30, y));
  send();
  expect([receiver.view.explored(), receiver.view.walls()]).toEqual([
    world.view('ann').explored(),
    world.view('ann').walls(),
  ]);
});

test('a snapshot with any bit wrong is taken whole or not at all', () => {
  const { world, outputs } = GAMES.vector(1);
  const encoder = vectorCodec.encoder(world.view('ann'));
  encoder.patch();
  const whole = encoder.whole();
  const random = seededRandom(1);
  const empty = outputs(vectorCodec.empty('ann'));
  let refused = 0;
  for (let run = 0; run < 60; run++) {
    const copy = vectorCodec.empty('ann');
    const bytes = whole.slice();
    bytes[random.below(bytes.length)] ^= 1 << random.below(8);
    try {
      vectorCodec.replace(copy, bytes);
    } catch {
      refused++;
      expect(outputs(copy)).toEqual(empty);
    }
    expect(() => outputs(copy)).not.toThrow();
  }
  expect(refused).toBeGreaterThan(10);
});
