export { cleanWalls } from './clean.js';
export { doorSegments, type VectorDoor, type VectorDoorKind, type VectorDoorState } from './doors.js';
export type { Segment } from './geometry/plane.js';
export type { Cone, SeenPiece, SeenVectorDoor, VectorChange } from './knowledge.js';
export {
  type CheckedWall,
  createVectorLevel,
  type SvgPicture,
  type VectorLevel,
  type VectorLevelInput,
  type VectorLight,
  type VectorPicture,
  type VectorWall,
  type Wall,
} from './level.js';
export { type Barrier, type Piece, type PieceChanges, pieceSegments, type Smoke, type SmokeWall } from './pieces.js';
export type { Viewer } from './sight/expand.js';
export { type VectorPathOptions, VectorView } from './view.js';
export { VectorWorld, type VectorWorldOptions } from './world.js';
