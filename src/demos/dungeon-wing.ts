// The dark wing: a torch to carry, a thief who hides, and a potion that finds him.
import type { Entity, EntityChanges, GridPathOptions, GridWorld, Point, Sense } from '../index.js';
import { advance, HERO, hasDarkWing, heroOf, objectsOf, progressOf, same } from './dungeon-state.js';

export const THIEF = 'thief';
const THIEVES = 'thieves';
const TELEPATHY_TURNS = 60;
/** The thief goes to his next haunt this often. */
const HAUNT_TURNS = 20;

const SHARP_EYES: Sense = { tag: 'sneak', radius: 2 };
const TELEPATHY: Sense = { tag: 'mind', radius: 40, throughWalls: true };
const TORCHLIGHT = { light: 3, lightColour: '#ffc477' };
/** He keeps to the wing. */
const THIEF_WAYS: GridPathOptions = { costs: { floor: Infinity, 'open-door': Infinity } };

/** The hero at the start of a run, who can feel the way without a torch. */
export const HERO_IN_THE_DARK: EntityChanges = {
  darkvision: 1,
  senses: [SHARP_EYES],
  light: undefined,
  lightColour: undefined,
};

/** The wing's entities, by kind. */
export const WING_ENTITIES: Readonly<Record<string, EntityChanges>> = {
  torch: { ghost: true, ...TORCHLIGHT },
  potion: { ghost: true, light: 2, lightColour: '#b98cff' },
  thief: { owner: THIEVES, hidden: true, lastSeen: true, tags: ['sneak', 'mind'], sightRadius: 2, darkvision: 2 },
};

/** In the dark a flame shows from afar, so the hero sees twice as far there. Call it when the hero or the radius changes. */
export function adjustEyes(world: GridWorld): void {
  const hero = heroOf(world);
  const isInWing = hasDarkWing(world.level) && world.tile(hero) === 'flagstones';
  const sightRadius = isInWing ? 2 * world.options.sightRadius : undefined;
  if (hero.sightRadius !== sightRadius) world.update(HERO, { sightRadius });
}

/** The thief plans on his own view, so he is given a map of his home. */
export function settleThief(world: GridWorld): void {
  world.reveal(THIEVES, world.entity(THIEF) as Entity, Infinity);
}

/** What a step onto each of the wing's entities does, and the news of it. */
export const WING_FINDS: Readonly<Record<string, (world: GridWorld) => string>> = {
  torch(world) {
    world.update(HERO, TORCHLIGHT);
    return 'You take the torch. Somewhere down here hides a thief.';
  },
  potion(world) {
    advance(world, { potion: true });
    return 'You take a potion of telepathy. Drink it to find the thief.';
  },
  thief(world) {
    advance(world, { ruby: true });
    return "You catch the thief! He gives up the crown's ruby, and runs for it.";
  },
};

export function beginTelepathy(world: GridWorld): string {
  advance(world, { potion: false, telepathy: TELEPATHY_TURNS });
  world.update(HERO, { senses: [SHARP_EYES, TELEPATHY] });
  return 'You drink the potion, and sense minds through the walls.';
}

/** A turn passes for the potion. Returns the news. */
export function fadeTelepathy(world: GridWorld): string[] {
  const { telepathy } = progressOf(world);
  if (!telepathy) return [];
  advance(world, { telepathy: telepathy - 1 });
  if (telepathy > 1) return [];
  world.update(HERO, { senses: [SHARP_EYES] });
  return ['The potion wears off.'];
}

/** He runs from a hero whom he sees, and else goes from haunt to haunt. He rests every third turn, so he can be caught. */
export function moveThief(world: GridWorld): void {
  const thief = world.entity(THIEF);
  const { turn } = progressOf(world);
  if (!thief || turn % 3 === 0) return;
  const view = world.view(THIEVES);
  const hero = heroOf(world);
  const haunts = objectsOf(world.level, 'haunt');
  const haunt = haunts[Math.floor(turn / HAUNT_TURNS) % haunts.length];
  const to = world.sees(THIEF, HERO)
    ? farthestFrom(hero, view.reachable(thief, Math.SQRT2, THIEF_WAYS))
    : view.findPath(thief, haunt, THIEF_WAYS)?.[1];
  if (to && !same(to, hero)) world.move(THIEF, to);
}

function farthestFrom(from: Point, cells: readonly Point[]): Point {
  const distance = ({ x, y }: Point) => Math.hypot(x - from.x, y - from.y);
  return cells.reduce((best, at) => (distance(at) > distance(best) ? at : best));
}

/** What the hero has from the wing, for a status line. */
export function findsOf(world: GridWorld): string[] {
  const { potion, telepathy, ruby } = progressOf(world);
  const finds = [
    heroOf(world).light && 'Torch',
    potion && 'Potion',
    telepathy && `Telepathy ${telepathy}`,
    ruby && 'Ruby',
  ];
  return finds.filter((find) => typeof find === 'string');
}
