import stringWidth from 'string-width';
import { checkObject, refuse } from '../../core/check.js';
import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import { entitiesIn } from '../../grid/entities-in.js';
import type { TileKind } from '../../grid/tiles.js';
import type { GridView } from '../../grid/view.js';
import type { Box } from '../svg.js';
import { type Ink, ink, safeText, type TextOptions } from '../terminal.js';
import { AREA_KEYS, areaOf, boxUnder, cellsIn, type GridArea, overlap } from './area.js';
import {
  checkLooks,
  type Family,
  familyOf,
  type GridLooks,
  initialOf,
  lookFromData,
  lookOfTile,
  own,
  stacked,
} from './looks.js';
import { inksInLight, REMEMBERED_AT_NIGHT } from './text-light.js';
import { Tiling } from './tiling.js';

export interface GridTextOptions extends GridArea, TextOptions {
  /** Only the glyphs are used. If one is two columns wide, every cell is. */
  readonly looks?: GridLooks;
  /** Two columns to a cell, which makes cells about square. It changes nothing on hexes. */
  readonly wide?: boolean;
  /** The character for never-seen cells. Defaults to a space. */
  readonly unseen?: string;
  /** The character for cells beyond the edge. Defaults to a space. */
  readonly outside?: string;
}

/** Each family's glyph, its colour in sight, and its glyph when remembered and there is no colour to dim. */
const GLYPHS: Record<Family, readonly [string, Ink?, string?]> = {
  floor: ['.', undefined, ','],
  wall: ['#', 'bold', '%'],
  door: ['+', 'yellow'],
  'open-door': ["'", 'yellow'],
  'locked-door': ['X', 'red'],
  gate: ['H', 'red'],
  window: ['=', 'cyan'],
  water: ['~', 'blue'],
  sea: ['~', 'blue'],
  bush: ['"', 'green'],
  grass: ['.', 'green', ','],
  forest: ['&', 'green'],
  hills: ['n', 'yellow'],
  mountains: ['^', 'bold'],
  gold: ['$', 'yellow'],
  mine: ['m', 'magenta'],
};

