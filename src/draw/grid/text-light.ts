// The colours of a dark world in a terminal.
import type { Light } from '../../grid/light/known-light.js';
import { rgbFrom } from '../colour.js';
import { type Ink, nearestInk } from '../terminal.js';
import { palettes } from '../theme.js';
import { hueOfLight } from './veil.js';

/** Memory is fainter than by day, to leave room for the faint light above it. */
export const REMEMBERED_AT_NIGHT: readonly Ink[] = ['dim', 'grey'];
/** A cold blue, which no step of a torch's light has. */
const UNLIT = [135, 135, 175] as const;
/** How bright the faintest light is. Any less would be lost on a black screen. */
const FAINTEST = 0.58;

/**
 * The inks for ground in sight. Plain ground takes on the light's colour. Ground that has a colour keeps it, because that
 * tells water from lava, and is only dimmed or brightened.
 */
export function inksInLight(usual: Ink | undefined, { level, colour }: Light): readonly Ink[] {
  if (usual !== undefined && usual !== 'bold')
    return level < 1 / 3 ? ['dim', usual] : level < 2 / 3 ? [usual] : ['bold', usual];
  if (level === 0) return [nearestInk(UNLIT)];
  const hue = hueOfLight(colour, palettes.dark);
  const brightness = FAINTEST + (1 - FAINTEST) * level;
  // The colour is deepened first, because a terminal has so few pale ones that amber would turn pink as it fades.
  const tint = nearestInk(rgbFrom((channel) => 255 * (hue[channel] / 255) ** 1.5 * brightness));
  return level < 2 / 3 ? [tint] : ['bold', tint];
}
