import type { Room, RoomLevel } from '../index.js';
import { RoomWorld } from '../index.js';

const room = (id: string, name: string, description: string, exits: Room['exits']): Room => ({
  id,
  name,
  description,
  exits,
});

const groundFloor = () => [
  room('drive', 'Gravel Drive', 'Fog has closed the road behind you. Ahead, one window is lit, high up in the house.', {
    north: 'porch',
    in: 'lodge',
  }),
  room('lodge', 'Gate Lodge', 'A cold stove, one chair, and a calendar that stops in November.', { out: 'drive' }),
  room('porch', 'Porch', 'Water drips from the ivy. Someone has left the front door ajar.', {
    north: { to: 'hall', door: 'front-door' },
    south: 'drive',
  }),
  room('hall', 'Entrance Hall', 'Black and white tiles run off into the gloom. Every hook holds a wet coat.', {
    north: 'stairs',
    south: 'porch',
    east: 'dining',
    west: 'parlour',
  }),
  room('parlour', 'Parlour', 'The furniture sleeps under sheets. The piano has been played lately.', {
    north: 'library',
    east: 'hall',
  }),
  room(
    'library',
    'Library',
    'A draught stirs the pages on the desk, though the windows are shut. It might pay to search.',
    { south: 'parlour', east: 'stairs', west: { to: 'study', hidden: true } },
  ),
  room('study', 'Secret Study', 'Star charts cover the walls. Narrow steps go down behind the desk.', {
    east: 'library',
    down: 'crypt',
  }),
  room('dining', 'Dining Room', 'Twelve places are laid, and the soup is still warm.', {
    north: { to: 'kitchen', door: 'baize-door' },
    west: 'hall',
  }),
  room('stairs', 'Great Stair', 'The banister climbs in a slow curve, polished by many hands.', {
    north: 'conservatory',
    south: 'hall',
    west: 'library',
    up: 'landing',
  }),
  room('kitchen', 'Kitchen', 'Copper pans hang in order of size. A hatch in the floor stands open.', {
    south: 'dining',
    east: 'pantry',
    northeast: 'yard',
    down: 'cellar',
  }),
  room('pantry', 'Pantry', 'Forty jars of plums, and a steep stair for the servants.', {
    west: 'kitchen',
    up: 'back-stairs',
  }),
  room('conservatory', 'Conservatory', 'Ferns press against the glass from one side, and fog from the other.', {
    south: 'stairs',
    northeast: 'garden',
  }),
  room('garden', 'Rose Garden', 'The roses have been cut back hard. A sundial waits for better weather.', {
    north: 'maze',
    southwest: 'conservatory',
    southeast: 'yard',
  }),
  room('maze', 'Yew Maze', 'The way north looks promising, as it did last time.', { north: 'maze', south: 'garden' }),
  room('yard', 'Well Yard', 'The rope in the well would bear you down, but it is too slick to climb.', {
    northwest: 'garden',
    southwest: 'kitchen',
    down: 'cistern',
  }),
];

const upperFloor = () => [
  room('landing', 'Landing', 'Lamplight shows under a brass door to the north.', {
    north: { to: 'observatory', door: 'brass-door' },
    south: 'gallery',
    east: 'linen',
    down: 'stairs',
  }),
  room(
    'observatory',
    'Observatory',
    'Up here the fog lies below you, and the sky is clear. You have found the lit window.',
    { south: 'landing' },
  ),
  room('gallery', 'Long Gallery', 'Nine portraits share one nose. The tenth frame is empty.', {
    north: 'landing',
    south: 'balcony',
    east: 'nursery',
    west: 'bedroom',
  }),
  room('bedroom', 'Blue Bedroom', 'A note on the pillow reads: "Left the key with the ancestors."', {
    east: 'gallery',
  }),
  room('nursery', 'Nursery', 'The rocking horse is just coming to rest.', { north: 'linen', west: 'gallery' }),
  room('balcony', 'Balcony', 'The ivy looks strong enough for one descent.', {
    north: 'gallery',
    'climb ivy': 'porch',
  }),
  room('linen', 'Linen Room', 'Lavender, and shelves of folded white.', {
    south: 'nursery',
    east: 'back-stairs',
    west: 'landing',
  }),
  room('back-stairs', 'Back Stairs', 'A row of bells hangs here. One of them is trembling.', {
    west: 'linen',
    down: 'pantry',
  }),
];

const cellars = () => [
  room('cellar', 'Coal Cellar', 'Small footprints cross the coal dust, heading west.', {
    west: 'wine',
    northeast: 'cistern',
    up: 'kitchen',
  }),
  room('cistern', 'Cistern', 'A ledge runs round black water. The well is a grey coin overhead.', {
    southwest: 'cellar',
  }),
  room('wine', 'Wine Vault', 'The racks are empty, but for one bottle with no label.', {
    east: 'cellar',
    west: { to: 'crypt', door: 'iron-gate' },
  }),
  room('crypt', 'Crypt', 'The ancestors lie in rows, with their noses to the ceiling.', { east: 'wine', up: 'study' }),
];

/** A house on three floors, with one of every kind of exit. An item whose data has `opens` is the key to that door. */
export const manor = (): RoomLevel =>
  new RoomWorld({
    title: 'The Manor in the Fog',
    rooms: [...groundFloor(), ...upperFloor(), ...cellars()],
    doors: [
      { id: 'front-door', name: 'front door', state: 'open' },
      { id: 'baize-door', name: 'baize door' },
      { id: 'iron-gate', name: 'iron gate' },
      { id: 'brass-door', name: 'brass door', state: 'locked' },
    ],
    entities: [
      { id: 'lantern', room: 'lodge', name: 'a lantern', kind: 'item' },
      { id: 'bottle', room: 'wine', name: 'a dusty bottle', kind: 'item' },
      { id: 'key', room: 'crypt', name: 'a brass key', kind: 'item', data: { opens: 'brass-door' } },
      { id: 'cat', room: 'parlour', name: 'a grey cat', kind: 'character' },
      { id: 'astronomer', room: 'observatory', name: 'the astronomer', kind: 'character' },
    ],
  }).level;
