import type { Entity } from '../core/entity.js';
import { sameJson } from '../core/json.js';
import type { Point } from '../core/point.js';
import { byId } from '../core/sightings.js';
import { doorExtent, pieceExtent } from './extents.js';
import { ExtentIndex } from './geometry/extent-index.js';
import { type Extent, snapOf } from './geometry/plane.js';
import { extentAround, segmentExtent } from './geometry/rings.js';
import { Rounding } from './geometry/rounding.js';
import { Gone } from './gone.js';
import type { CheckedWall, VectorLevel, VectorLight } from './level.js';
import { stretch, stretchOf } from './memory/stretches.js';
import { SOLID } from './mesh/masks.js';
import { type Door, Obstacles } from './mesh/obstacles.js';
import type { Settings } from './options.js';
import { type Piece, sameShape } from './pieces.js';
import { Lamps, type Source } from './sight/lamps.js';
import { Walls } from './walls.js';

/** An entity, and where it was added. */
export interface Body {
  readonly entity: Entity;
  readonly home: Point;
}

export function put<T>(map: Map<string, T>, id: string, value: T | undefined): void {
  if (value) map.set(id, value);
  else map.delete(id);
}

/** What has changed since the players last observed. */
class Changes {
  readonly walls = new Set<CheckedWall>();
  readonly doors = new Set<string>();
  readonly pieces = new Set<string>();
  readonly bodies = new Set<string>();
  /** The removed entities, as they were when they went. */
  readonly finals = new Map<string, Entity>();
  /** Where something blocks differently. With a `door`, only that door's state has changed. */
  readonly places: { readonly extent: Extent; readonly door?: string }[] = [];
  settings = false;
}

/** What is really on the map. Each method that changes it returns its own undoing. */
export class Truth {
  readonly level: VectorLevel;
  readonly rounding: Rounding;
  readonly walls: Walls;
  readonly doors: Map<string, Door>;
  readonly lights: Map<string, VectorLight>;
  readonly pieces = new Map<string, Piece>();
  readonly bodies = new Map<string, Body>();
  /** The ids of the bodies. */
  readonly bodyIndex: ExtentIndex<string>;
  readonly gone: Gone;
  settings: Settings;
  /** Only in the dark. */
  lamps: Lamps | undefined;
  changed = new Changes();
  #obstacles: Obstacles | undefined;
  /** Why the mesh could not be built, so that the same work is not done to fail again. */
  #refusal: unknown;

  constructor(level: VectorLevel, settings: Settings) {
    this.level = level;
    this.rounding = new Rounding({ width: level.width, height: level.height });
    this.walls = new Walls(level);
    this.doors = new Map(level.doors.map((door) => [door.id, door]));
    this.lights = new Map(level.lights?.map((light) => [light.id, light]));
    this.bodyIndex = new ExtentIndex(level);
    this.gone = new Gone(level);
    this.settings = settings;
    this.configure(settings);
  }

  get sightRadius(): number {
    return this.settings.sightRadius;
  }

  /** Built when first needed, and from then on mended where it changes. */
  get obstacles(): Obstacles {
    return this.#obstacles ?? this.buildObstacles();
  }

  /** Throws on a map that is past a limit. */
  buildObstacles(): Obstacles {
    if (this.#refusal) throw this.#refusal;
    try {
      const { level, walls, doors, pieces } = this;
      this.#obstacles ??= new Obstacles(
        level,
        { walls: walls.list(), doors: doors.values(), pieces: [...pieces.values()].sort(byId) },
        snapOf(level),
      );
      return this.#obstacles;
    } catch (error) {
      this.#refusal = error;
      throw error;
    }
  }

  /** Before so many edits that building the mesh anew is less work than mending it. */
  dropObstacles(): void {
    this.#obstacles = undefined;
  }

  endChange(): void {
    this.changed = new Changes();
    if (this.lamps) this.lamps.changed.length = 0;
  }

