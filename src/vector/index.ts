export type { VectorArea } from './area.js';
export { cleanWalls } from './clean.js';
export { doorSegments, type VectorDoor, type VectorDoorKind, type VectorDoorState } from './doors.js';
export type { WallEdits } from './edits.js';
export type { Segment } from './geometry/plane.js';
export type { SeenPiece, SeenVectorDoor, VectorChange } from './knowledge.js';
export {
  createVectorLevel,
  type SvgPicture,
  type VectorLevel,
  type VectorLevelInput,
  type VectorLight,
  type VectorPicture,
  type VectorWall,
  type Wall,
} from './level.js';
export type { VectorWorldOptions } from './options.js';
export { type Barrier, type Piece, type PieceChanges, pieceSegments, type Smoke, type SmokeWall } from './pieces.js';
export type { Viewer } from './sight/expand.js';
export { type Cone, type LitArea, type VectorPathOptions, VectorView } from './view.js';
export { VectorWorld } from './world.js';
