import { RoomWorld } from 'fogline';

/** Three areas, with one of each thing that a map can show. */
export const PORT = {
  colours: { shop: '#aa3377' },
  rooms: [
    {
      id: 'quay',
      name: 'Quay',
      area: 'Docks',
      kind: 'road',
      stubs: ['north'],
      exits: {
        east: { to: 'office', door: { id: 'outer', state: 'open' } },
        west: { to: 'pier', conditional: true },
        south: { to: 'steps', avoid: true },
      },
    },
    {
      id: 'office',
      name: 'Office',
      area: 'Docks',
      kind: 'shop',
      exits: { west: { to: 'quay', door: { id: 'inner', state: 'locked' } }, east: 'gate', up: 'roof' },
    },
    { id: 'pier', name: 'Pier', area: 'Docks', kind: 'water', exits: { east: 'quay' } },
    { id: 'steps', name: 'Steps', area: 'Docks', exits: { north: { to: 'quay', avoid: true } } },
    { id: 'gate', name: 'Gate', area: 'Old Town', exits: { west: 'office', east: 'square' } },
    { id: 'square', name: 'Square', area: 'Old Town', exits: { west: 'gate' } },
    { id: 'roof', name: 'Roof', area: 'Roofs', exits: { down: 'office' } },
  ],
};

/** Ada was handed the whole map, and stands on the quay, having been to the office and the pier. */
export function visitPort() {
  const world = new RoomWorld(PORT);
  world.reveal(
    'ada',
    PORT.rooms.map(({ id }) => id),
  );
  for (const id of ['office', 'pier', 'quay']) world.enter('ada', id);
  return { world, view: world.view('ada') };
}
