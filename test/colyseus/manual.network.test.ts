// The samples of the adapter's manual, compiled and run against whichever release of Colyseus is installed.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { matchMaker } from '@colyseus/core';
import { Client } from 'colyseus.js';
import { Session } from 'fogline/colyseus';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { compile, ROOT, scratchFolder } from '../support/scratch.js';
import { IS_CURRENT, serveRooms, when } from './support.js';

const server = serveRooms({});
const folder = scratchFolder();
let errors;

beforeAll(async () => {
  const pages = ['colyseus.md', 'colyseus-views.md'].map((name) => readFileSync(join(ROOT, 'docs', name), 'utf8'));
  const samples = [...pages.join('\n').matchAll(/^```ts.*?\n(.*?)^```/gms)];
  const nameOf = (code, index) => `${code.match(/export class (\w+)/)?.[1] ?? index}.ts`;
  const files = Object.fromEntries(samples.map(([, code], index) => [nameOf(code, index), code]));
  files['typed.ts'] = `
    import { Client, type Room } from 'colyseus.js';
    import type { GridView } from 'fogline';
    import { Session } from 'fogline/colyseus';
    new Session<GridView, Room>(new Client('')).room?.send('chat', 'hello');`;
  errors = await compile(folder, files, { types: ['node'], skipLibCheck: true });
  for (const name of ['Cave', 'Duel'])
    matchMaker.defineRoomType(name, (await import(join(folder, `${name}.js`)))[name]);
});

async function enter(name) {
  const client = new Client(server.url);
  const session = new Session(client);
  onTestFinished(() => session.leave());
  await session.follow(await client.joinOrCreate(name));
  return { session, host: matchMaker.getLocalRoomById(session.room.roomId) };
}

async function dropAndReturn({ session, host }) {
  const { room } = session;
  host.clients[0].ref.terminate();
  await when(() => session.state === 'closed' || (session.room !== room && session.state === 'online'));
}

test('the release under test is the one that is meant', () => {
  expect(Client.VERSION).toMatch(IS_CURRENT ? /^0\.18\b/ : /^0\.16\b/);
});

test('the samples have no type errors', () => {
  expect(errors).toEqual([]);
});

test('the cave keeps a player through a drop, and not after a goodbye', async () => {
  const player = await enter('Cave');
  await dropAndReturn(player);
  expect([player.session.state, player.host.world.players().length]).toEqual(['online', 1]);
  await player.session.leave();
  await when(() => player.host.world.players().length === 0);
});

test('the duel seats two, and takes a request after a drop', async () => {
  const [red, blue] = [await enter('Duel'), await enter('Duel')];
  await dropAndReturn(red);
  red.session.send('advance');
  await when(() => red.session.view.entity('red').x === 3);
  expect([blue.host === red.host, blue.session.view.player, red.host.locked]).toEqual([true, 'blue', true]);
});
