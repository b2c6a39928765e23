// How reading grows with the size of a map, and what it costs to refuse a small file that claims a huge one.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { constants, deflateSync } from 'node:zlib';
import { goal, table } from './measure.js';
import { seededRandom } from './random.js';

// Each file is read in a process of its own, so that the peak of memory is that file's.
const CHILD = `
  const { loadLevel } = await import(process.argv[1]);
  await loadLevel(new Blob(['#.']));
  const before = process.memoryUsage.rss();
  const start = performance.now();
  const outcome = await loadLevel(process.argv[2]).then(() => 'loaded', (error) => error.code);
  const ms = performance.now() - start;
  const status = process.platform === 'linux' && process.getBuiltinModule('fs').readFileSync('/proc/self/status', 'utf8');
  // On Linux, maxRSS starts from the parent's.
  const peak = 1024 * (status ? status.match(/VmHWM:\\s*(\\d+)/)[1] : process.resourceUsage().maxRSS);
  console.log(JSON.stringify({ outcome, ms, grownMb: (peak - before) / 1e6, peakMb: peak / 1e6 }));`;

function read(path) {
  const entry = new URL('../dist/formats/index.js', import.meta.url).href;
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', CHILD, entry, path]));
}

const tiled = (side, layer, more) =>
  JSON.stringify({
    type: 'map',
    width: side,
    height: side,
    tilewidth: 16,
    tileheight: 16,
    layers: [{ name: 'Walls', width: side, height: side, ...layer }],
    ...more,
  });
const packed = (side, compression, bytes) =>
  tiled(side, { encoding: 'base64', compression, data: bytes.toString('base64') });
const rows = (side, walls, marks) =>
  Array.from({ length: side }, (_, y) =>
    Array.from(walls.subarray(y * side, (y + 1) * side), (wall) => marks[wall]).join(''),
  ).join('\n');
const ldtk = (side, intGridCsv) => {
  const layer = { __identifier: 'Walls', __type: 'IntGrid', __cWid: side, __cHei: side, __gridSize: 1, intGridCsv };
  return JSON.stringify({ defs: {}, levels: [{ identifier: 'A', pxWid: side, pxHei: side, layerInstances: [layer] }] });
};

const WRITERS = {
  'drawn text': (side, walls) => rows(side, walls, '.#'),
  'Moving AI': (side, walls) => `type octile\nheight ${side}\nwidth ${side}\nmap\n${rows(side, walls, '.@')}`,
  'Tiled JSON': (side, walls) => tiled(side, { data: [...walls] }),
  'Tiled zlib': (side, walls) => packed(side, 'zlib', deflateSync(walls, { level: 1 })),
  'Tiled XML': (side, walls) =>
    `<map width="${side}" height="${side}" tilewidth="16" tileheight="16"><layer name="Walls" width="${side}"
      height="${side}"><data encoding="csv">${walls}</data></layer></map>`,
  'Tiled chunks': (side, walls) => {
    const across = Math.floor(side / 16);
    const chunks = Array.from({ length: across ** 2 }, (_, index) => ({
      x: (index % across) * 16,
      y: Math.floor(index / across) * 16,
      width: 16,
      height: 16,
      data: deflateSync(walls.subarray(index * 256, (index + 1) * 256)).toString('base64'),
    }));
    return tiled(side, { encoding: 'base64', compression: 'zlib', chunks }, { infinite: true });
  },
  LDtk: (side, walls) => ldtk(side, [...walls]),
};

/** A gigabyte of zeros: one flushed piece of deflate, over and over. */
function zlibBomb() {
  const piece = deflateSync(Buffer.alloc(2 ** 20), { finishFlush: constants.Z_FULL_FLUSH });
  return Buffer.concat([piece, ...Array(1023).fill(piece.subarray(2))]);
}

const zstdBomb = () => Buffer.from(`28b52ffd0058${'02001000'.repeat(8191)}03001000`, 'hex');

const HOSTILE = {
  'Moving AI, 100,000 square': () => 'type octile\nheight 100000\nwidth 100000\nmap\n.',
  'drawn, one long row': () => '#'.repeat(50_000) + '\n#'.repeat(50_000),
  'Tiled, 100,000 square': () => tiled(100_000, { data: [] }),
  'LDtk, 100,000 square': () => ldtk(100_000, []),
  '1 GiB of zlib, small map': () => packed(16, 'zlib', zlibBomb()),
  '1 GiB of zlib, largest map': () => packed(4096, 'zlib', zlibBomb()),
  '1 GiB of zstd, largest map': () => packed(4096, 'zstd', zstdBomb()),
  'JSON, 1,000,000 deep': () => `{"layers":${'['.repeat(1e6)}`,
  'XML, 300,000 deep': () => '<a>'.repeat(3e5),
};

export default function formats() {
  const folder = mkdtempSync(join(tmpdir(), 'fogline-bench-'));
  const path = join(folder, 'map');
  const measure = (text, expected) => {
    writeFileSync(path, text);
    const result = read(path);
    if (result.outcome !== expected) throw new Error(`Expected "${expected}", but got "${result.outcome}".`);
    return { ...result, kB: Math.ceil(statSync(path).size / 1e3) };
  };
  const most = (results, key) => Math.max(...results.map((result) => result[key]));
  try {
    const random = seededRandom(1);
    const maps = [656, 2080].map((side) => [side, new Uint32Array(side * side).map(() => +(random() < 0.3))]);
    const growth = Object.entries(WRITERS).map(([format, write]) => {
      const [small, large] = maps.map(([side, walls]) => measure(write(side, walls), 'loaded'));
      return {
        format,
        'ms, 656²': Math.round(small.ms),
        'ms, 2080²': Math.round(large.ms),
        'MB, 2080²': Math.round(large.grownMb),
        '× time': large.ms / small.ms,
        '× memory': large.grownMb / small.grownMb,
      };
    });
    table('Reading ten times the cells', growth);
    for (const key of ['× time', '× memory']) goal(`${key}, at worst`, most(growth, key), { atMost: 12 });

    const refusals = Object.entries(HOSTILE).map(([file, write]) => {
      const { kB, ms, peakMb } = measure(write(), 'limit');
      return { file, kB, ms, 'MB of the process': peakMb };
    });
    table('Refusing a file past a limit', refusals);
    goal('ms, at worst', most(refusals, 'ms'), { atMost: 1000 });
    goal('MB, at worst', most(refusals, 'MB of the process'), { atMost: 200 });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
