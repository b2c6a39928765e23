// How the hex world is painted. Coasts, roads and borders depend on a hex's neighbours, and those are read from the view:
// a neighbour that was never seen adds nothing, and one that is remembered counts as it was.

import { hash } from '../noise.js';
import { ownerOf } from './rules.js';
import { BUILDINGS, SPRITES } from './sprites.js';

/** @import { CellSide, GridLooks, GridView, Point } from 'fogline' */
/** @import { Sprite } from './sprites.js' */
/** @typedef {readonly [sprite: Sprite, x: number, y: number, scale?: number]} Placed */
/** @typedef {NonNullable<import('fogline').Look<Point>['paint']>} Painter */
/** @typedef {{ angle: number, tile?: string, owner?: string }} Side What is known to lie beyond one side of a hex. */

/** @type {Record<string, string>} */
const GROUND = {
  sea: '#27679b',
  ice: '#dcebf2',
  grass: '#82b155',
  road: '#82b155',
  town: '#82b155',
  marsh: '#657f52',
  forest: '#568e47',
  hills: '#879447',
  gold: '#879447',
  mine: '#879447',
  mountains: '#6f7362',
};
/** The colours on the minimap, where they differ. */
const FROM_AFAR = { road: '#d9c08a', town: '#ffffff', gold: '#ffd34d', mine: '#ffd34d', forest: '#37733f' };

/** A hex is 100 wide, so each side is 50 from the middle and reaches this far up and down. */
const HALF_SIDE = 50 / Math.sqrt(3);
const PAVED = ['road', 'town'];
/** They keep their colour on the minimap, where other land takes its owner's. */
const LANDMARKS = ['town', 'gold', 'mine'];
const WATER = ['sea', 'ice'];

/**
 * The looks of the ground for one player.
 * @param {GridView} view
 * @param {Readonly<Record<string, string>>} colours each player's, as #rrggbb
 * @returns {GridLooks}
 */
export function groundLooks(view, colours) {
  /** @type {Painter} */
  function paint(context, at, _, cellSides = []) {
    const tile = view.tile(at) ?? 'sea';
    const sides = enter(context, view, cellSides);
    /** @param {number} draw */
    const chance = (draw) => hash(draw, at.x, at.y);
    paintGround(context, tile, sides, chance(0));
    if (PAVED.includes(tile)) paintRoad(context, tile === 'town' ? sides : withoutBypasses(sides));
    const things = thingsOn(tile, chance, colours[ownerOf(view, at) ?? '']);
    if (tile === 'hills' && view.discovered(at)) things.push([SPRITES.pit, 2, 30, 0.85]);
    for (const thing of things) paintSprite(context, thing);
  }

  const flat = { ...GROUND, ...FROM_AFAR };
  return {
    tiles: Object.fromEntries(Object.entries(flat).map(([tile, colour]) => [tile, { colour, paint }])),
    data: (owner, tile) => ({
      colour: LANDMARKS.includes(tile) ? undefined : colours[String(owner)],
      paintOver: (context, _at, _data, sides) =>
        paintBorder(context, enter(context, view, sides), String(owner), colours[String(owner)]),
    }),
  };
}

/**
 * Moves the context to the middle of the hex, and makes the hex 100 wide. Returns what the view knows beyond each side.
 * @type {(context: CanvasRenderingContext2D, view: GridView, sides: readonly CellSide[]) => Side[]}
 */
function enter(context, view, sides) {
  const scale = 1 / (4 * HALF_SIDE);
  context.transform(scale, 0, 0, scale, 0.5, 0.5);
  return sides.map(({ middle, neighbour }) => ({
    angle: Math.atan2(middle.y - 0.5, middle.x - 0.5),
    tile: neighbour && view.tile(neighbour),
    owner: neighbour && ownerOf(view, neighbour),
  }));
}

/**
 * Calls `draw` for each side, turned so that the side is the upright one on the right.
 * @type {(context: CanvasRenderingContext2D, sides: readonly Pick<Side, 'angle'>[], draw: () => void) => void}
 */
function along(context, sides, draw) {
  for (const { angle } of sides) {
    context.rotate(angle);
    draw();
    context.rotate(-angle);
  }
}

/** A band inside some sides, with round ends that meet the next hex's. @type {(context: CanvasRenderingContext2D, sides: readonly Pick<Side, 'angle'>[], depth: number, colour: string) => void} */
function band(context, sides, depth, colour) {
  context.beginPath();
  along(context, sides, () => {
    context.moveTo(50, -HALF_SIDE);
    context.lineTo(50, HALF_SIDE);
  });
  stroke(context, 2 * depth, colour);
}

/** @type {(context: CanvasRenderingContext2D, lineWidth: number, strokeStyle: string) => void} */
function stroke(context, lineWidth, strokeStyle) {
  Object.assign(context, { lineWidth, strokeStyle, lineCap: 'round', lineJoin: 'round' }).stroke();
}

