import { Board, type Point, type VectorDoor, type VectorLevelInput, type Wall } from 'fogline';
import { paintArena } from './paint.js';

const [WIDTH, HEIGHT] = [36, 26];
const at = (x: number, y: number): Point => ({ x, y });
const points = (text: string) =>
  text.split(' ').map((pair) => at(...(pair.split(',').map(Number) as [number, number])));
const ends = (text: string) => ({ a: points(text)[0], b: points(text)[1] });
const box = (x: number, y: number, side: number) => [
  at(x, y),
  at(x + side, y),
  at(x + side, y + side),
  at(x, y + side),
];
const outline = (ring: Point[]): Wall[] => ring.map((a, index) => ({ a, b: ring[(index + 1) % ring.length] }));

/** Rock and masonry: the four corners, then the blocks between the lanes. */
const SOLIDS = [
  '0,0 12,0 12,1 3,1 1,3 1,12 0,12',
  '24,0 36,0 36,12 35,12 35,3 33,1 24,1',
  '0,16 1,16 4,19 4,23 11,23 13,26 0,26',
  '36,16 36,26 23,26 25,23 32,23 32,19 35,16',
  '11,4 16,4 16,7 13,7 13,9 11,9',
  '20,4 25,4 25,9 23,9 23,7 20,7',
  '4,11 11,11 11,12 13,12 13,14 9,14 7,15 4,14',
  '23,12 25,12 25,11 32,11 32,14 29,15 27,14 23,14',
  '8,17 16,17 16,20 8,20',
  '20,17 28,17 28,20 20,20',
].map(points);
const CRATES = [box(5, 4, 1.4), box(7.4, 7, 1), box(29.6, 6.6, 1.4), box(27, 3.4, 1), box(17.2, 11.2, 1.6)];

const doors: VectorDoor[] = [
  { id: 'west', kind: 'rotating-door', ...ends('1,12 4,12') },
  { id: 'east', kind: 'rotating-door', ...ends('32,12 35,12') },
  { id: 'north', kind: 'drop-wall', ...ends('16,5.5 20,5.5') },
  { id: 'south', kind: 'drop-wall', ...ends('16,18.5 20,18.5') },
  { id: 'alley', kind: 'drop-wall', ...ends('12,14 12,17') },
  { id: 'garden', ...ends('11,9 11,11') },
  { id: 'forge', ...ends('25,9 25,11') },
  { id: 'hatch', secret: true, ...ends('24,14 24,15.5') },
];

const walls: Wall[] = [
  ...[...SOLIDS, ...CRATES].flatMap(outline),
  ends('24,15.5 24,17'),
  { ...ends('25,1 25,2.2'), blocksSight: false },
  { ...ends('11.5,1 11.5,4'), blocksMovement: false },
];

const lights = [
  { id: 'garden', x: 4, y: 7, radius: 7, colour: '#9fe6b8' },
  { id: 'forge', x: 31, y: 4, radius: 7, colour: '#ff9a4d' },
  { id: 'middle', x: 18, y: 9, radius: 6 },
  { id: 'south', x: 18, y: 22, radius: 6 },
];

function arena(): VectorLevelInput {
  const size = { width: WIDTH, height: HEIGHT };
  return { ...size, walls, doors, lights, picture: paintArena(size, SOLIDS, CRATES, [at(6, 6), at(30, 6)]) };
}

const degrees = (value: number) => (value * Math.PI) / 180;

/** A plan of three pages, so that there is something to play with at once. */
export function arenaBoard(): Board {
  const board = new Board(arena());
  const cone = { angle: degrees(80), sightRadius: 14, radius: 0.35, darkvision: 4 };
  const place = (id: string, x: number, y: number, facing: number) =>
    board.updateAgent(id, { x, y, facing: degrees(facing) });
  board.renamePage(board.page.id, 'Set up');
  for (const [id, owner] of [
    ['Ash', 'Gold'],
    ['Birch', 'Gold'],
    ['Cedar', 'Gold'],
    ['Kite', 'Red'],
    ['Lark', 'Red'],
  ]) {
    board.addAgent({ id, owner, x: 0, y: 0, ...cone });
  }
  place('Ash', 18, 23.5, -90);
  place('Birch', 12, 21.5, -170);
  place('Cedar', 26, 21.5, -20);
  place('Kite', 8.5, 3.5, 130);
  place('Lark', 21.5, 9, 110);
  board.addPiece({ id: 'barrier-1', kind: 'barrier', points: points('27.5,9.6 29,9.6 30.5,9.6 32,9.6') });

  board.copyPage(undefined, 'Take the middle');
  board.addPiece({ id: 'smoke-1', kind: 'smoke', x: 20.6, y: 11, radius: 1.6 });
  board.setState('west', 'open');
  place('Ash', 15, 13, -110);
  place('Birch', 2, 14, -85);
  place('Cedar', 33.5, 15, -90);
  board.addMark({ id: 'push', kind: 'arrow', points: points('13.6,11.4 13.2,10.2 11.8,10'), colour: 'player' });
  board.addMark({ id: 'note', kind: 'text', points: points('18,15.6'), text: 'Smoke first, then go' });

  board.copyPage(undefined, 'Into the garden');
  for (const { id } of board.page.marks) board.removeMark(id);
  board.setState('garden', 'open');
  board.setState('north', 'dropped');
  board.updatePiece('smoke-1', { state: 'faded' });
  place('Ash', 9.5, 9.5, -120);
  place('Birch', 2.5, 6, -20);
  place('Kite', 14, 2.5, 180);
  board.goTo(board.pages[0].id);
  return board;
}
