// What an entity sees, with cones, light and senses, one cell at a time: the yardstick for views and for `world.sees`.
import { cellsOf } from './pictures.js';
import { sightRule } from './sight-rule.js';

const inRange = (a, b, radius) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 <= radius * (radius + 1);
const isAt = (a, b) => a.x === b.x && a.y === b.y;
const AROUND = cellsOf({ width: 3, height: 3 }).filter((at) => !isAt(at, { x: 1, y: 1 }));
const brightest = (lights) =>
  lights.reduce((best, light) => (light.level > best.level ? light : best), { level: 0, colour: undefined });

export const cellsUnder = ({ x, y, size = { width: 1, height: 1 } }) =>
  cellsOf(size).map((at) => ({ x: x + at.x, y: y + at.y }));

/** For the world as it is now. */
export function perceptionOf(world) {
  const { width, height, regions } = world.level;
  const { dark, litRegions, sightRadius } = world.options;
  const cells = cellsOf(world.level);
  const kinds = cells.map((at) => world.tileKind(world.tile(at)));
  const kindAt = (x, y) => (x >= 0 && y >= 0 && x < width && y < height ? kinds[y * width + x] : undefined);
  const canSee = sightRule(kindAt);
  const isOpen = ({ x, y }) => kindAt(x, y)?.blocksSight === false;

  const glowing = cells.flatMap((at, cell) => (kinds[cell].light === undefined ? [] : { ...kinds[cell], ...at }));
  const lamps = [...glowing, ...world.entities().filter(({ light }) => light !== undefined)];
  const levelFrom = (lamp, at) =>
    1 - Math.floor((32 * Math.hypot(at.x - lamp.x, at.y - lamp.y)) / (lamp.light + 1)) / 32;
  const lit = new Map();
  const fallingOn = (at) => {
    const key = at.y * width + at.x;
    if (!lit.has(key)) {
      const shining = lamps.filter((lamp) => inRange(lamp, at, lamp.light) && canSee(lamp, at, lamp.light));
      lit.set(key, brightest(shining.map((lamp) => ({ level: levelFrom(lamp, at), colour: lamp.lightColour }))));
    }
    return lit.get(key);
  };

  /** An opaque cell is lit only from the viewer's side. */
  function lightFor(viewer, at) {
    if (!dark) return { level: 1 };
    if (isOpen(at)) return fallingOn(at);
    if (kindAt(at.x, at.y).light !== undefined) return { level: 1 };
    const touching = [at, ...AROUND.map(({ x, y }) => ({ x: at.x + x - 1, y: at.y + y - 1 }))];
    const sources = touching.filter((cell) => isAt(cell, viewer) || (isOpen(cell) && canSee(viewer, cell, Infinity)));
    return brightest(sources.map(fallingOn));
  }

  function seesCell(viewer, at) {
    const { x, y, facing = 0, angle = 7, darkvision } = viewer;
    const holds = (region, cell) =>
      cell.x >= region.x && cell.y >= region.y && cell.x < region.x + region.width && cell.y < region.y + region.height;
    if (isAt(viewer, at) || (litRegions && regions.some((each) => holds(each, viewer) && holds(each, at)))) return true;
    const radius = viewer.sightRadius ?? sightRadius;
    if (!inRange(viewer, at, radius) || Math.acos(Math.cos(Math.atan2(at.y - y, at.x - x) - facing)) > angle / 2) {
      return false;
    }
    if (!canSee(viewer, at, radius)) return false;
    return (darkvision !== undefined && inRange(viewer, at, darkvision)) || lightFor(viewer, at).level > 0;
  }

  const senses = (viewer, target) =>
    (viewer.senses ?? []).some(
      ({ tag, radius, throughWalls }) =>
        target.tags?.includes(tag) &&
        cellsUnder(target).some((at) => (throughWalls ? inRange : canSee)(viewer, at, radius)),
    );
  const showsTo = (player, { hidden, owner }) =>
    !hidden || (owner !== undefined && (owner === player || world.isSharing(owner, player)));
  const detects = (viewer, target, player = viewer.owner) =>
    senses(viewer, target) || (showsTo(player, target) && cellsUnder(target).some((at) => seesCell(viewer, at)));

  return { seesCell, lightFor, detects, isOpen };
}
