import { seededRandom } from './random.js';

const wall = (ax, ay, bx, by) => ({ a: { x: ax, y: ay }, b: { x: bx, y: by } });

const ring = (x, y, sides, radiusAt) => {
  const corners = Array.from({ length: sides }, (_, index) => {
    const [angle, radius] = [(index * 2 * Math.PI) / sides, radiusAt()];
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  });
  return corners.map((a, index) => ({ a, b: corners[(index + 1) % sides] }));
};

/** Rooms of 10 × 10 with a pillar and two doors each. A room is the same however many there are. */
export function rooms(columns, rows) {
  const walls = [];
  const doors = [];
  for (let x = 0; x < columns * 10; x += 10) {
    for (let y = 0; y < rows * 10; y += 10) {
      const random = seededRandom(x * 1000 + y);
      const [across, down] = [1 + random.below(7), 1 + random.below(7)];
      const state = () => random.pick(['open', 'closed']);
      walls.push(wall(x, y, x + across, y), wall(x + across + 2, y, x + 10, y));
      walls.push(wall(x, y, x, y + down), wall(x, y + down + 2, x, y + 10));
      doors.push({ id: `north-${x}-${y}`, ...wall(x + across, y, x + across + 2, y), state: state() });
      doors.push({ id: `west-${x}-${y}`, ...wall(x, y + down, x, y + down + 2), state: state() });
      walls.push(...ring(x + 3 + random() * 4, y + 3 + random() * 4, 6, () => 0.7));
    }
  }
  return { width: columns * 10, height: rows * 10, walls, doors };
}

/** Open ground with jagged rocks, where a viewer sees much of the map. */
export function rocks(side) {
  const random = seededRandom(side);
  const walls = Array.from({ length: side * side }, (_, index) => {
    const [x, y] = [index % side, Math.floor(index / side)].map((cell) => cell * 10 + 4 + random() * 2);
    return ring(x, y, 14, () => 2 + random() * 1.5);
  });
  return { width: side * 10, height: side * 10, walls: walls.flat() };
}

/** Loose walls that cross each other. */
export function sticks(count) {
  const random = seededRandom(count);
  const side = Math.sqrt(count) * 3;
  const walls = Array.from({ length: count }, () => {
    const [x, y, angle] = [4 + random() * side, 4 + random() * side, random() * 7];
    return wall(x, y, x + 3.9 * Math.cos(angle), y + 3.9 * Math.sin(angle));
  });
  return { width: side + 8, height: side + 8, walls };
}

/** Small triangles on open ground, so that a viewer sees most of them, each with a long thin shadow. */
export function trees(count) {
  const random = seededRandom(count);
  const side = Math.round(Math.sqrt(count * 10));
  const tree = () => ring(1 + random() * (side - 2), 1 + random() * (side - 2), 3, () => 0.1 + random() * 0.1);
  return { width: side, height: side, walls: Array.from({ length: count }, tree).flat() };
}
