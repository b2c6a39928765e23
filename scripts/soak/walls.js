// Random games on wall maps, with every feature that they have.
import { VectorWorld } from 'fogline';
import { seededRandom } from '../../test/support/random.js';
import { at, distance, randomPoint, randomWalls, room, withRandomKinds } from '../../test/vector/support.js';

const PLAYERS = ['me', 'ally', 'enemy'];
const STATES = {
  door: ['open', 'closed', 'locked'],
  'rotating-door': ['open', 'closed'],
  'drop-wall': ['raised', 'dropped'],
};

export function wallGame(seed) {
  const random = seededRandom(seed);
  const { pick, below } = random;
  const style = below(6);
  const seldom = (...values) => (random() < 0.25 ? pick(values) : undefined);
  const place = () => (random() < 0.5 ? randomPoint(random) : at(below(21) / 2, below(21) / 2));
  const segments = (count) => randomWalls(random, count, style).filter(({ a, b }) => distance(a, b) > 0.5);
  const walls = (count) => (seed % 3 === 0 ? withRandomKinds(random, segments(count)) : segments(count));
  const door = (segment, id) => {
    const kind = pick(['door', 'door', 'rotating-door', 'drop-wall']);
    return { id, kind, secret: kind === 'door' && random() < 0.5, ...segment };
  };
  const lamp = (id) => ({ id, ...place(), radius: 0.5 + below(3), colour: seldom('red') });
  const level = {
    ...room(
      walls(14),
      segments(3).map((each, index) => door(each, `door ${index}`)),
    ),
    lights: [lamp('a'), lamp('b')],
  };
  const starts = PLAYERS.map((owner) => ({ id: owner, owner, ...place(), light: 1, tags: ['mind'] }));

  function move(depth) {
    const [id, player, to, number] = [pick([...PLAYERS, 'me', 'a', 'b', 'c']), pick(PLAYERS), place(), below(1000)];
    const among = (list) => list[number % list.length];
    const [from, friend] = pick([
      ['me', 'ally'],
      ['ally', 'me'],
      ['me', 'enemy'],
    ]);
    const traits = {
      owner: PLAYERS.includes(id) ? id : pick([...PLAYERS, undefined, undefined]),
      ghost: random() < 0.5,
      sightRadius: seldom(1, 4, Infinity),
      facing: pick([undefined, 1, 4]),
      angle: seldom(2),
      data: seldom({ health: below(9) }),
      light: seldom(1, 2),
      lightColour: seldom('blue'),
      darkvision: seldom(1.5),
      hidden: seldom(true),
      tags: seldom(['mind']),
      senses: seldom([{ tag: 'mind', radius: 4, throughWalls: random() < 0.5 }]),
      lastSeen: seldom(true),
      radius: seldom(0.3),
    };
    const area = { ...place(), width: 1 + below(4), height: 1 + below(4) };
    const [added, [segment], light] = [walls(2), segments(1), lamp(pick(['a', 'b', 'c']))];
    const newDoor = segment && door(segment, `door ${below(5)}`);
    const piece = pick([
      { id: 'smoke', kind: 'smoke', ...to, radius: 0.7 },
      { id: 'ice', kind: 'barrier', points: [to, randomPoint(random), randomPoint(random)] },
    ]);
    const inner = depth < 1 ? Array.from({ length: below(4) }, () => move(depth + 1)) : [];
    const put = (world) => (world.entity(id) ? world.move(id, to) : world.add({ id, ...to, ...traits }));
    const withDoor = (act) => (world) => among(world.doors()) && act(world, among(world.doors()));
    const rare = pick([
      (world) => world.restart(),
      (world) => world.share(from, friend),
      (world) => world.unshare(from, friend),
      (world) => world.reveal(player, area),
      (world) => world.forget(player, number % 3 ? area : undefined),
      (world) => world.configure({ dark: number % 3 === 0 }),
      (world) => world.removePlayer('enemy'),
      (world) =>
        newDoor &&
        (world.doors().some((each) => each.id === newDoor.id) ? world.removeDoor(newDoor.id) : world.addDoor(newDoor)),
      (world) =>
        world.lights().some((each) => each.id === light.id) && number % 2
          ? world.removeLight(light.id)
          : world.setLight(light),
      (world) => (world.piece(piece.id) ? world.removePiece(piece.id) : world.addPiece(piece)),
      (world) =>
        world.piece(piece.id) &&
        world.updatePiece(piece.id, piece.points ? { broken: [number % 2] } : { state: among(['faded', 'active']) }),
      (world) =>
        world.editWalls({ add: added.slice(0, 1), remove: world.walls().length > 8 ? [among(world.walls())] : [] }),
      withDoor((world, each) => world.discover(player, each.id)),
    ]);
    return pick([
      ...[put, put, put, rare, rare, rare, rare],
      (world) => world.batch(() => inner.map((each) => each(world))),
      (world) => world.entity(id) && world.update(id, traits),
      (world) => world.entity(id) && !PLAYERS.includes(id) && world.remove(id),
      withDoor((world, each) => world.setState(each.id, STATES[each.kind][(number >> 3) % STATES[each.kind].length])),
    ]);
  }

  const [start, goal] = [randomPoint(random), randomPoint(random)];
  return {
    name: `On ${JSON.stringify(level)}`,
    player: 'me',
    moves: Array.from({ length: 100 }, () => move(0)),
    world() {
      const world = new VectorWorld(level, { sightRadius: 2.5, dark: seed % 4 === 1 });
      for (const entity of starts) world.add(entity);
      return world;
    },
    outputs: (view) =>
      JSON.stringify([
        [view.sight(), view.explored(), view.walls(), view.doors(), view.pieces(), view.entities(), view.litAreas()],
        [view.fog(goal), view.light(goal), view.findPath(start, goal, { unseen: 'open' })],
      ]),
  };
}
