import { checkDistance, checkObject, checkOneOf, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';

export interface GridWorldOptions {
  /** How far an entity sees unless it has a radius of its own. Default 5. */
  readonly sightRadius?: number;
  /** How many cells a minimap shows on each side of its centre. Default 8. */
  readonly mapRadius?: number;
  /** How far a scroll reveals. Default 12; 0 turns scrolls off. */
  readonly scoutRadius?: number;
  /** Whether an entity inside a region sees all of it. Default false. */
  readonly litRegions?: boolean;
  /** Whether only what is lit, or within darkvision, is in sight. Default false. */
  readonly dark?: boolean;
  /** How many cells sight goes into solid wall, so that a house is seen whole. It shows nothing but wall. Default 1. */
  readonly wallDepth?: number;
}

export type Settings = Required<GridWorldOptions>;

export const DEFAULTS: Settings = {
  sightRadius: 5,
  mapRadius: 8,
  scoutRadius: 12,
  litRegions: false,
  dark: false,
  wallDepth: 1,
};

export function changedSettings(old: Settings, options: GridWorldOptions): Settings {
  const given = snapshot(checkObject(options, 'The options', Object.keys(DEFAULTS)));
  const { sightRadius, mapRadius, scoutRadius, litRegions, dark, wallDepth } = { ...old, ...given };
  checkDistance(sightRadius, 'sightRadius');
  checkDistance(scoutRadius, 'scoutRadius');
  checkMapRadius(mapRadius);
  checkOneOf(litRegions, [true, false], 'litRegions');
  checkOneOf(dark, [true, false], 'dark');
  if (wallDepth !== Infinity && !(Number.isInteger(wallDepth) && wallDepth >= 1)) {
    refuse('wallDepth', 'a whole number from 1, or Infinity', wallDepth);
  }
  // Spelt out, because each frozen spread has a shape of its own, and every look would pay for that among many worlds.
  return Object.freeze({ sightRadius, mapRadius, scoutRadius, litRegions, dark, wallDepth });
}

/** The bound keeps a minimap within the cells that a grid may have. */
export function checkMapRadius(radius: number): void {
  if (!Number.isInteger(radius) || radius < 0 || radius > 2047) {
    refuse('The radius of a minimap', 'a whole number from 0 to 2047', radius);
  }
}
