import { checkDistance, checkObject, checkOneOf } from '../core/check.js';
import { snapshot } from '../core/entity.js';

export interface VectorWorldOptions {
  /** How far an entity sees unless it has its own radius. Defaults to `Infinity`. */
  readonly sightRadius?: number;
  /** Whether only what is lit, or within darkvision, is in sight. Defaults to false. */
  readonly dark?: boolean;
}

export type Settings = Required<VectorWorldOptions>;

export const DEFAULTS: Settings = { sightRadius: Infinity, dark: false };

export function changedSettings(old: Settings, options: VectorWorldOptions): Settings {
  const settings = { ...old, ...snapshot(checkObject(options, 'The options', Object.keys(DEFAULTS))) };
  checkDistance(settings.sightRadius, 'The sightRadius');
  checkOneOf(settings.dark, [true, false], 'The option dark');
  return Object.freeze(settings);
}
