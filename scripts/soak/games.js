// The parts of the soak that play. The moves of grids and rooms, and all the twin games, are those of the tests.
import fc from 'fast-check';
import { RoomWorld, ViewSender } from 'fogline';
import { MIXES, nameOfMix } from '../../test/grid/geometry.js';
import { changesOf } from '../../test/grid/pictures.js';
import { newWorld, outputsOf, randomLevel, randomMoves } from '../../test/grid/play.js';
import { playTwins as playGridTwins } from '../../test/grid/twins.js';
import { act, anyActions } from '../../test/rooms/changing.js';
import { anyLevel, anyMoves, outputs } from '../../test/rooms/support.js';
import { playTwins as playRoomTwins } from '../../test/rooms/twins.js';
import { playByDay, playInTheDark } from '../../test/vector/twins.js';
import { gamesOf } from './play.js';
import { wallGame } from './walls.js';

const sample = (arbitrary, seed, numRuns = 1) => fc.sample(arbitrary, { seed, numRuns, unbiased: true });

/** A third of the games are on squares with edges and level ground. */
const mixFor = (seed) => ({
  ...(seed % 3 === 1 ? {} : MIXES[(seed >> 1) % MIXES.length]),
  wallDepth: seed % 5 === 0 ? 3 : undefined,
});

function gridGame(seed) {
  const mix = mixFor(seed);
  const level = randomLevel(seed, mix);
  const deepen = (world) => world.configure({ wallDepth: mix.wallDepth ?? 1 });
  return {
    name: `On the random level of this seed (${nameOfMix(mix)})`,
    player: 'me',
    world: () => newWorld(level),
    moves: [deepen, ...randomMoves(seed, 399)],
    outputs: outputsOf,
  };
}

function roomGame(seed) {
  const [level] = sample(anyLevel, seed);
  const layout = ['explored', 'explored', 'world', 'author'][seed % 4];
  return {
    name: `With the layout '${layout}' on ${JSON.stringify(level)}`,
    player: 'ada',
    world() {
      const world = new RoomWorld(level, { layout });
      for (const player of ['ada', 'bo']) world.enter(player);
      return world;
    },
    moves: sample(anyActions, seed, 10)
      .flat()
      .map((action) => (world) => act(world, action)),
    outputs: (view) => JSON.stringify(outputs(view)),
  };
}

function watchGrid(view) {
  const [changes, sender] = [changesOf(view), new ViewSender(view)];
  return () => [outputsOf(view), changes.splice(0), String(sender.delta())];
}

/** `play` plays a world and its twin side by side, and returns after how many steps it compared them. */
const twinGamesOf = (steps, play) => ({
  steps,
  run(seed, count) {
    // The first step counts whether or not the game fails.
    count('steps');
    count('steps', Math.max(0, play(seed) - 1));
  },
});

export const GAMES = {
  grid: gamesOf(gridGame, 750_000, 200),
  rooms: gamesOf(roomGame, 220_000, 100),
  walls: gamesOf(wallGame, 30_000, 50),
  'grid-twins': twinGamesOf(5_000, (seed) => playGridTwins(seed, watchGrid, mixFor(seed))),
  'room-twins': twinGamesOf(5_000, (seed) => {
    const [[level, moves]] = sample(fc.tuple(anyLevel, anyMoves), seed);
    playRoomTwins(level, moves, seed);
    return moves.length;
  }),
  'wall-twins': twinGamesOf(1_000, (seed) => {
    const [play, steps] = seed % 3 ? [playByDay, 4] : [playInTheDark, 2];
    play(seed);
    return steps;
  }),
};
