// Checks of what a save or a packet says that a player knows. Each returns the item as a knowledge holds it.
import { checkList, checkOneOf, refuse } from '../../core/check.js';
import { SEEN_FOGS } from '../../core/fog.js';
import type { Ring } from '../geometry/rings.js';
import type { SeenPiece, SeenVectorDoor } from '../knowledge.js';
import { checkDoor } from '../level.js';
import { maskOf, wallOf } from '../mesh/masks.js';
import { checkPiece } from '../pieces.js';
import { MAX_STEPS } from './corners.js';

const BAD = 'bad-file';
const ORIGIN = { x: 0, y: 0 };

export function checkRing(ring: Ring): Ring {
  const isStep = (value: number) => Number.isInteger(value) && Math.abs(value) <= MAX_STEPS;
  const isRing = checkList(ring, 'A ring', BAD).every(isStep) && ring.length >= 6 && ring.length % 2 === 0;
  return isRing ? ring : refuse('A ring', 'three or more pairs of whole numbers', ring, BAD);
}

export const checkMask = (mask: number): number =>
  mask > 0 && maskOf(wallOf({ a: ORIGIN, b: ORIGIN }, mask)) === mask
    ? mask
    : refuse('A wall', 'of a known kind', mask, BAD);

export const checkSeenDoor = ({ fog, ...door }: SeenVectorDoor): SeenVectorDoor => ({
  ...checkDoor(door, 0),
  fog: checkOneOf(fog, SEEN_FOGS, 'The fog of a door', BAD),
});

export const checkSeenPiece = ({ fog, ...piece }: SeenPiece): SeenPiece => ({
  ...checkPiece(piece as SeenPiece),
  fog: checkOneOf(fog, SEEN_FOGS, 'The fog of a piece', BAD),
});
