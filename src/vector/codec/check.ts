// Checks of what a save or a packet says that a player knows. Each returns the item as a knowledge holds it.
import { checkName, checkOneOf, refuse } from '../../core/check.js';
import { SEEN_FOGS } from '../../core/fog.js';
import type { Point } from '../../core/point.js';
import type { Rounding } from '../geometry/rounding.js';
import type { Cone, SeenPiece, SeenVectorDoor } from '../knowledge.js';
import { checkDoor } from '../level.js';
import { MAX_DEPTH } from '../memory/explored.js';
import { checkPiece } from '../pieces.js';

const BAD = 'bad-file';
const MAX_STEPS = 2 ** 24;

export const isQuadKey = (key: string): boolean => /^[0-3]*$/.test(key) && key.length <= MAX_DEPTH;

export function checkRing(ring: Point[]): Point[] {
  const isStep = (value: number) => Number.isInteger(value) && Math.abs(value) <= MAX_STEPS;
  return ring.every(({ x, y }) => isStep(x) && isStep(y))
    ? ring
    : refuse('A ring', 'pairs of whole numbers', ring, BAD);
}

export const checkCone = (id: string, owner: string, ring: Point[], rounding: Rounding): Cone => ({
  id,
  owner: checkName(owner, 'The owner of a cone', BAD),
  polygon: Object.freeze(checkRing(ring).map((at) => rounding.fromSteps(at))),
});

export const checkSeenDoor = ({ fog, ...door }: SeenVectorDoor): SeenVectorDoor => ({
  ...checkDoor(door, 0),
  fog: checkOneOf(fog, SEEN_FOGS, 'The fog of a door', BAD),
});

export const checkSeenPiece = ({ fog, ...piece }: SeenPiece): SeenPiece => ({
  ...checkPiece(piece as SeenPiece),
  fog: checkOneOf(fog, SEEN_FOGS, 'The fog of a piece', BAD),
});
