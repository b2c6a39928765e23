// What an entity sees, with cones, light and senses, one cell at a time: the yardstick for views and for `world.sees`.
import { geometryOf, isAt } from './geometry.js';
import { cellsOf } from './pictures.js';
import { copiesSeen } from './sight-rule.js';

const brightest = (lights) =>
  lights.reduce((best, light) => (light.level > best.level ? light : best), { level: 0, colour: undefined });

export const cellsUnder = ({ x, y, size = { width: 1, height: 1 } }, { width, height }) =>
  cellsOf(size).map((at) => ({ x: (x + at.x) % width, y: (y + at.y) % height }));

/** Whether `wallDepth` goes into a kind. */
export const isSolid = (world, kind) =>
  kind.blocksSight && kind.blocksMovement && !(kind.disguise ? world.tileKind(kind.disguise) : kind).door;

/** For the world as it is now. */
export function perceptionOf(world) {
  const { width, regions } = world.level;
  const { hex, steps, centre, copies, reaches, inRange, neighboursOnMap } = geometryOf(world.level);
  const { dark, litRegions, sightRadius, wallDepth } = world.options;
  const cells = cellsOf(world.level);
  const kinds = cells.map((at) => world.tileKind(world.tile(at)));
  const kindAt = ({ x, y }) => kinds[y * width + x];
  const seen = copiesSeen(world.level, kindAt);
  const canSee = (from, to, radius) => seen(from, to, radius).length > 0;
  const isOpen = (at) => !kindAt(at).blocksSight;

  const glowing = cells.flatMap((at, cell) => (kinds[cell].light === undefined ? [] : { ...kinds[cell], ...at }));
  const lamps = [...glowing, ...world.entities().filter(({ light }) => light !== undefined)];
  const levelFrom = (lamp, at) =>
    1 -
    Math.floor((32 * (hex ? nearestSteps(lamp, at) : Math.hypot(at.x - lamp.x, at.y - lamp.y))) / (lamp.light + 1)) /
      32;
  const nearestSteps = (a, b) => Math.min(...copies(a, b).map((copy) => steps(a, copy)));
  const lit = new Map();
  const fallingOn = (at) => {
    const key = at.y * width + at.x;
    if (!lit.has(key)) {
      const from = (lamp) =>
        seen(lamp, at, lamp.light).map((copy) => ({
          level: levelFrom(lamp, hex ? at : copy),
          colour: lamp.lightColour,
        }));
      lit.set(key, brightest(lamps.filter((lamp) => inRange(lamp, at, lamp.light)).flatMap(from)));
    }
    return lit.get(key);
  };

  /** An opaque cell is lit only from the viewer's side. */
  function lightFor(viewer, at) {
    if (!dark) return { level: 1 };
    if (isOpen(at)) return fallingOn(at);
    if (kindAt(at).light !== undefined) return { level: 1 };
    const touching = [at, ...neighboursOnMap(at)];
    const sources = touching.filter((cell) => isAt(cell, viewer) || (isOpen(cell) && canSee(viewer, cell, Infinity)));
    return brightest(sources.map(fallingOn));
  }

  function isInCone(viewer, copy) {
    const { facing = 0, angle = 7 } = viewer;
    const bearing = Math.atan2(centre(copy).y - centre(viewer).y, centre(copy).x - centre(viewer).x);
    return Math.acos(Math.cos(bearing - facing)) <= angle / 2;
  }

  function seesCell(viewer, at) {
    const { darkvision } = viewer;
    const holds = (region, cell) =>
      cell.x >= region.x && cell.y >= region.y && cell.x < region.x + region.width && cell.y < region.y + region.height;
    if (isAt(viewer, at) || (litRegions && regions.some((each) => holds(each, viewer) && holds(each, at)))) return true;
    const radius = viewer.sightRadius ?? sightRadius;
    if (!inRange(viewer, at, radius) || !seen(viewer, at, radius).some((copy) => isInCone(viewer, copy))) return false;
    return (darkvision !== undefined && inRange(viewer, at, darkvision)) || lightFor(viewer, at).level > 0;
  }

  /** The cells that a viewer sees only by `wallDepth`, each with the level of its light. */
  function deepCells(viewer) {
    if (wallDepth === 1) return [];
    const { sightRadius: radius = sightRadius, darkvision } = viewer;
    const solid = cells.filter((at) => isSolid(world, kindAt(at)));
    const faces = solid.filter((at) => seesCell(viewer, at)).map((at) => ({ ...at, ...lightFor(viewer, at) }));
    const isInView = (at) => copies(viewer, at).some((copy) => reaches(viewer, copy, radius) && isInCone(viewer, copy));
    const reached = [...faces];
    for (let depth = 2, layer = faces; depth <= wallDepth && layer.length > 0; depth++) {
      const before = layer;
      layer = solid.flatMap((at) => {
        if (!isInView(at) || reached.some((other) => isAt(other, at))) return [];
        const from = before.filter((other) => neighboursOnMap(at).some((next) => isAt(next, other)));
        const level = Math.ceil(brightest(from).level * 24) / 32;
        const shows = level > 0 || (darkvision !== undefined && inRange(viewer, at, darkvision));
        return from.length > 0 && shows ? { ...at, level } : [];
      });
      reached.push(...layer);
    }
    return reached.slice(faces.length);
  }

  const senses = (viewer, target) =>
    (viewer.senses ?? []).some(
      ({ tag, radius, throughWalls }) =>
        target.tags?.includes(tag) &&
        cellsUnder(target, world.level).some((at) => (throughWalls ? inRange : canSee)(viewer, at, radius)),
    );
  const showsTo = (player, { hidden, owner }) =>
    !hidden || (owner !== undefined && (owner === player || world.isSharing(owner, player)));
  const detects = (viewer, target, player = viewer.owner) =>
    senses(viewer, target) ||
    (showsTo(player, target) && cellsUnder(target, world.level).some((at) => seesCell(viewer, at)));

  return { seesCell, deepCells, lightFor, detects, isOpen };
}
