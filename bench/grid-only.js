import { GridWorld, parseGrid } from 'fogline';

const world = new GridWorld(parseGrid('#@..+.#'));
world.add({ id: 'hero', owner: 'player', x: 1, y: 0 });
console.log(world.view('player').findPath({ x: 1, y: 0 }, { x: 3, y: 0 }));
