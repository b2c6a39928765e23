// The objects of three.js, told by their shape, so that it is not imported.
import type { Point } from '../../core/point.js';

/** An `Object3D` of three.js. The map lies flat, with its x along the world's x and its y along the world's z. */
export interface FogObject3D {
  readonly isObject3D: true;
  readonly position: { x: number; y: number; z: number };
  visible: boolean;
}

interface Resource {
  clone(): this;
  dispose(): void;
}

interface Material extends Resource {
  map?: Resource | null;
}

interface Object3D extends FogObject3D {
  readonly position: FogObject3D['position'] & { clone(): Object3D['position'] };
  readonly parent: { add(child: Object3D): void } | null;
  readonly isSkinnedMesh?: boolean;
  material?: Material | Material[];
  userData: object;
  raycast(): void;
  getWorldPosition(target: Object3D['position']): Object3D['position'];
  traverse(visit: (part: Object3D) => void): void;
  removeFromParent(): void;
  clone(): Object3D;
}

export const isObject3D = (value: unknown): value is FogObject3D => (value as FogObject3D)?.isObject3D === true;

/** Where a pixel, a sprite or an object is on the map. */
export function pixelOf(thing: Point | FogObject3D): Point {
  if (!isObject3D(thing)) return thing;
  const { x, z } = (thing as Object3D).getWorldPosition((thing as Object3D).position.clone());
  return { x, y: z };
}

function partsOf(object: FogObject3D): Object3D[] {
  const parts: Object3D[] = [];
  (object as Object3D).traverse((part) => parts.push(part));
  return parts;
}

/** The clone of a skinned mesh shares its bones, and so would go on moving. */
export const canClone = (object: FogObject3D): boolean => !partsOf(object).some((part) => part.isSkinnedMesh);

/** What a still has of its own, to free when it goes. */
const owned = new WeakMap<FogObject3D, Resource[]>();

/** A copy beside the object. It has its own materials, since the game may go on to change the object's. */
export function cloneAsStill(object: FogObject3D): FogObject3D {
  const resources: Resource[] = [];
  const own = <Kind extends Resource>(resource: Kind) => resources[resources.push(resource.clone()) - 1] as Kind;
  const ownMaterial = (material: Material) => Object.assign(own(material), material.map && { map: own(material.map) });
  const still = cloneWithoutData(object);
  for (const part of partsOf(still)) {
    const { material } = part;
    if (material) part.material = Array.isArray(material) ? material.map(ownMaterial) : ownMaterial(material);
    part.raycast = () => {};
  }
  owned.set(still, resources);
  (object as Object3D).parent?.add(still);
  return still;
}

/** `clone` copies `userData` through JSON, which throws where a game keeps a link back to the object there. */
function cloneWithoutData(object: FogObject3D): Object3D {
  const kept = partsOf(object).map((part) => [part, part.userData] as const);
  for (const [part] of kept) part.userData = {};
  try {
    return (object as Object3D).clone();
  } finally {
    for (const [part, data] of kept) part.userData = data;
  }
}

export function removeStill(still: FogObject3D): void {
  (still as Object3D).removeFromParent();
  for (const resource of owned.get(still) ?? []) resource.dispose();
}
