// The sight rule, one pair of cells at a time: the yardstick for the fast scans.
import { geometryOf } from './geometry.js';
import { cellsOf } from './pictures.js';

const topOf = ({ elevation = 0, height = 0 }) => elevation + height;

/**
 * Returns a function that gives the copies of a cell that are seen from another: one or none, or on a map that wraps up to
 * four. `kindOnMap({ x, y })` gives a cell's tile kind.
 */
export function copiesSeen(shape, kindOnMap) {
  const { hex, steps, reaches, touching, onMap, copies, onLine } = geometryOf(shape);
  const kindAt = (at) => {
    const cell = onMap(at);
    return cell && kindOnMap(cell);
  };

  const facing = (wall, viewer) => {
    if (hex) return touching(wall).filter((cell) => steps(cell, viewer) <= steps(wall, viewer));
    const near = { x: wall.x + Math.sign(viewer.x - wall.x), y: wall.y + Math.sign(viewer.y - wall.y) };
    return [near, { x: near.x, y: wall.y }, { x: wall.x, y: near.y }];
  };

  return (from, to, radius) => {
    const eye = (kindAt(from).elevation ?? 0) + (from.eyeHeight ?? 0);
    const target = topOf(kindAt(to));
    const opaque = (at) => {
      const kind = kindAt(at);
      return !kind || kind.blocksSight || (topOf(kind) > eye && topOf(kind) >= target);
    };
    const squeezed = (a, b) =>
      !hex && a.x !== b.x && a.y !== b.y && opaque({ x: a.x, y: b.y }) && opaque({ x: b.x, y: a.y });
    const isClear = (a, b, side) => {
      for (let step = 1, last = a; step <= steps(a, b); step++) {
        const cell = onLine(a, b, step, side);
        if (squeezed(last, cell) || (step < steps(a, b) && opaque(cell))) return false;
        last = cell;
      }
      return true;
    };
    const clearLine = (a, b) => isClear(a, b, 0) || isClear(a, b, 1);
    const showsFace = (wall, viewer) =>
      kindAt(wall).blocksSight &&
      kindAt(wall).blocksMovement &&
      facing(wall, viewer).some((cell) => !opaque(cell) && clearLine(viewer, cell));

    return copies(from, to).filter(
      (copy) =>
        reaches(from, copy, radius) && (clearLine(from, copy) || showsFace(copy, from) || showsFace(from, copy)),
    );
  };
}

/** For the world as it is now. */
export function ruleOf(world) {
  const kinds = cellsOf(world.level).map((at) => world.tileKind(world.tile(at)));
  const seen = copiesSeen(world.level, ({ x, y }) => kinds[y * world.level.width + x]);
  return (from, to, radius) => seen(from, to, radius).length > 0;
}
