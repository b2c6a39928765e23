/** All that a written level must keep. An editor's format adds places to rooms, and Mudlet lists them by area. */
export const essence = ({ title, start, rooms, doors, entities }) => ({
  title,
  start,
  doors: doors.toSorted(byId),
  entities,
  rooms: rooms.map(({ x: _x, y: _y, floor: _floor, ...room }) => room).sort(byId),
});

const byId = (a, b) => (a.id < b.id ? -1 : 1);
