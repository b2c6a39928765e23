import fc from 'fast-check';
import { Automapper, loadWorld, RoomWorld, saveWorld } from 'fogline';
import { describe, expect, test } from 'vitest';
import { fixture, mapped, outline, transcript } from './support.js';

const MAPS = {
  infocom: [
    'gallery: west>shaft-bottom',
    'gallery-2:',
    'hut: down>shaft-bottom',
    'pithead: east>river-bank north>hut',
    'river-bank: south>weir',
    'shaft-bottom: east>gallery west>gallery-2',
    '@weir:',
  ],
  inform: [
    'inside-the-clock:',
    '@shop-floor: north>workshop',
    'top-of-the-stairs: east>your-uncle-s-bedroom',
    'workshop: south>shop-floor up>top-of-the-stairs',
    'your-uncle-s-bedroom:',
  ],
  tads: [
    'bar:',
    'car-deck: port>stairwell',
    'lifeboat-no-2: out>passenger-lounge',
    '@passenger-lounge: enter lifeboat>lifeboat-no-2 north>bar',
    'stairwell: up>passenger-lounge',
  ],
};

/** The player has been in every room of the world, and their map has no other. */
function expectViewToMatch({ world, view }) {
  const ids = world.level.rooms.map(({ id }) => id).sort();
  expect(view.visited().toSorted()).toEqual(ids);
  expect(
    view
      .map()
      .rooms.map(({ id }) => id)
      .sort(),
  ).toEqual(ids);
  const ways = (source, id) => source.room(id).exits.map(({ direction, to }) => `${direction} ${to}`);
  for (const id of ids) expect(ways(view, id)).toEqual(ways(world.overview(), id));
}

const cutAt = (text, cuts) => [0, ...cuts.toSorted((a, b) => a - b)].map((at, i, all) => text.slice(at, all[i + 1]));

describe.each(Object.keys(MAPS))('a transcript in the style of %s', (style) => {
  const text = fixture(style);

  test('is mapped', () => {
    expect(outline(mapped(text))).toEqual(MAPS[style]);
    expectViewToMatch(mapped(text));
  });

  test('is the same a character at a time', () => {
    const mapper = mapped(...text.replaceAll('\n', '\r\n'));
    expect(mapper.world.level).toEqual(mapped(text).world.level);
    expectViewToMatch(mapper);
  });

  test.each([
    ['a byte-order mark', `\ufeff${text}`],
    ['old Mac line ends', text.replaceAll('\n', '\r')],
    ['a margin', text.replace(/^/gm, '  ')],
    ['spaces at the ends of lines', text.replaceAll('\n', ' \t\n')],
    ['colours', text.replace(/^.+$/gm, '\u001b[1m$&\u001b[0m')],
    ['a space after the prompt', text.replace(/^>/gm, '> ')],
    ['commands in capitals', text.replace(/^>.*/gm, (line) => line.toUpperCase())],
    ['no last line end', text.trimEnd()],
  ])('is the same with %s', (_, saved) => expect(outline(mapped(saved))).toEqual(MAPS[style]));
});

test('a description is the first paragraph, without the things in the room', () => {
  expect(mapped(fixture('infocom')).world.room('hut')).toMatchObject({
    name: 'Hut',
    description: "This is the foreman's hut. The door to the south is open, and a ladder leads down through the floor.",
  });
});

const HALL = 'Hall | You are in a hall.';
const YARD = 'Yard | You are in a yard.';
const TUNNEL = 'Tunnel | You are in a tunnel.';
const MAZE = 'Maze | You are in a maze of hedges.';

