// Learning and forgetting a whole area at once, without seeing it. A wall, a door or a piece lies on the rim of such an
// area as often as inside it, so each goes by the ground on its two *sides*.
import { doorOutline } from '../extents.js';
import type { Extent, Segment } from '../geometry/plane.js';
import { boxRing, grown, type Ring, ringExtent } from '../geometry/rings.js';
import { beside, both, either, partsOf, type Spans, spansIn, WHOLE, without } from '../geometry/spans.js';
import type { Knowledge } from '../knowledge.js';
import type { Door } from '../mesh/obstacles.js';
import { type Piece, pieceOutline } from '../pieces.js';
import { addStretch, keyOf, learnWalls, roundStretches, type Stretch, stretchOf } from './stretches.js';
import { explore, exploredSpans, unexplore } from './unseen.js';

// In steps.
/** How far beside a segment the ground is looked at: beyond the noise of a rim that runs along it. */
const BESIDE = 6;
/** The shortest part of a segment that counts. */
const LEAST = 16;

/** What there is in an area. */
export interface Survey {
  /** In steps. */
  readonly area: readonly Ring[];
  /** The spans of a segment, given in steps, that lie in the area. */
  covers(segment: Segment): Spans;
  readonly walls: readonly Stretch[];
  readonly doors: readonly Door[];
  readonly pieces: readonly Piece[];
}

/** The spans of a segment for which the test holds on one side or the other. */
function onEitherSide({ rounding }: Knowledge, segment: Segment, test: (side: Segment) => Spans): Spans {
  const scaled = rounding.scaleSegment(segment);
  return either(test(beside(scaled, BESIDE)), test(beside(scaled, -BESIDE)));
}

/** An extent, in the map's units, that holds all that can have a side in an area. */
export const extentNear = ({ rounding }: Knowledge, area: readonly Ring[]): Extent =>
  rounding.extentFromSteps(grown(ringExtent(area), BESIDE));

/** What was never seen of a surveyed area becomes remembered. Returns the ids of the doors that it brought. */
export function fillIn(knowledge: Knowledge, survey: Survey): string[] {
  const { rounding, unseen, quad, walls, doors, pieces } = knowledge;
  const map = [boxRing(quad.box)];
  const isNew = (side: Segment) =>
    without(both(survey.covers(side), spansIn(map, side)), exploredSpans(unseen, quad, side));
  const newParts = (segment: Segment) =>
    partsOf(segment, onEitherSide(knowledge, segment, isNew), LEAST * rounding.step);
  const touchesNew = (outline: Segment[]) => outline.some((segment) => newParts(segment).length > 0);

  const newWalls = survey.walls.flatMap((wall) => newParts(wall).map((part) => ({ ...part, mask: wall.mask })));
  learnWalls(walls, roundStretches(newWalls, rounding), rounding.step);
  const newDoors = survey.doors.filter((door) => !doors.items.has(door.id) && touchesNew(doorOutline(door)));
  for (const door of newDoors) doors.set(door.id, { ...door, fog: 'remembered' });
  for (const piece of survey.pieces) {
    if (!pieces.items.has(piece.id) && touchesNew(pieceOutline(piece)))
      pieces.set(piece.id, { ...piece, fog: 'remembered' });
  }
  knowledge.unseen = explore(unseen, quad, survey.area);
  return newDoors.map(({ id }) => id);
}

/** An area becomes never seen, but for the rings `inSight`. What still borders on explored ground stays. */
export function forgetArea(knowledge: Knowledge, area: readonly Ring[], inSight: readonly Ring[]): void {
  const { rounding, quad, walls, doors, pieces } = knowledge;
  const forgotten = unexplore(knowledge.unseen, quad, area);
  const unseen = inSight.reduce((rest, ring) => explore(rest, quad, [ring]), forgotten);
  knowledge.unseen = unseen;
  const inArea = (segment: Segment) => onEitherSide(knowledge, segment, (side) => spansIn(area, side));
  const stillKnown = (segment: Segment) =>
    onEitherSide(knowledge, segment, (side) => exploredSpans(unseen, quad, side));
  const parts = (segment: Segment, spans: Spans) => partsOf(segment, spans, LEAST * rounding.step);
  const isLost = (outline: Segment[]) =>
    outline.some((each) => inArea(each).length > 0) &&
    outline.every((each) => parts(each, stillKnown(each)).length === 0);

  const extent = extentNear(knowledge, area);
  for (const wall of walls.near(extent).map(stretchOf)) {
    const lost = without(inArea(wall), stillKnown(wall));
    if (lost.length === 0) continue;
    walls.set(keyOf(wall));
    const rest = parts(wall, without(WHOLE, lost)).map((part) => ({ ...part, mask: wall.mask }));
    for (const each of roundStretches(rest, rounding)) addStretch(walls, each);
  }
  for (const door of doors.near(extent)) if (door.fog === 'remembered' && isLost(doorOutline(door))) doors.set(door.id);
  for (const piece of pieces.near(extent))
    if (piece.fog === 'remembered' && isLost(pieceOutline(piece))) pieces.set(piece.id);
}