/** The glyphs of plain ground that is raised or sunken: in sight, and remembered without colour. */
const RAISED = [':', ';'];
const SUNKEN = ['_', '_'];
/** Glyphs that fill an area, and so are written twice in a wide cell. Any other would read as two things. */
const TEXTURE = /^[#%~≈=\u2500-\u259f]$/;

interface Mark {
  readonly text: string;
  readonly inks: Ink | readonly Ink[];
}

/** A view as lines of text, all of one width. */
export function gridToText(view: GridView, options: GridTextOptions = {}): string {
  checkObject(options, 'The options', [...AREA_KEYS, 'colour', 'ascii', 'looks', 'wide', 'unseen', 'outside']);
  const area = areaOf(view, options);
  const looks = checkLooks(options.looks);
  const { tiles = {}, entities = {} } = looks;
  const tiling = new Tiling(view);
  const indexOf = ({ x, y }: Point) => (y - area.y) * area.width + x - area.x;
  const glyphsFromData = new Map<number, string>();
  for (const at of looks.data ? cellsIn(area) : []) {
    const glyph = lookFromData(view, looks, view.tile(at) ?? '', at)?.glyph;
    if (glyph !== undefined) glyphsFromData.set(indexOf(at), glyph);
  }
  const usable = (glyph: string | undefined) => {
    if (glyph === undefined) return undefined;
    if (typeof glyph !== 'string') refuse('A glyph', 'a string', glyph);
    const safe = safeText(glyph);
    return [1, 2].includes(stringWidth(safe)) && !(options.ascii && /\P{ASCII}/u.test(safe)) ? safe : undefined;
  };
  const given = [...Object.values(tiles), ...Object.values(entities)].map(({ glyph }) => glyph);
  const wide =
    options.wide ||
    view.hex ||
    [...given, ...new Set(glyphsFromData.values()), options.unseen, options.outside].some(
      (glyph) => stringWidth(usable(glyph) ?? '') > 1,
    );
  const mark = (glyph: string, inks: Mark['inks'], filler = ' '): Mark => ({
    text: wide && stringWidth(glyph) === 1 ? glyph + filler : glyph,
    inks,
  });

  const shaded = view.dark && options.colour;
  /** In sight, and remembered. */
  function tileMarks(name: string, glyph?: string): Mark[] {
    const kind = view.tileKind(name) as TileKind;
    const { elevation = 0 } = kind;
    const family = familyOf(kind);
    const [level, colour = [], levelFaded = level] = GLYPHS[family];
    const [usual, faded] = level !== '.' || elevation === 0 ? [level, levelFaded] : elevation > 0 ? RAISED : SUNKEN;
    const inks =
      elevation === 0 || colour === 'bold' ? colour : ([colour, elevation > 0 ? 'bold' : 'dim'].flat() as Ink[]);
    const custom = usable(glyph) ?? usable(lookOfTile(looks, name)?.glyph);
    const memory = shaded ? REMEMBERED_AT_NIGHT : 'grey';
    const solid = !view.hex && (family === 'wall' || family === 'water' || family === 'sea');
    return [usual, options.colour ? usual : faded].map((plain, old) => {
      const texture = [custom, usable(own(tiles, family)?.glyph)].find((each) => each && TEXTURE.test(each));
      return mark(custom ?? plain, old ? memory : inks, solid ? (custom && texture) || plain : ' ');
    });
  }

  function entityMark(entity: SeenEntity): Mark {
    const mine = entity.owner !== undefined && entity.owner === view.player;
    const glyph = usable(own(entities, entity.kind)?.glyph) ?? (mine ? '@' : (initialOf(entity) ?? '*'));
    if (entity.fog === 'remembered') return mark(glyph.toLowerCase(), ['dim', 'cyan']);
    return mark(glyph, ['bold', mine || glyph === '@' ? 'yellow' : entity.owner ? 'red' : 'cyan']);
  }

  const [unseen, outside] = [options.unseen, options.outside].map((glyph) =>
    mark(usable(glyph) ?? ' ', usable(glyph) ? 'grey' : []),
  );
  const standing = new Map<number, Mark>();
  for (const entity of stacked(entitiesIn(view, area), view.player)) {
    for (const copy of tiling.copiesIn(boxUnder(entity), area)) {
      const sign = entityMark(entity);
      for (const at of cellsIn(overlap(copy, area) as Box)) standing.set(indexOf(at), sign);
    }
  }
  const marksOf = new Map<string, Mark[]>();
  function groundAt(x: number, y: number): Mark {
    const at = { x, y };
    const [fog, name] = [view.fog(at), view.tile(at)];
    if (name === undefined) return fog === 'outside' ? outside : unseen;
    if (!marksOf.has(name)) marksOf.set(name, tileMarks(name));
    const glyph = glyphsFromData.get(indexOf(at));
    const marks = glyph === undefined ? (marksOf.get(name) as Mark[]) : tileMarks(name, glyph);
    if (fog !== 'visible') return marks[1];
    const light = shaded && view.light(at);
    return light
      ? {
          text: marks[0].text,
          inks: inksInLight(
            [marks[0].inks].flat().find((each) => each !== 'dim'),
            light,
          ),
        }
      : marks[0];
  }

  const markAt = (column: number, row: number) =>
    standing.get(row * area.width + column) ?? groundAt(area.x + column, area.y + row);
  return linesOf(tiling, area, markAt, options).join('\n');
}

const GAP: Mark = { text: '  ', inks: [] };

/**
 * Pointy hexes have their pushed rows indented by one column. Flat ones take three columns, and two lines to a row, with the
 * pushed columns on the second:
 *
 *   odd-r   a b c      odd-q   a     c
 *            d e f                b
 *                              d     f
 *                                 e
 */
function linesOf(
  tiling: Tiling,
  area: Box,
  markAt: (column: number, row: number) => Mark,
  options: TextOptions,
): string[] {
  const padding = tiling.hasRows ? '' : ' ';
  function line(markOf: (column: number) => Mark): string {
    const runs: string[] = [];
    let last = GAP;
    let length = 0;
    for (let column = 0; column <= area.width; column++) {
      const next = column < area.width && markOf(column);
      if (next !== last) {
        runs.push(ink((last.text + padding).repeat(length), last.inks, options));
        length = 0;
      }
      last = next || last;
      length++;
    }
    return runs.join('');
  }

  if (!tiling.hasRows) {
    return Array.from({ length: 2 * area.height }, (_, half) =>
      line((column) => (+tiling.isPushed(area.x + column) === half % 2 ? markAt(column, half >> 1) : GAP)),
    );
  }
  return Array.from({ length: area.height }, (_, row) => {
    const text = line((column) => markAt(column, row));
    return !tiling.hex ? text : tiling.isPushed(area.y + row) ? ` ${text}` : `${text} `;
  });
}
