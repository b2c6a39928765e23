export { cleanWalls } from './clean.js';
export { doorSegments, type ElementKind, type ElementState, type VectorDoor } from './doors.js';
export type { Segment } from './geometry.js';
export { createVectorLevel, type VectorLevel, type VectorLevelInput, type VectorPicture, type Wall } from './level.js';
export { type Barrier, type Piece, type PieceChanges, pieceSegments, type Smoke, type SmokeWall } from './pieces.js';
