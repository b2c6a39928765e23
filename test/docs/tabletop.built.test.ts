import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { run, scratchFolder } from '../support/scratch.js';
import { tokensOf } from './pages.js';

const folder = scratchFolder();
const blocks = tokensOf('docs/tabletop.md', 'code').filter(({ lang }) => lang.startsWith('js '));
const files = Object.fromEntries(blocks.map(({ lang, text }) => [lang.slice(3), text]));
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

async function printed(name) {
  const { ok, output } = await run(process.execPath, [name], { cwd: folder, timeout: 50_000 });
  expect(ok, output).toBe(true);
  return stripVTControlCharacters(output).trim().split(/\r?\n/);
}

test("the manual's evening at the table prints what its comments say", async () => {
  const promised = [...files['play.js'].matchAll(/^console\.log\(.*\); \/\/ (.*)$/gm)].map(([, text]) => text);
  expect(promised).toHaveLength(9);
  expect(await printed('play.js')).toEqual(promised);
});

test("the manual's server refuses what a seat may not do, and plays on", async () => {
  const mistakes = `
    const say = (asked) => asked.then(() => console.log('done'), ({ message }) => console.log(message));
    const connect = (key) => new WebSocket('ws://127.0.0.1:' + server.address().port + '/' + key);
    world.addDoor({ id: 'far', a: at(15, 9), b: at(16, 9) });
    world.addDoor({ id: 'near', a: at(2, 1), b: at(3, 1) });
    world.addDoor({ id: 'locked', state: 'locked', a: at(1, 2), b: at(1, 3) });
    for (const id of ['near', 'locked', 'far', 'none']) await say(ann.ask('setState', id, 'open'));
    await say(ann.ask('reveal', 'ann', crypt));
    await say(master.ask('editWalls', 7));
    await join(connect('lost')).catch(() => console.log('no seat'));
    sockets.push(connect([...seats.keys()][1]));
    console.log(sees(await join(sockets.at(-1))));
    await say(master.ask('travel', 'ghoul', [at(18, 7)]));
    for (const [key, name] of seats) {
      sockets.push(connect(key));
      const lamps = new Set();
      await join(sockets.at(-1), { onLights: (lights) => lights.forEach(({ id }) => lamps.add(id)) });
      console.log(name, ...lamps);
    }
  `;
  const end = 'for (const socket of sockets)';
  writeFileSync(join(folder, 'mistakes.js'), files['play.js'].replace(end, mistakes + end));
  expect((await printed('mistakes.js')).slice(9)).toEqual([
    'done',
    ...Array(4).fill('You cannot do that.'),
    expect.stringMatching(/must be an object/),
    'no seat',
    'dwarf knight',
    'done',
    'master brazier',
    'ann',
    'bo',
  ]);
});
