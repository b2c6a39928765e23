import { isShut, turned, type VectorDoor } from '../doors.js';
import type { Segment, Size } from '../geometry/plane.js';
import type { CheckedWall } from '../level.js';
import { type Piece, pieceOutline, stands } from '../pieces.js';
import type { Sourced } from './lines.js';
import { FRONTIER, maskOf, SIGHT, SOLID, WALL_SOURCES } from './masks.js';
import { Mesh } from './mesh.js';
import { edited } from './repair.js';

export type Door = Required<VectorDoor>;

export interface Scene {
  readonly walls: Iterable<CheckedWall>;
  readonly doors: Iterable<Door>;
  readonly pieces: Iterable<Piece>;
  readonly frontier?: readonly Segment[];
}

/** What a segment of the mesh belongs to. */
export type Part =
  | { readonly of: 'wall'; readonly mask: number }
  | { readonly of: 'door'; readonly id: string }
  | { readonly of: 'piece'; readonly id: string; readonly index: number };

const WALL_PARTS = Array.from({ length: WALL_SOURCES }, (_, mask) => ({ of: 'wall', mask }) as const);

const wallSegments = (wall: CheckedWall): Sourced[] =>
  maskOf(wall) ? [{ a: wall.a, b: wall.b, source: maskOf(wall) }] : [];

/** For the door where it is shut, and for a rotating door's turned leaf. */
const doorMask = ({ state }: Door, index: number) => (isShut(state) === (index === 0) ? SOLID : 0);

const pieceMask = (piece: Piece, index: number) =>
  stands(piece, index) ? (piece.kind === 'barrier' ? SOLID : SIGHT) : 0;

/**
 * Walls, doors and pieces as one mesh: the true ones for a world, the known ones for a view. After any edits the mesh is as
 * a new one would be, but for its numbering. An edit that goes past a limit throws, and changes nothing.
 */
export class Obstacles {
  /** By the mesh's source. That of a wall is its mask; `mesh.maskAlong` turns it to suit a half-edge. */
  readonly parts: Part[] = [...WALL_PARTS];
  #mesh: Mesh;
  readonly #masks = WALL_PARTS.map(({ mask }) => mask);
  readonly #unusedSources: number[] = [];
  readonly #doors = new Map<string, { door: Door; segments: Sourced[] }>();
  readonly #pieces = new Map<string, Sourced[]>();

  constructor(size: Size, scene: Scene, snap: number) {
    const all: Sourced[] = [];
    for (const wall of scene.walls) all.push(...wallSegments(wall));
    for (const door of scene.doors) {
      const segments = this.#doorSegments(door);
      this.#doors.set(door.id, { door, segments });
      all.push(...segments);
    }
    for (const piece of scene.pieces) {
      const segments = this.#pieceSegments(piece);
      this.#pieces.set(piece.id, segments);
      all.push(...segments);
    }
    for (const { a, b } of scene.frontier ?? []) all.push({ a, b, source: FRONTIER });
    this.#mesh = new Mesh(size, all, this.#masks, snap);
  }

  /** An edit may put another in its place, and gives the numbers of vertices and half-edges new meanings. */
  get mesh(): Mesh {
    return this.#mesh;
  }

  addWall(wall: CheckedWall): void {
    this.#add(wallSegments(wall));
  }

  /** Removes one wall that was given before, with these ends and of this kind. */
  removeWall(wall: CheckedWall): void {
    this.#remove(wallSegments(wall));
  }

  /** For an id that is not in use. */
  addDoor(door: Door): void {
    this.#doors.set(door.id, { door, segments: this.#add(this.#doorSegments(door)) });
  }

  /** For a door whose kind and ends are as they were. */
  setDoor(door: Door): void {
    const { segments } = this.#doors.get(door.id) as { segments: Sourced[] };
    for (const [index, { source }] of segments.entries()) this.#mesh.setMask(source, doorMask(door, index));
  }

  removeDoor(id: string): void {
    this.#remove(this.#doors.get(id)?.segments ?? []);
    this.#doors.delete(id);
  }

  /** For an id that is not in use. */
  addPiece(piece: Piece): void {
    this.#pieces.set(piece.id, this.#add(this.#pieceSegments(piece)));
  }

  /** For a piece whose shape is as it was. */
  setPiece(piece: Piece): void {
    const segments = this.#pieces.get(piece.id) as Sourced[];
    for (const [index, { source }] of segments.entries()) this.#mesh.setMask(source, pieceMask(piece, index));
  }

  removePiece(id: string): void {
    this.#remove(this.#pieces.get(id) ?? []);
    this.#pieces.delete(id);
  }

  #doorSegments(door: Door): Sourced[] {
    const leaves = door.kind === 'rotating-door' ? [door, turned(door)] : [door];
    return leaves.map((leaf, index) => this.#withSource(leaf, { of: 'door', id: door.id }, doorMask(door, index)));
  }

  #pieceSegments(piece: Piece): Sourced[] {
    return pieceOutline(piece).map((segment, index) =>
      this.#withSource(segment, { of: 'piece', id: piece.id, index }, pieceMask(piece, index)),
    );
  }

  #withSource({ a, b }: Segment, part: Part, mask: number): Sourced {
    const source = this.#unusedSources.pop() ?? this.parts.length;
    this.parts[source] = part;
    this.#masks[source] = mask;
    return { a, b, source };
  }

  #add(segments: Sourced[]): Sourced[] {
    try {
      this.#mesh = edited(this.#mesh, segments, 1);
    } catch (error) {
      this.#freeSources(segments);
      throw error;
    }
    return segments;
  }

  #remove(segments: readonly Sourced[]): void {
    this.#mesh = edited(this.#mesh, segments, -1);
    this.#freeSources(segments);
  }

  #freeSources(segments: readonly Sourced[]): void {
    for (const { source } of segments) if (source >= WALL_SOURCES) this.#unusedSources.push(source);
  }
}
