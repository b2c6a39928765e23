import type { Board } from '../../board/board.js';
import { checkObject, checkOneOf, refuse, unknownId } from '../../core/check.js';
import type { Size } from '../../vector/geometry/plane.js';
import { createVectorLevel, type VectorPicture } from '../../vector/level.js';
import type { VectorView } from '../../vector/view.js';
import { idFor, svgDocument } from '../svg.js';
import { resolveTheme, type ThemeOption } from '../theme.js';
import { boardScene } from './board-scene.js';
import { checkView } from './check.js';
import { glowsOf } from './glows.js';
import { checkShownLights, type ShownLight } from './lamps.js';
import { checkWallLooks, type WallLooks } from './looks.js';
import { type Pen, penFor, type Shape, toMarkup } from './shape.js';
import { viewScene } from './view-scene.js';

interface PictureOptions {
  /** Pixels to a map unit. By default the map's longer side is 1,200 pixels. */
  readonly scale?: number;
  readonly theme?: ThemeOption;
  readonly looks?: WallLooks;
  /** Turns the map half round, keeping labels upright. */
  readonly flipped?: boolean;
  /** The picture's name for screen readers. */
  readonly title?: string;
}

export interface VectorPictureOptions extends PictureOptions {
  /** The level's picture. It is masked to what was explored, but an SVG file holds all of it. */
  readonly picture?: VectorPicture;
  /** The lamps to show on an overview, such as `world.lights()`. A player's view ignores them. */
  readonly lights?: readonly ShownLight[];
}

export interface BoardPictureOptions extends PictureOptions {
  /** The id of the page. Defaults to the open one. */
  readonly page?: string;
}

const KEYS = ['scale', 'theme', 'looks', 'flipped', 'title'];
const MARGIN = 16;

/** What a view knows of a wall map, as an SVG file. */
export function vectorToSvg(view: VectorView, options: VectorPictureOptions = {}): string {
  checkView(view);
  const { picture, lights } = checkObject(options, 'The options', [...KEYS, 'picture', 'lights']);
  const extras = { picture: checkedPicture(picture), lights: checkShownLights(lights) };
  return draw(view, 'Map', options, (pen) =>
    viewScene(view, pen, { ...extras, prefix: prefixFor(view, extras.lights, pen) }),
  );
}

/** A page of a board, with its doors as set, as an SVG file. */
export function boardToSvg(board: Board, options: BoardPictureOptions = {}): string {
  if (!board?.pages) refuse('The board', 'a Board', board);
  const { page: id = board.page.id } = checkObject(options, 'The options', [...KEYS, 'page']);
  const page = board.pages.find((each) => each.id === id) ?? unknownId('page', id);
  return draw(board.level, page.name, options, (pen) => boardScene(board, { page, agents: page.agents }, pen));
}

/** Only a data URL passes, so that a drawing never fetches anything. */
export const checkedPicture = (picture: VectorPicture | undefined): VectorPicture | undefined =>
  createVectorLevel({ width: 1, height: 1, picture }).picture;

function draw(size: Size, name: string, options: PictureOptions, scene: (pen: Pen) => Shape): string {
  const { width, height } = size;
  const { scale = 1200 / Math.max(width, height), flipped = false, title = name } = options;
  if (!Number.isFinite(scale) || scale <= 0) refuse('The scale', 'a number above 0', scale);
  if (typeof title !== 'string') refuse('The title', 'a string', title);
  checkOneOf(flipped, [true, false], 'The option "flipped"');
  const theme = resolveTheme(options.theme);
  const margin = MARGIN / scale;
  const box = { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin };
  const markup = toMarkup(scene(penFor(size, scale, { theme, looks: checkWallLooks(options.looks), flipped })));
  return svgDocument({ box, scale, title, background: theme.ground }, [markup]);
}

/** Two pictures in one page share the ids of their masks and gradients only if they share those. */
function prefixFor(view: VectorView, lights: readonly ShownLight[], { theme }: Pen): string {
  const drawn = view.player === undefined ? lights : [view.explored(), view.sight(), view.dark && glowsOf(view)];
  return idFor(JSON.stringify([view.width, view.height, theme, drawn]));
}