  configure(settings: Settings): () => void {
    const old = this.settings;
    this.settings = settings;
    this.changed.settings = true;
    if (!settings.dark) this.lamps = undefined;
    else if (!this.lamps) {
      this.lamps = new Lamps(this.level);
      for (const light of this.lights.values()) this.lamps.set(`light ${light.id}`, light);
      for (const { entity } of this.bodies.values()) this.lamps.set(`entity ${entity.id}`, carriedLight(entity));
    }
    return () => this.configure(old);
  }

  setWall(wall: CheckedWall, stands: boolean): () => void {
    if (stands) this.#obstacles?.addWall(wall);
    else this.#obstacles?.removeWall(wall);
    if (stands) this.walls.add(wall);
    else this.walls.remove(wall);
    this.changed.walls.add(wall);
    this.#reshape(segmentExtent(wall));
    const relist = this.gone.set(stretchOf(wall), !stands);
    return () => {
      this.setWall(wall, !stands);
      relist();
    };
  }

  setState(id: string, state: Door['state']): () => void {
    const old = this.doors.get(id) as Door;
    if (old.state === state) return () => {};
    const door = { ...old, state };
    this.doors.set(id, door);
    this.#obstacles?.setDoor(door);
    this.changed.doors.add(id);
    this.#reshape(doorExtent(door), id);
    return () => this.setState(id, old.state);
  }

  /** Puts in a door whose id is free, or takes out one that is there. */
  setDoor(door: Door, stands: boolean): () => void {
    const { id } = door;
    if (stands) this.#obstacles?.addDoor(door);
    else this.#obstacles?.removeDoor(id);
    put(this.doors, id, stands ? door : undefined);
    this.changed.doors.add(id);
    this.#reshape(doorExtent(door));
    const wall = stretch(door, SOLID);
    const relists = [{ ...wall, door: id }, ...(door.secret ? [wall] : [])].map((lost) => this.gone.set(lost, !stands));
    return () => {
      this.setDoor(door, !stands);
      for (const relist of relists) relist();
    };
  }

  setPiece(id: string, piece: Piece | undefined): () => void {
    const old = this.pieces.get(id);
    const obstacles = this.#obstacles;
    if (old && piece && sameShape(old, piece)) obstacles?.setPiece(piece);
    else if (obstacles) {
      if (old) obstacles.removePiece(id);
      // Until the new shape is in, the mesh is wrong. It stays dropped if that shape takes the map past a limit.
      this.#obstacles = undefined;
      if (piece) obstacles.addPiece(piece);
      this.#obstacles = obstacles;
    }
    put(this.pieces, id, piece);
    this.changed.pieces.add(id);
    for (const each of [old, piece]) if (each) this.#reshape(pieceExtent(each));
    return () => this.setPiece(id, old);
  }

  setLight(id: string, light: VectorLight | undefined): () => void {
    const old = this.lights.get(id);
    put(this.lights, id, light);
    this.lamps?.set(`light ${id}`, light);
    return () => this.setLight(id, old);
  }

  setBody(id: string, body: Body | undefined): () => void {
    const old = this.bodies.get(id);
    put(this.bodies, id, body);
    this.bodyIndex.set(id, body && extentAround(body.entity, body.entity.radius));
    this.changed.bodies.add(id);
    if (old && !body) this.changed.finals.set(id, old.entity);
    const [was, is] = [carriedLight(old?.entity), carriedLight(body?.entity)];
    if (!sameJson(was, is)) this.lamps?.set(`entity ${id}`, is);
    return () => this.setBody(id, old);
  }

  #reshape(extent: Extent, door?: string): void {
    if (door === undefined) this.#refusal = undefined;
    this.changed.places.push({ extent, door });
    this.lamps?.reshape(extent);
  }
}

const carriedLight = (entity: Entity | undefined): Source | undefined =>
  entity?.light ? { x: entity.x, y: entity.y, radius: entity.light, colour: entity.lightColour } : undefined;
