// Twin games on a wall map. The kit makes most of the differences. Those made here touch what is seen, and so need geometry.
import { VectorWorld, ViewSender } from 'fogline';
import { seededRandom } from '../support/random.js';
import { applyChanges, certainChanges, expectSame, twinWith } from '../support/twins.js';
import { at, contains, distance, distanceTo, edgesOf, gapBetween, randomPoint, randomWalls, room } from './support.js';

const between = ({ a, b }, t) => at(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t);

/** Plays the moves, and returns all that the player was given. `meddle` runs after each one. */
export function play(level, moves, meddle = (_world, _turn) => {}, dark = 'lights' in level) {
  const world = new VectorWorld(level, { dark });
  const view = world.view('ann');
  const sender = new ViewSender(view);
  const told = [sender.snapshot().join()];
  view.subscribe((change) => told.push(change));
  moves.forEach((move, turn) => {
    if (turn === 0) world.add({ id: 'scout', owner: 'ann', ...move });
    else world.update('scout', move);
    meddle(world, turn);
    const goal = at(1.3 + turn, 8.7 - turn);
    told.push(
      [view.sight(), view.explored(), view.walls(), view.doors(), view.pieces(), view.entities(), view.fog(goal)],
      [view.litAreas(), view.light(goal)],
      [view.findPath(move, goal), view.findPath(move, moves[0], { radius: 0.2 })],
      view.findPath(move, goal, { unseen: 'open' }),
      sender.delta()?.join(),
    );
  });
  told.push(sender.delta()?.join(), new ViewSender(view).snapshot().join());
  return JSON.stringify(told, null, 1);
}

/** A world in which Ann stands in all the places of her moves at once. What is hidden from her there, always is. */
function everywhere(level, moves) {
  const world = new VectorWorld(level, { dark: 'lights' in level });
  world.batch(() => {
    for (const [turn, move] of moves.entries()) world.add({ id: `scout ${turn}`, owner: 'ann', ...move });
    world.view('bob');
  });
  return world;
}

/** Plays the moves in a twin of the level, which goes on changing behind Ann's back. Returns how many changes it had too. */
function playTwin(level, moves, seed, meddle) {
  const planned = everywhere(level, moves);
  const changes = certainChanges(planned, 'ann', seed);
  const twin = twinWith(planned, 'ann', changes);
  const later = certainChanges(twin, 'ann', seed + 1);
  const goOn = (world, turn) => {
    meddle(world, turn);
    applyChanges(
      world,
      later.filter((_, index) => index % moves.length === turn),
    );
  };
  const told = play(twin.level, moves, goOn, false);
  return { told, changes: changes.length };
}

/** Returns the number of differences. */
export function playByDay(seed) {
  const random = seededRandom(seed);
  const style = random.below(4);
  const walls = randomWalls(random, 22, style).filter(({ a, b }) => distance(a, b) > 0.5);
  const moves = Array.from({ length: 4 }, () => ({
    ...(random() < 0.5 ? randomPoint(random) : at(random.below(20) / 2, random.below(10) + 0.5)),
    sightRadius: random.pick([3.3, Infinity]),
    facing: random() * 7,
    angle: random.pick([undefined, 2]),
  }));
  const plain = new VectorWorld(room(walls));
  const polygons = moves.map((move) => plain.sight({ ...move, range: move.sightRadius * 1.01 }));
  const isHidden = (segment) =>
    polygons.every(
      (ring) => !contains(ring, segment.a) && edgesOf(ring).every((edge) => gapBetween(edge, segment) > 1e-6),
    );
  // It may start on a seen wall, if it leads away behind it.
  const leadsAway = (segment) => isHidden({ a: between(segment, 1e-4), b: segment.b });

  const branches = walls
    .map((each) => ({ a: between(each, random()), b: randomPoint(random) }))
    .filter(leadsAway)
    .filter(({ a, b }) => distance(a, b) > 0.1);
  const redrawn = walls.flatMap((each) => {
    if (isHidden(each)) return [];
    if (isHidden({ a: each.b, b: between(each, 1.3) })) return { a: between(each, 1.3), b: each.a };
    const middle = between(each, random());
    return random() < 0.5
      ? each
      : [
          { a: middle, b: each.a },
          { a: middle, b: each.b },
        ];
  });
  const secrets = redrawn.splice(0, 3).map((each, index) => ({ id: `secret-${index}`, secret: true, ...each }));

  const twin = playTwin(room([...branches, ...redrawn].reverse(), secrets), moves, seed, (world, turn) => {
    for (const { id, secret } of world.doors()) if (secret) world.setState(id, turn % 2 ? 'closed' : 'locked');
  });
  expectSame('The twin', twin.told, play(room(walls), moves));
  return branches.length + twin.changes;
}

