// Plays random games. A loaded copy gets the same moves as the original, and must send the same packets. At the end of each
// round a received view, the loaded world and a twin must give all that the original gives.
import { inspect } from 'node:util';
import { loadWorld, saveWorld, ViewReceiver, ViewSender } from 'fogline';
import { INTERNALS } from '../../src/core/internals.js';
import { applyChanges, certainChanges, expectSame, twinWith } from '../../test/support/twins.js';

const snapshotOf = (view) => {
  const sender = new ViewSender(view);
  const packet = sender.snapshot();
  sender.dispose();
  return String(packet);
};

/** A kind of tile that came and went between two packets is no news, and is sent with the next one. */
const awaitsKind = (received, view) =>
  view.kind === 'grid' && [...view[INTERNALS].knowledge.tileOf.keys()].some((name) => !received.tileKind(name));

/** A game has a new `world()`, a `player`, `moves` that are functions of a world, and a view's `outputs` as text. */
function play(game, moves, roundLength, seed, count) {
  const { player, outputs } = game;
  const world = game.world();
  const view = world.view(player);
  const [sender, receiver] = [new ViewSender(view), new ViewReceiver()];
  receiver.apply(sender.snapshot());

  for (let first = 0; first < moves.length; first += roundLength) {
    const loaded = loadWorld(saveWorld(world));
    const senders = [view, loaded.view(player)].map((each) => new ViewSender(each));
    const expectSamePackets = (take) =>
      expectSame("The loaded world's packet", `${take(senders[1])}`, `${take(senders[0])}`);
    expectSamePackets((each) => each.snapshot());
    const round = moves.slice(first, first + roundLength);
    for (const [index, move] of round.entries()) {
      count('steps');
      move(world);
      move(loaded);
      // Some packets follow one move, and some several.
      if (index % 8 > 1 && index < round.length - 1) continue;
      expectSamePackets((each) => each.delta());
      const delta = sender.delta();
      if (delta) receiver.apply(delta);
      count('packets');
    }
    for (const each of senders) each.dispose();

    const expected = outputs(view);
    expectSame('The received view', outputs(receiver.view), expected);
    if (!awaitsKind(receiver.view, view)) {
      expectSame("The received view's packet", snapshotOf(receiver.view), snapshotOf(view));
    }
    expectSame('The loaded view', outputs(loaded.view(player)), expected);
    for (const other of world.players()) {
      expectSame(`The loaded view of ${other}`, snapshotOf(loaded.view(other)), snapshotOf(world.view(other)));
    }
    checkTwin(loaded, game, expected, seed + first / roundLength, count);
  }
}

/** Makes the world its own twin while a listener and a sender follow the view. Neither may hear of it. */
function checkTwin(world, { player, outputs }, expected, seed, count) {
  const view = world.view(player);
  const changes = certainChanges(world, player, seed);
  // This one also has another level, and costs several copies.
  if (seed % 4 === 0) expectSame("The twin's view", outputs(twinWith(world, player, changes).view(player)), expected);
  const sender = new ViewSender(view);
  sender.snapshot();
  const told = [];
  view.subscribe((change) => told.push(change));
  applyChanges(world, changes);
  if (told.length > 0 || sender.delta())
    throw new Error(`${player} was told of hidden changes: ${JSON.stringify(told)}`);
  expectSame('The changed view', outputs(view), expected);
  count('twins');
  count('hidden changes', changes.length);
}

/** A part of the soak. `gameFor(seed)` makes a game. A failure is played again, cut down to the moves that it needs. */
export const gamesOf = (gameFor, steps, roundLength) => ({
  steps,
  run(seed, count) {
    const game = gameFor(seed);
    let played = 0;
    const counting = (what, more) => {
      if (what === 'steps') played++;
      count(what, more);
    };
    try {
      play(game, game.moves, roundLength, seed, counting);
    } catch (error) {
      throw new Error(shortCase(game, game.moves.slice(0, played), roundLength, seed, error));
    }
  },
});

function shortCase(game, failing, roundLength, seed, firstError) {
  let [moves, error] = [failing, firstError];
  const deadline = Date.now() + SHRINKING_TIME;
  // A move that is left out becomes a pause, so that the world is still saved at the same points.
  const pause = () => {};
  for (let size = Math.ceil(moves.length / 2); size >= 1; size = Math.floor(size / 2)) {
    for (let first = 0; first < moves.length && Date.now() < deadline; first += size) {
      if (moves.slice(first, first + size).every((move) => move === pause)) continue;
      const fewer = [...moves].fill(pause, first, first + size);
      try {
        play(game, fewer, roundLength, seed, () => {});
      } catch (other) {
        if (other.message.slice(0, 20) === firstError.message.slice(0, 20)) [moves, error] = [fewer, other];
      }
    }
  }
  const calls = [];
  const world = game.world();
  const spy = new Proxy(world, {
    get: (_, name) =>
      typeof world[name] !== 'function'
        ? world[name]
        : (...given) => {
            if (name === 'batch') {
              calls.push('  world.batch(() => {');
              try {
                return world.batch(...given);
              } finally {
                calls.push('  })');
              }
            }
            if (!UNLISTED.includes(name)) calls.push(`  world.${name}(${given.map(asCode).join(', ')})`);
            return world[name](...given);
          },
  });
  try {
    moves.forEach((move, index) => {
      if (index % roundLength === 0 && calls.at(-1) !== SAVED) calls.push(SAVED);
      move(spy);
    });
  } catch {
    // The last call is the one that failed.
  }
  return `${error.stack}\n${game.name}, after\n${calls.slice(-60).join('\n')}`;
}

const SHRINKING_TIME = 30_000;
const SAVED = '  (saved and loaded)';
const UNLISTED = 'view entity entities doors doorAt walls lights piece room roomOf players'.split(' ');
const asCode = (value) => inspect(value, { depth: null, breakLength: Infinity, compact: true });
