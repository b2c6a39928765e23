import { samePoint } from '../../core/point.js';
import { isShut, turned, type VectorDoor } from '../doors.js';
import type { Segment, Size } from '../geometry/plane.js';
import type { Wall } from '../level.js';
import { type Piece, pieceOutline, stands } from '../pieces.js';
import type { Sourced } from './arrange.js';
import { FRONTIER, MOVEMENT, maskOf, SIGHT, SOLID } from './masks.js';
import { Mesh } from './mesh.js';

export type Door = Required<VectorDoor>;

export interface Scene {
  readonly walls: readonly Required<Wall>[];
  readonly doors: Iterable<Door>;
  readonly pieces: Iterable<Piece>;
  readonly frontier?: readonly Segment[];
}

/** What a segment of the mesh belongs to. */
export type Part =
  | { readonly of: 'wall'; readonly mask: number }
  | { readonly of: 'door'; readonly id: string }
  | { readonly of: 'piece'; readonly id: string; readonly index: number };

/** Walls, doors and pieces as one mesh: the true ones for a world, the known ones for a view. */
export class Obstacles {
  readonly mesh: Mesh;
  /** By the mesh's source. That of a wall is its mask. */
  readonly parts: Part[] = [0, SIGHT, MOVEMENT, SOLID, FRONTIER].map((mask) => ({ of: 'wall', mask }));
  // `first` is the source of the first segment.
  readonly #doors = new Map<string, { first: number; door: Door }>();
  readonly #pieces = new Map<string, { first: number; count: number }>();

  constructor(size: Size, scene: Scene, snap: number) {
    const [doors, pieces] = [[...scene.doors], [...scene.pieces]];
    const segments: Sourced[] = [];
    const add = ({ a, b }: Segment, part: Part | number) =>
      segments.push({ a, b, source: typeof part === 'number' ? part : this.parts.push(part) - 1 });
    for (const door of doors) {
      this.#doors.set(door.id, { first: this.parts.length, door });
      add(door, { of: 'door', id: door.id });
      if (door.kind === 'rotating-door') add(turned(door), { of: 'door', id: door.id });
    }
    for (const wall of scene.walls) if (maskOf(wall)) add(wall, maskOf(wall));
    for (const piece of pieces) {
      const outline = pieceOutline(piece);
      this.#pieces.set(piece.id, { first: this.parts.length, count: outline.length });
      for (const [index, segment] of outline.entries()) add(segment, { of: 'piece', id: piece.id, index });
    }
    for (const segment of scene.frontier ?? []) add(segment, FRONTIER);

    this.mesh = new Mesh(size, segments, this.parts.length, snap);
    for (const [source, part] of this.parts.entries()) if (part.of === 'wall') this.mesh.setMask(source, part.mask);
    for (const door of doors) this.setDoor(door);
    for (const piece of pieces) this.setPiece(piece);
  }

  /** Whether the mesh has this door's segments. */
  hasDoor({ id, kind, a, b }: Door): boolean {
    const known = this.#doors.get(id)?.door;
    return known?.kind === kind && samePoint(known.a, a) && samePoint(known.b, b);
  }

  setDoor({ id, kind, state }: Door): void {
    const { first } = this.#doors.get(id) as { first: number };
    this.mesh.setMask(first, isShut(state) ? SOLID : 0);
    if (kind === 'rotating-door') this.mesh.setMask(first + 1, isShut(state) ? 0 : SOLID);
  }

  /** For a piece whose shape is as it was. */
  setPiece(piece: Piece): void {
    const { first, count } = this.#pieces.get(piece.id) as { first: number; count: number };
    const mask = piece.kind === 'barrier' ? SOLID : SIGHT;
    for (let index = 0; index < count; index++) this.mesh.setMask(first + index, stands(piece, index) ? mask : 0);
  }
}
