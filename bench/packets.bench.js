import { GridWorld, RoomWorld, saveWorld, ViewSender } from 'fogline';
import { dungeon, levelOf, readMap, scatter, walk } from './grids.js';
import { goal, table } from './measure.js';
import { chain, mud, readGraphs, tour } from './room-levels.js';

export default async function (files) {
  const named = await Promise.all(files.filter((file) => /\.map$/i.test(file)).map(readMap));
  const rows = [dungeon(256), scatter(256, 0.02), scatter(256, 0.2), ...named].map(explore);
  table('Packets: a walk of 2,000 steps with radius 5, in bytes', rows);
  const most = (column) => Math.max(...rows.map((row) => row[column]));
  goal('bytes for a step into new ground, mean of the worst map', most('step into new ground'), { atMost: 64 });
  goal('bytes for an idle tick', most('idle tick'), { atMost: 0 });

  const sizes = [64, 4096].map((size) => {
    const world = new GridWorld(levelOf(scatter(size, 0)));
    world.add({ id: 'hero', owner: 'player', x: 32, y: 32 });
    return { map: `${size} × ${size}`, bytes: new ViewSender(world.view('player')).snapshot().length };
  });
  table('Packets: a snapshot of the same knowledge', sizes);

  const graphs = readGraphs(files).map(([, level]) => level);
  const roomMaps = {
    'a generated MUD': mud(1000, 12),
    ...(graphs.length > 0 && { 'the graphs, chained': chain(graphs) }),
  };
  table('Packets: a walk through every room, in bytes', Object.entries(roomMaps).map(exploreRooms));
}

function exploreRooms([map, level]) {
  const world = new RoomWorld(level);
  const view = world.view('player');
  const sender = new ViewSender(view);
  sender.snapshot();
  const sizes = tour(level).map((id) => {
    world.enter('player', id);
    return sender.delta().length;
  });
  return { map, 'step into a new room': sizes.reduce((sum, size) => sum + size) / sizes.length };
}

function explore(map) {
  const world = new GridWorld(levelOf(map));
  const [start, ...steps] = walk(map, 2001);
  world.add({ id: 'hero', owner: 'player', ...start });
  const view = world.view('player');
  const known = new Set();
  view.subscribe(({ cells }) => {
    for (const { x, y } of cells) known.add(y * map.width + x);
  });
  const sender = new ViewSender(view);
  sender.snapshot();
  const sizes = steps.flatMap((at) => {
    const before = known.size;
    world.move('hero', at);
    const { length } = sender.delta();
    return known.size > before ? length : [];
  });
  return {
    map: map.name,
    'step into new ground': sizes.reduce((sum, size) => sum + size) / sizes.length,
    'idle tick': sender.delta()?.length ?? 0,
    'cells known': known.size,
    snapshot: sender.snapshot().length,
    save: saveWorld(world).length,
  };
}
