import type { Size } from '../../vector/geometry/plane.js';
import { own } from '../grid/looks.js';
import { short } from '../svg.js';
import { type Pen, type Shape, type Shapes, shape } from './shape.js';

/** What an element adds to a picture. */
export interface Extras {
  /** The id of the selected agent. */
  readonly selected?: string;
  /** Lies under the agents. */
  readonly preview?: Shape;
  /** Lies above everything. */
  readonly handles?: Shape;
}

export function scene({ width, height }: Size, { flipped }: Pen, layers: Shapes): Shape {
  const transform = flipped ? `rotate(180 ${short(width / 2)} ${short(height / 2)})` : undefined;
  return shape('g', { transform, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' }, layers);
}

/** Unless the looks say otherwise, owners get their colours in the order in which they come. */
export function colours(
  owned: readonly { owner?: string }[],
  { theme, looks }: Pen,
): (owner: string | undefined) => string {
  const owners = [...new Set(owned.flatMap(({ owner }) => owner ?? []))];
  const palette = [theme.player, theme.enemy, theme.accent, theme.door];
  return (owner) =>
    own(looks?.owners, owner) ??
    (owner === undefined ? theme.visited : palette[owners.indexOf(owner) % palette.length]);
}
