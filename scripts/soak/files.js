// Gives each reader damaged copies of the project's own files. A copy must open, or be refused with a clean FoglineError.
import { readdirSync, readFileSync } from 'node:fs';
import { FoglineError, GridWorld, loadBoard, loadWorld, RoomWorld, saveWorld, VectorWorld, ViewSender } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { BitReader, BitWriter } from '../../src/core/bitstream.js';
import { mutate } from '../../test/support/mutate.js';
import { seededRandom } from '../../test/support/random.js';

const MUTATIONS = 100_000;
/** Building a world costs more than reading its file, so only one level in so many is played. */
const PLAYED = 10;
const [GRIDS, ROOMS, WALLS] = ['fixtures', 'rooms/fixtures', 'vector/fixtures'].map((name) => `test/formats/${name}`);

/** One character for each byte, so that a picture can be damaged like any text. */
const textOf = (bytes) => Buffer.from(bytes).toString('latin1');
const bytesOf = (text) => Buffer.from(text, 'latin1');

const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => ({ name: name.replaceAll('\\', '/'), text: textOf(readFileSync(`${folder}/${name}`)) }));

/** `open` gets a damaged text, and `use` what came of it. Neither may throw anything but a FoglineError. */
const partOf = (samples) => ({
  steps: MUTATIONS,
  async run(seed, count) {
    const random = seededRandom(seed);
    const { name, text, open, use, damage = mutate } = random.pick(samples);
    let damaged = text;
    while (damaged === text) damaged = damage(text, random);
    count('steps');
    try {
      const opened = await open(damaged);
      count('opened');
      if (random.below(PLAYED) === 0) use?.(opened);
    } catch (error) {
      if (error instanceof FoglineError && !/(?!\n)\p{Cc}/u.test(error.message)) return;
      throw new Error(`${name}, ${difference(text, damaged)}:\n${error.stack}`);
    }
  },
});

function difference(text, damaged) {
  // The first bytes of a state are its length.
  let start = text.length > 8 && text.slice(8) !== damaged.slice(8) ? 8 : 0;
  while (text[start] === damaged[start]) start++;
  const near = (whole) => JSON.stringify(whole.slice(Math.max(0, start - 30), start + 50));
  return `damaged from byte ${start} on, where ${near(text)} became ${near(damaged)}`;
}

function playLevel(level) {
  const world = new { grid: GridWorld, rooms: RoomWorld, vector: VectorWorld }[level.kind](level);
  if (level.kind !== 'rooms') world.add({ id: 'hero', owner: 'ann', ...(level.start ?? { x: 0, y: 0 }) });
  else if (level.start !== undefined) world.enter('ann');
  playWorld(world);
}

function playWorld(world) {
  for (const player of world.players()) new ViewSender(world.view(player)).snapshot();
  saveWorld(world);
  world.restart();
}

/** A sample for each map, and one for each of the `parts` that they refer to. */
function levels(maps, options = {}, parts = []) {
  const load = (map, changed) =>
    loadLevel(bytesOf((changed.name === map.name ? changed : map).text), {
      ...options,
      resolve(path) {
        const part = [changed, ...parts].find(({ name }) => name === path);
        return part && bytesOf(part.text);
      },
    });
  return maps.flatMap((map) =>
    [map, ...parts.filter(({ name }) => map.text.includes(name.split('/').at(-1)))].map((file) => ({
      ...file,
      open: (text) => load(map, { ...file, text }),
      use: playLevel,
    })),
  );
}

/** What a save holds. It is sealed again after the damage, so that the fault gets past the checksum. */
function stateIn({ name, text }) {
  const bytes = bytesOf(text);
  const reader = new BitReader(bytes.subarray(5, -4));
  const [kind, data, state] = [reader.json(), reader.packed(), reader.packed()];
  const open = (damaged) => {
    const writer = new BitWriter();
    for (const byte of bytes.subarray(0, 5)) writer.bits(byte, 8);
    return loadWorld(writer.json(kind).packed(data).number(0).bytes(bytesOf(damaged)).seal());
  };
  const damage = (whole, random) => textOf(damageState(bytesOf(whole), random));
  return { name: `the state in ${name}`, text: textOf(state), open, damage, use: playWorld };
}

/** A state begins with a block, which is JSON or another state. Cells follow it as bits. */
function damageState(state, random) {
  const block = new BitReader(state).bytes();
  const rest = Buffer.from(state.subarray(block.byteOffset - state.byteOffset + block.length));
  const join = (first) => Buffer.concat([new BitWriter().bytes(first).finish(), rest]);
  if (rest.length > 0 && random() < 0.25) {
    rest[random.below(rest.length)] ^= 1 << random.below(8);
    return join(block);
  }
  return join(textOf(block).startsWith('{"') ? bytesOf(mutate(textOf(block), random)) : damageState(block, random));
}

const inKeep = (pattern) => filesIn(`${GRIDS}/keep`, pattern);
const MOVING_AI = 'type octile\nheight 3\nwidth 6\nmap\n@@TT@@\n@.GS.W\n@@O..@\n';
const DRAWN = "#######\n#@.+..#\n#..'.~#\n#######\n";
const saves = ['test/sync/fixtures', 'test/release/fixtures'].flatMap((folder) => filesIn(folder, /\.fog$/));

export const FILES = {
  drawn: partOf(levels([{ name: 'a drawn map', text: DRAWN }])),
  'moving-ai': partOf(levels([{ name: 'a Moving AI map', text: MOVING_AI }])),
  tiled: partOf([
    ...levels([...inKeep(/\.tm[xj]$/), ...filesIn(`${GRIDS}/cases`, /\.tmx$/)], {}, inKeep(/\.ts?[xj]$/)),
    ...levels(filesIn('examples/keep', /\.tmj$/), { art: true }, filesIn('examples/keep', /\.svg$/)),
  ]),
  ldtk: partOf([...levels(inKeep(/\.ldtk$/)), ...levels(inKeep(/\.ldtk$/), { level: 'Cellar' }, inKeep(/\.ldtkl$/))]),
  uvtt: partOf(levels(filesIn(WALLS, /\.dd2vtt$/))),
  foundry: partOf(levels(filesIn(WALLS, /\.foundry/))),
  svg: partOf(levels(filesIn(WALLS, /^hall.*\.svg$/), { walls: 'id:Thick walls' })),
  picture: partOf(levels(filesIn(WALLS, /\.(png|jpg|webp)$/))),
  'rooms-json': partOf(levels(filesIn(ROOMS, /^(mill|exit-words)\.json$/))),
  'rooms-yaml': partOf(levels(filesIn(ROOMS, /\.yaml$/))),
  trizbort: partOf(levels(filesIn(ROOMS, /\.trizbort$/))),
  'trizbort-io': partOf(levels(filesIn(ROOMS, /trizbortio/))),
  mudlet: partOf(levels(filesIn(ROOMS, /mudlet/))),
  board: partOf(filesIn('test/board/fixtures', /\.json$/).map((file) => ({ ...file, open: loadBoard }))),
  save: partOf([...saves.map(stateIn), { ...saves[0], open: (text) => loadWorld(bytesOf(text)) }]),
};
