// A floor from afar: each room is a small square. All that looks alike is one path, so thousands of rooms stay quick.
import type { Point } from '../../core/point.js';
import { rise } from '../../rooms/directions.js';
import { entry } from '../../rooms/layout/graph.js';
import type { MapRoom, MapStub } from '../../rooms/map/map.js';
import { type Attributes, type Box, short, tag } from '../svg.js';
import { safeText } from '../terminal.js';
import { isUnexplored } from './ends.js';
import { clip } from './names.js';
import type { Storey } from './scene.js';
import { emsOf, type Look, label, pair } from './svg-shapes.js';

interface SquaresFrame {
  /** Where a point of the map is in the picture. */
  readonly place: (cell: Point) => Point;
  /** The side of a square. */
  readonly size: number;
  /** The length of one pixel on the screen. Lines and words keep their size however small the rooms are. */
  readonly pixel: number;
}

/** Below this many pixels, a square is too small to bear marks. */
const MARKED = 7;
const FONT_SIZE = 12;

export interface Squares {
  readonly markup: readonly string[];
  /** What is to be written on them: where the player is, and the areas that exits lead to. */
  readonly tags: readonly Tag[];
}

/** Words beside a room, on one side of it and `gap` from its middle. */
export interface Tag {
  readonly at: Point;
  readonly side: Point;
  readonly gap: number;
  readonly text: string;
  readonly fill: string;
  readonly colour: string;
  /** For the name of another area, the exit that leads there. */
  readonly stub?: MapStub;
}

export function drawSquares({ rooms, lines }: Storey, frame: SquaresFrame, look: Look): Squares {
  const { scene, theme } = look;
  const { place, size, pixel } = frame;
  const paths = new Map<string, { style: Attributes; d: string[] }>();
  const styles = stylesOf(frame, look);
  // Paths are painted in the order in which they are first named.
  for (const [name, style] of Object.entries(styles.under)) paths.set(name, { style, d: [] });
  const add = (name: string, d: string) => paths.get(name)?.d.push(d);
  const square = ({ x, y }: Point, side: number) =>
    `M${pair({ x: x - side / 2, y: y - side / 2 })}h${short(side)}v${short(side)}h${short(-side)}z`;

  for (const link of lines) {
    const name = link.avoid ? 'avoided' : link.conditional || scene.leadsToUnexplored(link) ? 'dashed' : 'line';
    add(name, `M${link.route.map((point) => pair(place(point))).join('L')}`);
  }
  for (const room of rooms) {
    // A hollow square has a thicker edge, so it is drawn a little smaller.
    const side = room.revealed ? 0.9 * size : size;
    const name = `${room.state} ${room.revealed} ${room.kind}`;
    entry(paths, name, () => ({ style: squareStyle(room, frame, look), d: [] })).d.push(square(place(room), side));
  }
  for (const [name, style] of Object.entries(styles.over)) paths.set(name, { style, d: [] });

  const tags: Tag[] = [];
  const isMarked = size >= MARKED * pixel;
  const haveStubs = new Set(scene.map.stubs?.map(({ from }) => from));
  for (const end of rooms.flatMap((room) => (isMarked || haveStubs.has(room.id) ? scene.ends(room) : []))) {
    const { room, link, stub, side, direction = '', door } = end;
    const at = place(room);
    const out = (share: number) => ({
      x: at.x + (side?.x ?? 0) * size * share,
      y: at.y + (side?.y ?? 0) * size * share,
    });
    if (stub?.area !== undefined) {
      const text = look.words.area(stub.area);
      tags.push({ at, side: side ?? { x: 1, y: 0 }, gap: size, text, fill: theme.panel, colour: theme.accent, stub });
    }
    if (side && (stub || link?.label)) add(stub?.area === undefined ? 'line' : 'sign', `M${pair(at)}L${pair(out(1))}`);
    if (!isMarked) continue;
    if (side && door && door.state !== 'open' && end.doorAt) add(door.state, square(out(0.72), size * 0.36));
    if (rise(direction)) {
      const [half, tip] = [short(size * 0.26), short(-rise(direction) * size * 0.32)];
      const start = { x: at.x - half, y: at.y + tip / 6 };
      add(room.state === 'known' ? 'faint stairs' : 'stairs', `M${pair(start)}l${half} ${tip}l${half} ${-tip}z`);
    }
  }
  const shapes = [...paths.values()].flatMap(({ style, d }) =>
    d.length ? tag('path', { d: d.join(''), ...style }) : [],
  );

  const here = rooms.find(({ state }) => state === 'current');
  if (here) {
    const [at, r] = [place(here), Math.max(size, 8 * pixel)];
    const ring = { cx: at.x, cy: at.y, r, fill: 'none', stroke: theme.player, 'stroke-width': 2.5 * pixel };
    const colours = { fill: theme.player, colour: theme.ground };
    shapes.push(tag('circle', ring));
    tags.unshift({ at, side: { x: 0, y: -1 }, gap: r + 3 * pixel, text: look.words.youAreHere, ...colours });
  }
  return { markup: shapes, tags };
}

