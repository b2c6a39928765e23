// The game that both examples draw. It knows nothing of Fogline or of an engine: it is the game that you already have.
export const TILE = 48;
export const MAP_URL = new URL('keep.tmj', import.meta.url).href;
export const TILES_URL = new URL('tiles.svg', import.meta.url).href;

const KEYS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
Object.assign(KEYS, { KeyW: KEYS.ArrowUp, KeyS: KEYS.ArrowDown, KeyA: KEYS.ArrowLeft, KeyD: KEYS.ArrowRight });

const ABOUT = {
  hero: 'That is you.',
  guard: 'A guard. Keep your distance.',
  'hall-door': 'A door. Walk into it to open it.',
  gate: 'The gate of the vault. A lever works it.',
  lever: 'A lever. Walk into it to pull it.',
  crown: 'The crown!',
};

const say = (text) => {
  document.querySelector('#news').textContent = text;
};

/** Moves a thing towards its goal, and returns whether it is there. */
function approach(thing, pixels) {
  const [dx, dy] = [thing.goal.x - thing.x, thing.goal.y - thing.y];
  const left = Math.hypot(dx, dy);
  if (left > pixels) Object.assign(thing, { x: thing.x + (dx * pixels) / left, y: thing.y + (dy * pixels) / left });
  else Object.assign(thing, thing.goal);
  return left <= pixels;
}

/** The way to walk, from the keys or from a finger or the mouse held beside the hero. */
function steering() {
  const held = new Map();
  let tapped;
  const press = (name, way) => {
    held.set(name, way);
    tapped = way;
  };
  const towards = ({ clientX, clientY }) => {
    const [x, y] = [clientX - innerWidth / 2, clientY - innerHeight / 2];
    return Math.abs(x) > Math.abs(y) ? [Math.sign(x), 0] : [0, Math.sign(y)];
  };
  addEventListener('keydown', ({ code, repeat }) => KEYS[code] && !repeat && press(code, KEYS[code]));
  addEventListener('keyup', ({ code }) => held.delete(code));
  document.querySelector('#stage').addEventListener('pointerdown', (event) => press('pointer', towards(event)));
  addEventListener('pointermove', (event) => held.has('pointer') && held.set('pointer', towards(event)));
  for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, () => held.clear());
  return () => {
    const way = tapped ?? [...held.values()].at(-1);
    tapped = undefined;
    return way;
  };
}

export async function startGame() {
  const map = await (await fetch(MAP_URL)).json();
  const [, walls, { objects }] = map.layers;
  const things = objects
    .filter(({ gid }) => gid)
    .map(({ name, type, gid, x, y }) => ({ name, type, frame: gid - 1, x: x + TILE / 2, y: y - TILE / 2 }));
  const named = (wanted, list = things) => list.find(({ name }) => name === wanted);
  const [hero, guard, gate] = ['hero', 'guard', 'gate'].map((name) => named(name));
  const patrol = named('patrol', objects);
  const route = patrol.polygon.map(({ x, y }) => ({ x: patrol.x + x, y: patrol.y + y }));
  const start = { x: hero.x, y: hero.y };
  const steer = steering();
  hero.goal = start;
  guard.goal = route[0];
  gate.state = 'locked';

  // In the tile sheet, a thing's second look is beside its first.
  const open = (thing) => Object.assign(thing, { state: 'open', frame: thing.frame + 1 });

  function step([dx, dy]) {
    const goal = { x: hero.x + dx * TILE, y: hero.y + dy * TILE };
    const thing = things.find((other) => other !== guard && other.x === goal.x && other.y === goal.y);
    if (walls.data[Math.floor(goal.y / TILE) * map.width + Math.floor(goal.x / TILE)]) return;
    if (!thing || (thing.type === 'door' && thing.state === 'open')) hero.goal = goal;
    else if (thing === gate) say('The gate is locked. Somewhere there must be a lever.');
    else if (thing.type === 'treasure') say('The crown is yours. You win!');
    else if (thing.type === 'door') open(thing);
    else if (thing.type === 'lever' && thing.state !== 'open') {
      open(thing);
      open(gate);
      say('Far away, something rumbles. Your map shows the gate as you last saw it.');
    }
  }

  const game = {
    map,
    things,
    hero,
    guard,
    route,
    describe: (thing) => say(ABOUT[thing.name]),
    update(milliseconds) {
      if (approach(hero, milliseconds * 0.33)) step(steer() ?? [0, 0]);
      if (approach(guard, milliseconds * 0.11)) guard.goal = route[(route.indexOf(guard.goal) + 1) % route.length];
      if (Math.hypot(hero.x - guard.x, hero.y - guard.y) < TILE * 1.2) {
        Object.assign(hero, start, { goal: start });
        say('Caught! The guard marches you back to where you began.');
      }
    },
  };
  // For the console.
  return Object.assign(window, { game }).game;
}