const CASES = {
  'the way back is not invented': [`${HALL}\n n | ${YARD}`, ['hall: north>yard', '@yard:']],
  'a description that changes makes no second room': [
    `${HALL}\n n | ${YARD}\n s | Hall | The hall is on fire.\n look | Hall | Only ash is left.\n n | ${YARD}`,
    ['hall: north>yard', '@yard: south>hall'],
  ],
  'a door that has been opened makes no second room': [
    `Hall | The door is shut.\n n | ${YARD}\n e | Hall | The door is now open.`,
    ['@hall: north>yard', 'yard: east>hall'],
  ],
  'twins in a row are joined once the way back reaches a known room': [
    `${HALL}\n n | ${TUNNEL}\n n | ${TUNNEL}\n n | ${TUNNEL}\n s | ${TUNNEL}\n s | ${TUNNEL}\n s | ${HALL}`,
    [
      '@hall: north>tunnel',
      'tunnel: north>tunnel-2 south>hall',
      'tunnel-2: north>tunnel-3 south>tunnel',
      'tunnel-3: south>tunnel-2',
    ],
  ],
  'twins that were taken for one room are parted when an exit tells them apart': [
    `${HALL}\n n | ${TUNNEL}\n s | ${HALL}\n e | ${YARD}\n n | ${TUNNEL}\n s | ${YARD}`,
    ['hall: east>yard north>tunnel', 'tunnel: south>hall', 'tunnel-2: south>yard', '@yard: north>tunnel-2'],
  ],
  'twins on opposite sides of a room are two': [
    `${HALL}\n e | ${TUNNEL}\n w | ${HALL}\n w | ${TUNNEL}`,
    ['hall: east>tunnel west>tunnel-2', 'tunnel: west>hall', '@tunnel-2:'],
  ],
  'a brief game describes only a room that is new': [
    `${HALL}\n e | ${TUNNEL}\n w | Hall\n n | ${TUNNEL}`,
    ['hall: east>tunnel north>tunnel-2', 'tunnel: west>hall', '@tunnel-2:'],
  ],
  'the compass says which of several rooms a brief game means': [
    `Wood | You are among oaks.\n n | Wood | You are among elms.\n s | Wood\n n | Wood\n e | ${YARD}\n s | ${HALL}\n w | Wood`,
    ['hall: west>wood', '@wood: north>wood-2', 'wood-2: east>yard south>wood', 'yard: south>hall'],
  ],
  'a remark below a heading is no description': [
    `${HALL} | There is a mat here.\n wait | A bell rings in the north.\n n | ${YARD}\n e | Hall | A bell rings in the north.`,
    ['@hall: north>yard', 'yard: east>hall'],
  ],
  'a description may stand after a blank line': [
    `Wood | | You are among oaks.\n n | Yard | | You are in a yard.\n e | Wood | | You are among elms.\n pray | Hall | | A hall.`,
    ['@hall:', 'wood: north>yard', 'wood-2:', 'yard: east>wood-2'],
  ],
  'nothing is guessed in a maze': [
    `${HALL}\n n | ${MAZE}\n e | ${MAZE}\n w | ${MAZE}\n n | ${MAZE}\n e | ${YARD}`,
    [
      'hall: north>maze',
      'maze: east>maze-2',
      'maze-2: west>maze-3',
      'maze-3: north>maze-4',
      'maze-4: east>yard',
      '@yard:',
    ],
  ],
  'a known way through a maze is followed': [
    `${HALL}\n n | ${MAZE}\n e | ${MAZE}\n u | ${HALL}\n n | Maze\n e | Maze`,
    ['hall: north>maze', 'maze: east>maze-2', '@maze-2: up>hall'],
  ],
  'an exit that leads to two places keeps both': [
    `${HALL}\n n | Lift | A cage.\n s | ${HALL}\n n | Lift | A cage.\n press two | It rises.\n s | ${YARD}`,
    ['hall: north>lift', 'lift: south>hall,yard', '@yard:'],
  ],
  'two moves in the dark make no exit': [
    `${HALL}\n d | It is pitch black.\n e | It is pitch black.\n light lamp | ${YARD}`,
    ['hall:', '@yard:'],
  ],
  'a magic word into the dark makes no exit from the room that was left': [
    `${HALL}\n xyzzy | It is now pitch dark.\n e | ${YARD}`,
    ['hall:', '@yard:'],
  ],
  'putting out the lamp moves nobody': [
    `${HALL}\n turn off lamp | It is now pitch dark.\n e | ${YARD}`,
    ['hall: east>yard', '@yard:'],
  ],
  'a move into the dark is mapped by a lamp that was groped for': [
    `${HALL}\n d | It is now pitch dark.\n rub stone | It is too dark to see.\n light lamp | ${YARD}`,
    ['hall: down>yard', '@yard:'],
  ],
  'pushing a thing and taking the stairs are moves': [
    `${HALL}\n push the cart north | ${YARD}\n take the stairs | ${TUNNEL}`,
    ['hall: north>yard', '@tunnel:', 'yard: take stairs>tunnel'],
  ],
  'a cry and a byline are no rooms': [
    `${HALL}\n n | Ouch! | You hit your head.\n w | THE GATE | by Ada Grey | It is only a poster.\n e | ${YARD}`,
    ['hall: east>yard', '@yard:'],
  ],
  'a deadly move makes no exit': [`${HALL}\n n | *** You have died *** | | ${YARD}`, ['hall:', '@yard:']],
  'undo after a death goes back': [
    `${HALL}\n n | *** You have died ***\n undo | [Previous turn undone.]\n e | ${YARD}`,
    ['hall: east>yard', '@yard:'],
  ],
  'an undo that fails moves nobody': [
    `${HALL}\n n | ${YARD}\n undo | [Your interpreter does not provide "undo". Sorry!]\n e | ${TUNNEL}`,
    ['hall: north>yard', '@tunnel:', 'yard: east>tunnel'],
  ],
  'after a restore the player may be anywhere': [`${HALL}\n restore | Ok.\n n | ${YARD}`, ['hall:', '@yard:']],
  'again repeats a move': [
    `${HALL}\n n | ${YARD}\n g | ${TUNNEL}`,
    ['hall: north>yard', '@tunnel:', 'yard: north>tunnel'],
  ],
  'moves that cannot be paired with their rooms make no exits': [
    `${HALL}\n n. e. s | A guard stops you. | | ${YARD} | | ${TUNNEL}`,
    ['hall:', '@tunnel:', 'yard:'],
  ],
  'a sign, a letter and a speaker are no rooms': [
    `${HALL}\n n | The gate says: | | KEEP OUT\n open letter | Dear Ada | Come home.\n greet bob | Bob | "Hello," he says.\n e | ${YARD}`,
    ['hall: east>yard', '@yard:'],
  ],
  'a description may speak of darkness, copyright and versions': [
    `${HALL}\n n | Lab | A robot, version 2, guards its copyright.\n d | Pit | It is pitch black below.`,
    ['hall: north>lab', 'lab: down>pit', '@pit:'],
  ],
  'a banner, a chapter and wrapped prose are no rooms': [
    `${HALL}\n version | Big Game | Release 1 / Serial number 1\n n | The guard says that only | Lord Grey may pass.\n e | Chapter Two | | ${YARD}`,
    ['hall: east>yard', '@yard:'],
  ],
};

