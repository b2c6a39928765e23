// What is compared between a save of a release and the record that the release made of it.

const cellsOf = ({ width, height }, step = 1, from = 0) =>
  Array.from({ length: Math.ceil(height / step) }, (_, row) =>
    Array.from({ length: Math.ceil(width / step) }, (_, column) => ({ x: from + column * step, y: from + row * step })),
  );
const drawn = (rows, show) => rows.map((row) => row.map(show).join(' '));
const viewsOf = (world, show) => Object.fromEntries(world.players().map((name) => [name, show(world.view(name))]));

/** For each space: all that a world holds, and steps of further play that bring out what it holds unseen. */
export const SAVED_GAMES = {
  grid: {
    contents: (world) => ({
      level: { ...world.level, cells: [...world.level.cells].join() },
      options: world.options,
      tiles: drawn(cellsOf(world.level), (at) => world.tile(at)),
      doors: world.doors(),
      entities: world.entities(),
      shares: world.players().map((from) => world.players().filter((to) => world.isSharing(from, to))),
      views: viewsOf(world, (view) => ({
        cells: drawn(cellsOf(view), (at) => view.fog(at)[0] + (view.tile(at) ?? '') + (view.discovered(at) ? '!' : '')),
        doors: view.doors(),
        entities: view.entities(),
        bounds: view.bounds(),
      })),
    }),
    steps: [
      (world) => world.move('ada', { x: 3, y: 2 }),
      (world) => world.setState('vault', 'locked'),
      (world) => world.move('ada', { x: 36, y: 4 }),
      (world) => world.restart(),
    ],
  },
  rooms: {
    contents: (world, isUntouched) => ({
      level: world.level,
      doors: world.doors(),
      entities: world.entities(),
      places: world.players().map((player) => world.roomOf(player)),
      views: viewsOf(world, (view) => ({
        rooms: view.visited().map((id) => ({ ...view.room(id), fog: view.fog(id) })),
        doors: view.doors(),
        entities: view.entities(),
        // Where rooms are put in further play is not promised.
        map: isUntouched && view.map().rooms,
      })),
    }),
    steps: [
      (world) => world.enter('ada', 'hall'),
      (world) => world.enter('bo', 'study'),
      (world) => world.setState('hall:west', 'open'),
      (world) => world.restart(),
    ],
  },
  vector: {
    contents: (world, isUntouched) => ({
      level: world.level,
      doors: world.doors(),
      pieces: world.overview().pieces(),
      entities: world.entities(),
      views: viewsOf(world, (view) => ({
        fog: drawn(cellsOf(view, 1, 0.37), (at) => view.fog(at)[0]),
        doors: view.doors(),
        pieces: view.pieces(),
        entities: view.entities(),
        outlines: isUntouched && [view.sight(), view.explored(), view.walls()],
      })),
    }),
    steps: [
      (world) => world.move('ada', { x: 8, y: 5 }),
      (world) => world.move('ada', { x: 2, y: 2 }),
      (world) => world.restart(),
    ],
  },
};

/** The contents as loaded, and after each step, as plain JSON. */
export function recordOf(world) {
  const { contents, steps } = SAVED_GAMES[world.kind];
  const record = [contents(world, true)];
  for (const step of steps) {
    step(world);
    record.push({ ...contents(world, false), level: undefined });
  }
  return JSON.parse(JSON.stringify(record, (_, value) => (value === Infinity ? 'Infinity' : value)));
}