function stylesOf(
  { size, pixel }: SquaresFrame,
  { theme }: Look,
): Record<'under' | 'over', Record<string, Attributes>> {
  const width = Math.max(size / 6, pixel);
  const line = { fill: 'none', stroke: theme.corridor, 'stroke-width': width, 'stroke-linejoin': 'round' };
  return {
    under: {
      line,
      dashed: { ...line, 'stroke-dasharray': `${short(1.5 * width)} ${short(1.2 * width)}` },
      avoided: { ...line, stroke: theme.locked, 'stroke-width': width * 0.6 },
      sign: { ...line, stroke: theme.accent },
    },
    over: {
      closed: { fill: theme.door },
      locked: { fill: theme.locked },
      stairs: { fill: theme.ground },
      'faint stairs': { fill: theme.muted },
    },
  };
}

/** A visited room is solid, one that was handed over is hollow, and a "?" is hollow and dashed. */
function squareStyle(room: MapRoom, { size, pixel }: SquaresFrame, { theme, kinds }: Look): Attributes {
  const { fill, stroke } = kinds.get(room.kind) ?? { fill: theme.visited, stroke: theme.visited };
  const edge = { 'stroke-width': Math.max(size / 8, 0.8 * pixel), 'stroke-linejoin': 'round' };
  if (room.state === 'current') return { ...edge, fill: theme.player, stroke: theme.player };
  if (isUnexplored(room)) return { ...edge, fill: theme.ground, stroke: theme.corridor, 'stroke-dasharray': size / 4 };
  if (room.revealed) return { ...edge, fill: theme.ground, stroke, 'stroke-width': Math.max(size / 4.5, pixel) };
  return { ...edge, fill, stroke };
}

/**
 * Keeps them inside `box`. One that would cover an earlier one, or repeat one that is nearby, is left out.
 * The name of an area bears its index in `tags` as `data-sign`.
 */
export function drawTags(tags: readonly Tag[], box: Box, pixel: number): string[] {
  const taken: (Box & { text: string })[] = [];
  return tags.flatMap(({ at, side, gap, text: words, fill, colour, stub }, index) => {
    if (at.x < box.x || at.y < box.y || at.x > box.x + box.width || at.y > box.y + box.height) return [];
    const text = clip(safeText(words), 36);
    const [width, height] = [(emsOf(text) * FONT_SIZE + 16) * pixel, 19 * pixel];
    const start = (axis: 'x' | 'y', length: number, most: number) => {
      const wanted = at[axis] + side[axis] * (gap + length / 2) - length / 2;
      return Math.max(Math.min(wanted, box[axis] + most - length - 4 * pixel), box[axis] + 4 * pixel);
    };
    const x = start('x', width, box.width);
    // Pushed back from the edge of the box, it would cover its own room, so it goes above.
    const lift = !side.y && x < at.x && at.x < x + width ? gap + height / 2 : 0;
    const y = Math.max(start('y', height, box.height) - lift, box.y);
    const clashes = taken.some((other) => {
      const margin = (other.text === text ? 120 : 2) * pixel;
      const across = x < other.x + other.width + margin && other.x < x + width + margin;
      return across && y < other.y + other.height + margin && other.y < y + height + margin;
    });
    if (clashes) return [];
    taken.push({ x, y, width, height, text });
    return tag('g', { 'data-sign': stub && index }, [
      tag('rect', { x, y, width, height, rx: height / 2, fill, stroke: colour, 'stroke-width': pixel }),
      label({ x: x + width / 2, y: y + height / 2 }, text, FONT_SIZE * pixel, colour, { 'font-weight': 600 }),
    ]);
  });
}
