// Makes an Inform 6 game from a graph of rooms, plays it at random in Frotz, and returns the transcript.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const SHORT = {
  north: 'n',
  south: 's',
  east: 'e',
  west: 'w',
  up: 'u',
  down: 'd',
  in: 'in',
  out: 'out',
  northeast: 'ne',
  northwest: 'nw',
  southeast: 'se',
  southwest: 'sw',
};
const TURNS = 300;
const MOODS = 'damp cold bright narrow wide silent dusty windy gloomy cramped lofty ancient'.split(' ');
const SIGHTS = 'moss rubble banners pillars roots crates bones puddles carvings ferns soot cobwebs'.split(' ');

/** Rooms of one name have one description if they are a maze, and otherwise half of the time. Exits lead to indexes. */
export function roomsOf(level, random) {
  const { pick } = random;
  const describe = () =>
    `${pick(['You are in a', 'This is a', 'A'])} ${pick(MOODS)}, ${pick(MOODS)} place, with ${pick(SIGHTS)} and ` +
    `${pick(SIGHTS)} on every side. Nearby there are ${pick(SIGHTS)}, left long ago by whoever came this way.`;
  const indexes = new Map(level.rooms.map(({ id }, index) => [id, index]));
  const shared = new Map();
  return level.rooms.map((room) => {
    const name = room.name
      .replace(/[^ -}]|["^@\\]/g, ' ')
      .replace(/\s+/g, ' ')
      .trim();
    if (!shared.has(name)) shared.set(name, /maze/i.test(name) || random() < 0.5 ? describe() : undefined);
    const exits = Object.entries(room.exits)
      .filter(([direction]) => Object.hasOwn(SHORT, direction))
      .map(([direction, list]) => [direction, [list].flat()[0]])
      .map(([direction, exit]) => [direction, indexes.get(exit.to ?? exit)]);
    return { name, description: shared.get(name) ?? describe(), exits: Object.fromEntries(exits) };
  });
}

/** The room from which most others can be reached. */
function startOf(rooms) {
  const reaches = rooms.map((_, start) => {
    const reached = new Set([start]);
    for (const index of reached) for (const to of Object.values(rooms[index].exits)) reached.add(to);
    return reached.size;
  });
  return reaches.indexOf(Math.max(...reaches));
}

/** Before each prompt the game prints "%%" and the index of the room that the player is truly in. */
function sourceOf(rooms, start, brief, random) {
  const objects = rooms.map(({ name, description, exits }, index) => {
    const ways = Object.entries(exits).map(([direction, to]) => `, ${SHORT[direction]}_to r${to}`);
    const thing = random() < 0.25 ? `Object -> "brass thing" with name 'thing', initial "A brass thing glints.";` : '';
    return `Object r${index} "${name}" with number ${index}, description "${description}"${ways.join('')} has light; ${thing}`;
  });
  return `Constant Story "A Trial"; Constant Headline "^An Interactive Walk^";
    Include "Parser";
    Object LibraryMessages with before [; Prompt: print "^%%", real_location.number, "^>"; rtrue; ];
    Include "VerbLib";
    ${objects.join('\n')}
    [ Initialise; location = r${start}; lookmode = ${brief ? 1 : 2}; ];
    Include "Grammar";`;
}

/** Mostly moves, by the exits that have been taken least. The rest are looks, other commands, refusals and undos. */
function commandsFor(rooms, start, random) {
  const commands = [];
  const taken = new Map();
  for (let at = start; commands.length < TURNS && Object.keys(rooms[at].exits).length > 0; ) {
    const { exits } = rooms[at];
    if (random() < 0.2) {
      const refused = ['north', 'east', 'up', 'southwest'].filter((direction) => !(direction in exits));
      commands.push(
        random.pick(['look', 'look', 'i', 'take thing', 'drop thing', 'x me', 'frob', 'score', ...refused]),
      );
      continue;
    }
    const ranked = Object.keys(exits).map((way) => ({ way, rank: (taken.get(`${at} ${way}`) ?? 0) + 2 * random() }));
    const [{ way }] = ranked.sort((a, b) => a.rank - b.rank);
    taken.set(`${at} ${way}`, (taken.get(`${at} ${way}`) ?? 0) + 1);
    commands.push(way === 'in' || way === 'out' ? `go ${way}` : random.pick([SHORT[way], way, `go ${way}`]));
    if (random() < 0.03) commands.push('undo');
    else at = exits[way];
  }
  return commands;
}

export function play(rooms, { brief, random, folder }) {
  const start = startOf(rooms);
  writeFileSync(join(folder, 'game.inf'), sourceOf(rooms, start, brief, random));
  execFileSync('inform6', ['-v8', '-w', '+include_path=/usr/share/inform6/library', 'game.inf'], { cwd: folder });
  rmSync(join(folder, 'game.scr'), { force: true });
  const input = ['script', 'game.scr', 'look', ...commandsFor(rooms, start, random), 'quit', 'y', ''].join('\n');
  execFileSync('/usr/games/dfrotz', ['-m', '-w', '80', 'game.z8'], { cwd: folder, input });
  return readFileSync(join(folder, 'game.scr'), 'latin1');
}
