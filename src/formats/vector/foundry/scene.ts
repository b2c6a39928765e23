// A Foundry scene, with the keys of every version side by side. "Old" is before version 9 for walls and lights, and before
// version 10 for the rest.
import * as v from 'valibot';
import type { Point } from '../../../core/point.js';
import { coordinate } from '../tabletop.js';

/** Foundry takes "5" for 5, so scenes that were written by other programs may have either. */
const numeric = <Schema extends v.GenericSchema<number>>(schema: Schema) =>
  v.pipe(
    v.unknown(),
    v.transform(
      (value) => (typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value) as number,
    ),
    schema,
  );
const place = numeric(coordinate);
const number = v.nullish(place);
const flag = v.nullish(v.boolean());
const text = v.nullish(v.string());
const pixels = v.pipe(place, v.minValue(1));
const distance = v.nullish(v.pipe(place, v.minValue(1e-3)));
const restriction = v.nullish(numeric(v.picklist([0, 1, 2, 10, 20, 30, 40])));
const oneOfThree = v.nullish(numeric(v.picklist([0, 1, 2])), 0);
const darknessRange = v.nullish(v.object({ min: number, max: number }));
/** The ids of the levels that something is on. With none it is on all. */
const levelIds = v.nullish(v.array(v.string()), []);

const Wall = v.object({
  c: v.strictTuple([place, place, place, place]),
  move: restriction,
  sight: restriction,
  light: restriction,
  /** Old: sight and light in one. */
  sense: restriction,
  threshold: v.nullish(v.object({ sight: number })),
  dir: oneOfThree,
  door: oneOfThree,
  ds: oneOfThree,
  levels: levelIds,
});

/** Under a light's `config`, or in old scenes on the light itself. */
const glow = { dim: number, bright: number, angle: number, darkness: darknessRange };

const Light = v.object({
  x: place,
  y: place,
  hidden: flag,
  walls: flag,
  levels: levelIds,
  config: v.nullish(v.object({ ...glow, color: text, negative: flag, luminosity: number })),
  ...glow,
  tintColor: text,
  darknessThreshold: number,
  /** Old: 'l' for a light that walls stop, 'g' and 'u' for those that they do not. */
  t: text,
});

const background = v.nullish(v.object({ src: text, offsetX: number, offsetY: number }));

export const Scene = v.object({
  width: pixels,
  height: pixels,
  padding: v.nullish(v.pipe(place, v.minValue(0), v.maxValue(1)), 0.25),
  grid: v.nullish(v.union([pixels, v.object({ size: v.nullish(pixels, 100), type: number, distance })]), 100),
  gridType: number,
  gridDistance: distance,
  shiftX: number,
  shiftY: number,
  img: text,
  background,
  levels: v.nullish(v.array(v.object({ _id: v.string(), name: v.string(), background })), []),
  walls: v.nullish(v.array(Wall), []),
  lights: v.nullish(v.array(Light), []),
  regions: v.nullish(v.array(v.unknown()), []),
  tokenVision: flag,
  darkness: number,
  globalLight: flag,
  globalLightThreshold: number,
  environment: v.nullish(
    v.object({ darknessLevel: number, globalLight: v.nullish(v.object({ enabled: flag, darkness: darknessRange })) }),
  ),
  flags: v.nullish(v.object({ core: v.nullish(v.object({ legacyHex: flag })) })),
});

export type Scene = v.InferOutput<typeof Scene>;

/** `size` is a cell in pixels, and `distance` a cell in the unit of the lights' radii. */
export function gridOf({ grid, gridType, gridDistance }: Scene): { size: number; type: number; distance?: number } {
  const { size, type, distance } =
    typeof grid === 'number' ? { size: grid, type: gridType, distance: gridDistance } : grid;
  return { size, type: type ?? 1, distance: distance ?? undefined };
}

/** Where the picture's top left corner is on the padded canvas, in which walls and lights are placed. */
export function originOf(scene: Scene): Point {
  const { x, y } = paddingOf(scene);
  return {
    x: x - (scene.shiftX ?? scene.background?.offsetX ?? 0),
    y: y - (scene.shiftY ?? scene.background?.offsetY ?? 0),
  };
}

/** The padding is rounded up to whole columns and rows. */
function paddingOf(scene: Scene): Point {
  const { size, type } = gridOf(scene);
  // Foundry multiplies by the inverse. Dividing rounds otherwise, and would move some scenes by a whole cell.
  const stepsOver = (length: number, step: number) => Math.ceil(scene.padding * length * (1 / step));
  const whole = (step: number) => ({ x: stepsOver(scene.width, step) * step, y: stepsOver(scene.height, step) * step });
  // Types 2 and 3 are hexes in rows, 4 and 5 in columns. An old scene pads them as it does squares.
  if (type < 2 || typeof scene.grid === 'number') return whole(size);
  const tipToTip = size * (2 / Math.sqrt(3));
  if (scene.flags?.core?.legacyHex) return whole(Math.round(tipToTip));
  // Lines of hexes interlock, and an odd number of them shifts the scene by half a hex along the lines.
  const pitch = 0.75 * tipToTip;
  const inColumns = type >= 4;
  const lines = stepsOver(inColumns ? scene.width : scene.height, pitch);
  const alongLines = (stepsOver(inColumns ? scene.height : scene.width, size) + (lines % 2) / 2) * size;
  return inColumns ? { x: lines * pitch, y: alongLines } : { x: alongLines, y: lines * pitch };
}

/** Whether a token needs a light to see by: the light over the whole scene is off, or off at this hour. */
export function isDark({ tokenVision, environment, globalLight, globalLightThreshold, darkness }: Scene): boolean {
  const enabled = environment?.globalLight?.enabled ?? globalLight;
  const darkest = environment?.globalLight?.darkness?.max ?? globalLightThreshold ?? 1;
  return tokenVision !== false && (!enabled || (environment?.darknessLevel ?? darkness ?? 0) > darkest);
}
