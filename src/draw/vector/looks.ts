import { checkObject, refuse } from '../../core/check.js';
import { quote } from '../../core/errors.js';
import { checkLooks } from '../grid/looks.js';

/** How a kind of entity or agent is drawn: with its picture, or else its icon, its glyph or the initial of its name. */
export interface TokenLook {
  /** Any CSS colour, or the name of one in the theme. A ring in the side's colour stays round it. */
  readonly colour?: string;
  /** One character. */
  readonly glyph?: string;
  /** SVG path data in a 24 × 24 box. */
  readonly icon?: string;
  /** The colour of the glyph or icon. */
  readonly ink?: string;
  /** A base64 data URL of a PNG, JPEG, WebP or SVG image. It is cut round. */
  readonly picture?: string;
}

/** How a wall map looks. */
export interface WallLooks {
  /** The colour of each side's agents and cones. */
  readonly owners?: Readonly<Record<string, string>>;
  /** By the `kind` of an entity or agent. */
  readonly entities?: Readonly<Record<string, TokenLook>>;
}

/** Only a data URL passes, so that a drawing never fetches anything. */
const PICTURE = /^data:image\/(png|jpeg|webp|svg\+xml);base64,[A-Za-z0-9+/=]+$/;

/** A grid's looks pass too, so that a game can have one set for both. */
export function checkWallLooks(looks: WallLooks = {}): WallLooks {
  const { entities = {} } = checkObject(looks, 'The looks');
  const asOnGrid = Object.entries(checkObject(entities, 'looks.entities')).map(([kind, look]) => {
    const { picture, ...rest } = checkObject(look, `The look of ${quote(kind)}`);
    if (picture !== undefined && (typeof picture !== 'string' || !PICTURE.test(picture))) {
      refuse(`The picture of ${quote(kind)}`, 'a base64 data URL of an image', picture);
    }
    return [kind, rest];
  });
  checkLooks({ ...looks, entities: Object.fromEntries(asOnGrid) });
  return looks;
}
