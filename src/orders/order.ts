import type { Json } from '../core/json.js';
import type { Point } from '../core/point.js';
import type { DueOrder } from './action.js';

/** Work that a unit has been given. */
export interface Order {
  readonly unit: string;
  readonly action: string;
  readonly at: Point;
  readonly turnsLeft: number;
}

export const REASONS = [
  'unseen',
  'wrong-tile',
  'ordered',
  'no-unit',
  'wrong-unit',
  'out-of-reach',
  'impossible',
] as const;

/** Why an order cannot be given, or was dropped. */
export type OrderReason = (typeof REASONS)[number];

/** Whether to show an action's button for a cell, and who could do the work. */
export interface Offer {
  readonly state: 'hidden' | 'disabled' | 'enabled';
  readonly reason?: OrderReason;
  /** The ids of the units whose order would be accepted. */
  readonly units: readonly string[];
}

export const OUTCOME_STATES = ['done', 'working', 'dropped'] as const;

/** What the end of a turn did to an order. It is for `player` alone. */
export interface Outcome extends DueOrder {
  readonly state: (typeof OUTCOME_STATES)[number];
  /** Why it was dropped. */
  readonly reason?: OrderReason;
  /** What the effect returned. */
  readonly result?: Json;
}

/** A player's wish as plain JSON, to send to a server. */
export type OrderRequest =
  | { readonly type: 'assign'; readonly unit: string; readonly action: string; readonly at: Point }
  | { readonly type: 'cancel'; readonly unit: string };

/** All that a book holds. */
export interface BookState {
  /** How many turns have ended. */
  readonly turn: number;
  readonly orders: readonly Order[];
  /** Orders that lost their unit during this turn, and wait to be reported. */
  readonly lost: readonly Order[];
  readonly outcomes: readonly Outcome[];
}

export const byUnit = (a: { unit: string }, b: { unit: string }): number => +(a.unit > b.unit) - +(a.unit < b.unit);

/** Two orders with the same key compete for one cell. */
export const claimKey = (action: string, { x, y }: Point): string => `${x},${y},${action}`;

export const makeOrder = (unit: string, action: string, { x, y }: Point, turnsLeft: number): Order =>
  Object.freeze({ unit, action, at: Object.freeze({ x: x + 0, y: y + 0 }), turnsLeft });

export const isCell = (at: Point): boolean => Number.isInteger(at?.x) && Number.isInteger(at.y);