/** @type {(context: CanvasRenderingContext2D, tile: string, sides: readonly Side[], shade: number) => void} */
function paintGround(context, tile, sides, shade) {
  for (const colour of [GROUND[tile], `rgb(255 250 200 / ${shade * (tile === 'sea' ? 0.025 : 0.08)})`]) {
    context.fillStyle = colour;
    context.fillRect(-60, -60, 120, 120);
  }
  const isWater = WATER.includes(tile);
  const shore = sides.filter((side) => side.tile && WATER.includes(side.tile) !== isWater);
  if (tile === 'sea') {
    for (const depth of [36, 24, 13]) band(context, shore, depth, '#6fd0d630');
    band(context, shore, 3, '#e4f6f2');
  } else if (!isWater) band(context, shore, 7, '#e3d39c');
  band(context, sides, 0.8, '#0b1a1424');
}

/** Two roads that both lead into one town need no link of their own. @param {readonly Side[]} sides */
const withoutBypasses = (sides) =>
  sides.filter(
    ({ tile }, index) => tile === 'town' || [1, 5].every((turn) => sides[(index + turn) % 6].tile !== 'town'),
  );

/** A road between two others bends through the hex. Any other runs to its middle. @type {(context: CanvasRenderingContext2D, sides: readonly Side[]) => void} */
function paintRoad(context, sides) {
  const ends = sides
    .filter(({ tile }) => PAVED.includes(tile ?? ''))
    .map(({ angle }) => ({ x: 52 * Math.cos(angle), y: 52 * Math.sin(angle) }));
  context.beginPath();
  if (ends.length === 2) {
    context.moveTo(ends[0].x, ends[0].y);
    context.quadraticCurveTo(0, 0, ends[1].x, ends[1].y);
  } else {
    for (const { x, y } of ends.length > 0 ? ends : [{ x: 18, y: 0 }]) {
      context.moveTo(0, 0);
      context.lineTo(x, y);
    }
  }
  stroke(context, 19, '#86733f');
  stroke(context, 14, '#e0c993');
}

/** @type {(context: CanvasRenderingContext2D, sides: readonly Side[], owner: string, colour: string) => void} */
function paintBorder(context, sides, owner, colour) {
  const border = sides.filter((side) => side.tile && side.owner !== owner);
  for (const depth of [22, 15]) band(context, border, depth, `${colour}38`);
  band(context, border, 9, colour);
  band(context, border, 2.8, '#1a1418');
}

/** What stands on a hex, from the back to the front. @type {(tile: string, chance: (draw: number) => number, colour?: string) => Placed[]} */
function thingsOn(tile, chance, colour = '#b5563f') {
  const { tuft, flowers, wave, crack, pine, oak, pool, reeds, hill, peak, nuggets, shaft } = SPRITES;
  const flip = chance(1) < 0.5 ? -1 : 1;
  /** @type {(spots: number[][], pick: (index: number) => Sprite) => Placed[]} */
  const scatter = (spots, pick) =>
    spots.map(([x, y], index) => [
      pick(index),
      flip * x + 8 * (chance(10 + index) - 0.5),
      y + 6 * (chance(20 + index) - 0.5),
      0.9 + 0.2 * chance(30 + index),
    ]);
  switch (tile) {
    case 'sea':
    case 'ice':
      return scatter(
        [
          [-12, -14],
          [12, 16],
        ],
        () => (tile === 'sea' ? wave : crack),
      );
    case 'grass':
      return scatter(
        [
          [-20, -14],
          [18, -4],
          [-6, 26],
        ],
        (index) => (chance(40 + index) < 0.2 ? flowers : tuft),
      );
    case 'forest':
      return scatter(
        [
          [0, -14],
          [-25, -2],
          [25, 0],
          [-3, 14],
          [-24, 26],
          [23, 27],
          [0, 41],
        ],
        (index) => (chance(40 + index) < 0.25 + 0.6 * chance(2) ? pine : oak),
      );
    case 'marsh':
      return scatter(
        [
          [-13, -14],
          [22, -8],
          [8, 18],
          [-26, 14],
          [-8, 36],
        ],
        (index) => ([0, 2].includes(index) ? pool : reeds),
      );
    case 'hills':
      return [
        [hill, 12 * flip, -4, 0.95],
        [hill, -9 * flip, 22, 1.1],
      ];
    case 'gold':
      return [
        [hill, 12 * flip, -6, 0.95],
        [hill, -8 * flip, 14],
        [nuggets, 0, 30, 1.15],
      ];
    case 'mine':
      return [
        [hill, 0, 18, 1.45],
        [shaft, -3, 19],
        [nuggets, 17, 33, 0.65],
      ];
    case 'mountains':
      return [
        [peak, 17 * flip, 2, 0.75],
        [peak, -5 * flip, 22, 1.15],
        [peak, 20 * flip, 30, 0.5],
      ];
    case 'town': {
      const [house, keep] = [BUILDINGS.house(colour), BUILDINGS.keep(colour)];
      return [
        [SPRITES.yard, 0, 12],
        [house, -24, 0],
        [house, 23, 2],
        [keep, 0, 10, 1.1],
        [house, -19, 27, 1.1],
        [house, 14, 31, 1.1],
      ];
    }
    default:
      return [];
  }
}

/** @type {(context: CanvasRenderingContext2D, placed: Placed) => void} */
function paintSprite(context, [sprite, x, y, scale = 1]) {
  context.save();
  context.translate(x, y);
  context.scale(scale, scale);
  for (const [colour, path] of sprite) {
    context.fillStyle = colour;
    context.fill(new Path2D(path));
  }
  context.restore();
}