test.each(Object.entries(CASES))('%s', (_, [turns, map]) => {
  const text = transcript(turns);
  for (const mapper of [mapped(text), mapped(...text)]) {
    expect(outline(mapper)).toEqual(map);
    expectViewToMatch(mapper);
  }
});

test.each([
  'At "Y2"',
  'Where Am I?',
  'Library of St. Jude (upper gallery)',
  'Copyright Office',
  '#2 Lift',
  'By The River',
  'By Lake Tahoe',
  'A clearing by Loch Ness',
  'Washington, D.C.',
  'Kitchen [Flat 3]',
])('%s is the name of a room', (name) => {
  const text = transcript(`${HALL}\n n | ${name} | It is a plain place.\n s | ${HALL}\n n | ${name}`);
  for (const { world, view } of [mapped(text), mapped(...text)]) {
    expect(world.level.rooms.map((room) => room.name)).toEqual(['Hall', name]);
    expect([view.current().name, view.findPath('hall')]).toEqual([name, ['south']]);
  }
});

test('any turns, cut anywhere, give the map of the whole', () => {
  const command = fc.constantFrom('n', 's', 'e', 'w', 'n. e', 'look', 'undo', 'g', 'wait', 'restart');
  const reply = fc.constantFrom(
    HALL,
    YARD,
    TUNNEL,
    MAZE,
    'Tunnel',
    'Tunnel | It is wet. It is cold.',
    'Darkness',
    `${YARD} | | ${TUNNEL}`,
    "You can't go that way.",
    '*** You have died ***',
  );
  const turns = fc.array(fc.tuple(command, reply), { maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(turns, fc.array(fc.nat(1_200), { maxLength: 60, size: 'max' }), (turns, cuts) => {
      const text = transcript([HALL, ...turns.map((turn) => turn.join('|'))].join('\n'));
      const mapper = mapped(...cutAt(text, cuts));
      expect(outline(mapper)).toEqual(outline(mapped(text)));
      expectViewToMatch(mapper);
    }),
  );
});

test('a title that passed for the first room goes, and the view stays the same one', () => {
  const mapper = mapped('The Storm\nIt has rained for days.\n\n');
  const { view } = mapper;
  mapper.read('Big Game\nRelease 1 / Serial number 1\n\n');
  mapper.read(transcript(HALL));
  expect(view.map().rooms.map(({ name }) => name)).toEqual(['Hall']);
  expect(mapper.world.level.start).toBe('hall');
});

test('a saved map goes on with the next transcript', () => {
  const world = loadWorld(saveWorld(mapped(transcript(`${HALL}\n n | ${YARD}`)).world));
  const mapper = new Automapper(world);
  mapper.read(transcript(`${YARD}\n s | ${HALL}\n e | ${TUNNEL}`));
  expect(outline(mapper)).toEqual(['hall: east>tunnel north>yard', '@tunnel:', 'yard: south>hall']);
});

test('an imported map is walked, and keeps its doors', () => {
  const door = { to: '2', door: 'locked' };
  const world = new RoomWorld({
    rooms: [
      { id: '1', name: 'Hall', exits: { north: door } },
      { id: '2', name: 'Yard' },
    ],
  });
  new Automapper(world, 'ada').read(transcript(`${HALL}\n n | ${YARD}\n s | ${HALL}\n e | ${TUNNEL}`));
  expect(world.room('1').exits).toEqual({ north: door, east: 'tunnel' });
  expect(world.view('ada').visited()).toEqual(['1', '2', 'tunnel']);
});

test('rooms that the program merges stay merged', () => {
  const mapper = mapped(transcript(`${HALL}\n n | ${MAZE}\n e | ${MAZE}\n w | ${MAZE}`));
  mapper.world.mergeRooms('maze', 'maze-3');
  mapper.read('>e\nMaze\nYou are in a maze of hedges.\n');
  expect(outline(mapper)).toEqual(['hall: north>maze', 'maze: east>maze-2', '@maze-2: west>maze']);
});

test('text that is no transcript maps nothing, however long its lines', () => {
  expect(outline(mapped('', 'some notes.\nmore notes.\n', 'x '.repeat(1e6), '\n'.repeat(1e5), '\u0000'))).toEqual([]);
});

test('what is not text is refused, and reading goes on', () => {
  const mapper = mapped('Hall\nYou are in a hall.\n>n\nYa');
  expect(() => mapper.read(new Uint8Array(3))).toThrow(/The transcript must be a string/);
  mapper.read('rd\n');
  expect(outline(mapper)).toEqual(['hall: north>yard', '@yard:']);
  expect(() => new Automapper({ rooms: [] })).toThrow(/must be a RoomWorld/);
});