const towards = (from, to, far) => between({ a: from, b: to }, far / distance(from, to));

/** Whether two polygons have no point in common. */
const areApart = (p, q) =>
  !contains(p, q[0]) &&
  !contains(q, p[0]) &&
  edgesOf(p).every((edge) => edgesOf(q).every((other) => gapBetween(edge, other) > 1e-6));

/** Returns the number of differences of each kind, and whether any light was seen. */
export function playInTheDark(seed) {
  const random = seededRandom(seed);
  const walls = randomWalls(random, 30, random.pick([0, 1, 3])).filter(({ a, b }) => distance(a, b) > 0.5);
  const place = () => (seed % 2 ? randomPoint(random) : at(random.below(10) + 0.5, random.below(10) + 0.5));
  const lamps = (name, count) =>
    Array.from({ length: count }, (_, index) => ({ id: name + index, ...place(), radius: 3 }));
  const lights = lamps('lamp', 6);
  const moves = Array.from({ length: 2 }, () => ({ ...place(), sightRadius: 5, light: random.pick([0, 1]) }));
  const plain = new VectorWorld(room(walls));
  const polygons = moves.map((move) => plain.sight({ ...move, range: 5.05 }));
  const isHidden = (polygon) => polygons.every((ring) => areApart(ring, polygon));
  const shadowOf = ({ a, b }, lamp) => [
    a,
    b,
    ...[1, 0.75, 0.5, 0.25, 0].map((t) =>
      towards(lamp, between({ a, b }, t), Math.max(4, distance(lamp, between({ a, b }, t)))),
    ),
  ];
  const isHarmless = (each) =>
    isHidden([each.a, each.b]) &&
    lights.every(
      (lamp) => distanceTo(each, lamp) > 3 || (distanceTo(each, lamp) > 0.3 && isHidden(shadowOf(each, lamp))),
    );
  const stubs = Array.from({ length: 40 }, () => randomPoint(random)).map((a) => ({
    a,
    b: towards(a, randomPoint(random), 0.6),
  }));
  const extra = stubs.filter(isHarmless);
  // Its light may fall on the far side of a seen wall.
  const unseen = lamps('unseen', 8).filter((lamp) =>
    isHidden(plain.sight({ ...lamp, range: 3.05 }).map((corner) => between({ a: lamp, b: corner }, 0.999))),
  );

  const renamed = lights.map((lamp, index) => ({ ...lamp, id: `other${9 - index}` })).reverse();
  const level = { ...room([...walls, ...extra]), lights: [...unseen, ...renamed] };
  const hidden = certainChanges(everywhere(level, moves), 'ann', seed);
  const twin = play(level, moves, (world, turn) => {
    world.editWalls(turn % 2 ? { add: extra } : { remove: extra });
    for (const lamp of unseen) world.setLight({ ...lamp, colour: `#${turn}00` });
    world.add({ id: `thief-${turn}`, owner: 'bob', hidden: true, tags: ['thief'], ...moves[turn], light: undefined });
    if (turn === 0) applyChanges(world, hidden);
  });
  expectSame('The twin', twin, play({ ...room(walls), lights }, moves));
  return { walls: extra.length, lamps: unseen.length, lit: +twin.includes('"level": 0.25') };
}
