import { maskPicture, VectorWorld, ViewReceiver, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { at, HALLS, thrown } from '../../board/support.js';
import { MOVES, SCOUT, TWINS } from './twins.js';

/** No byte is 0, and neighbours differ. */
const pictureOf = (width, height) => ({
  width,
  height,
  data: Uint8Array.from({ length: 4 * width * height }, (_, byte) => 1 + (byte % 251)),
});

function drawing({ data, width, height }) {
  const sign = (x, y) => (data.subarray(4 * (y * width + x), 4 * (y * width + x + 1)).some(Boolean) ? '#' : '.');
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => sign(x, y)).join(''));
}

function westOf(a, b) {
  const world = new VectorWorld({ width: 6, height: 3, walls: [{ a, b }] });
  world.add({ id: 'ash', owner: 'gold', x: 0.2, y: 1.5 });
  return drawing(maskPicture(world.view('gold'), pictureOf(6, 3)));
}

test('a pixel that a wall cuts is cleared, and one that only touches it is kept', () => {
  expect(westOf(at(3, 0), at(3, 3))).toEqual(['###...', '###...', '###...']);
  expect(westOf(at(2.99, 0), at(2.99, 3))).toEqual(['##....', '##....', '##....']);
  expect(westOf(at(2, 0), at(5, 3))).toEqual(['##....', '###...', '####..']);
  expect(westOf(at(0, 2), at(6, 2))).toEqual(['######', '######', '......']);
  expect(westOf(at(0, 1.99), at(6, 1.99))).toEqual(['######', '......', '......']);
});

test('a hidden place smaller than a pixel clears that pixel', () => {
  const world = new VectorWorld({ width: 3, height: 3 });
  world.reveal('gold', [at(0, 0), at(3, 0), at(3, 3), at(0, 3)]);
  world.forget('gold', [at(1.1, 1.1), at(1.2, 1.1), at(1.2, 1.2)]);
  expect(drawing(maskPicture(world.view('gold'), pictureOf(3, 3)))).toEqual(['###', '#.#', '###']);
});

test.each([false, true])('a pixel is kept just when all of it is explored (dark: %s)', (dark) => {
  const walls = Array.from({ length: 40 }, (_, n) => {
    const a = at(1 + ((n * 7.31) % 18), 1 + ((n * 3.77) % 10));
    return { a, b: at(a.x + Math.cos(n), a.y + Math.sin(n)) };
  });
  const world = new VectorWorld({ width: 20, height: 12, walls }, { dark });
  world.add({ ...SCOUT, light: 4 });
  for (const to of MOVES) world.move('ash', to);
  const view = world.view('gold');
  const picture = pictureOf(67, 53);
  const { data } = maskPicture(view, picture);
  const shares = [0.01, 0.25, 0.5, 0.75, 0.99];
  const corners = view.explored().flat();
  const counts = { kept: 0, cut: 0, lost: 0 };
  for (let pixel = 0; pixel < 67 * 53; pixel++) {
    const [x, y] = [pixel % 67, Math.floor(pixel / 67)];
    const fogs = shares.flatMap((u) => shares.map((v) => view.fog(at(((x + u) * 20) / 67, ((y + v) * 12) / 53))));
    const bytes = (from) => from.subarray(4 * pixel, 4 * pixel + 4).join();
    const isKept = !fogs.includes('unseen') && data[4 * pixel] > 0;
    if (bytes(data) !== (isKept ? bytes(picture.data) : '0,0,0,0')) expect.fail(`The pixel ${x}, ${y} is wrong.`);
    if (isKept) counts.kept++;
    else if (!fogs.includes('unseen')) counts.lost++;
    else if (fogs.some((fog) => fog !== 'unseen')) counts.cut++;
  }
  expect(Math.min(counts.kept, counts.cut)).toBeGreaterThan(100);
  // The tip of a shadow can lie between the places tried.
  expect(counts.lost).toBeLessThan(corners.length / 4);
  expect(picture).toEqual(pictureOf(67, 53));
});

test('the overview keeps every pixel, and a player with no sight none', () => {
  const world = new VectorWorld({ width: 10 / 3, height: Math.PI });
  const picture = pictureOf(7, 5);
  expect([...maskPicture(world.overview(), picture).data]).toEqual([...picture.data]);
  expect(maskPicture(world.view('gold'), picture)).toEqual({ width: 7, height: 5, data: new Uint8ClampedArray(140) });
});

test('twin worlds with twin pictures give the same bytes, on a client too, until the difference is seen', () => {
  const [left, right] = TWINS.map(({ level, entities }, twin) => {
    const world = new VectorWorld(level);
    for (const entity of [...entities, SCOUT]) world.add(entity);
    // The pictures differ in every pixel with any of the east hall in it. Its wall cuts a column in half.
    const picture = pictureOf(41, 25);
    for (let byte = 0; byte < picture.data.length; byte++) if ((byte >> 2) % 41 >= 20) picture.data[byte] = 1 + twin;
    const receiver = new ViewReceiver();
    const sender = new ViewSender(world.view('gold'));
    return [...MOVES, at(15, 8)].map((to) => {
      world.move('ash', to);
      receiver.apply(sender.delta());
      const masked = maskPicture(world.view('gold'), picture).data.join();
      expect(maskPicture(receiver.view, picture).data.join()).toBe(masked);
      return masked;
    });
  });
  expect(left.map((each, index) => each === right[index])).toEqual([true, true, true, true, false]);
  expect(new Set(left).size).toBe(5);
});

test('a world, and pixels that are not RGBA bytes of that size, are refused', () => {
  const world = new VectorWorld(HALLS);
  const refusal = (changes) => thrown(() => maskPicture(world.overview(), { ...pictureOf(2, 2), ...changes })).message;
  expect(thrown(() => maskPicture(world, pictureOf(2, 2))).message).toMatch(/a view of a wall map/);
  expect(refusal({ data: new Uint8Array(12) })).toMatch(/16, four bytes for each of 2 × 2/);
  expect(refusal({ data: new Float32Array(16) })).toMatch(/Uint8Array/);
  expect(refusal({ width: 0.5, height: 8 })).toMatch(/width/);
  expect(refusal({ height: undefined })).toMatch(/height/);
  expect(thrown(() => maskPicture(world.overview(), { type: 'image/png', url: '' })).message).toMatch(/Decode it/);
});
